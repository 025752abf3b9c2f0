//! Packs the lexicon into half of its compressed size, since the page downloads it.
//!
//! Words with the same features share a line: the features, a colon, and the words in order. Each word starts with
//! a digit, the number of letters that it shares with the one before, and ends in `/plural/past/participle`.

use std::{collections::BTreeMap, env, fs, io, path::Path};

const LEXICON: &str = "src/english/data/lexicon.txt";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={LEXICON}");
    let (source, mut groups) = (fs::read_to_string(LEXICON)?, BTreeMap::<String, Vec<String>>::new());
    for (word, rest) in
        source.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
    {
        let (forms, features): (Vec<&str>, Vec<&str>) = rest.split(' ').partition(|item| item.contains('='));
        let form = |key: &str| forms.iter().find_map(|form| form.strip_prefix(key)).unwrap_or_default();
        let entry = [word, form("plural="), form("past="), form("participle=")].join("/");
        assert!(!entry.contains(|c: char| c.is_ascii_digit()), "{LEXICON} has a digit in {word}");
        groups.entry(features.join(" ")).or_default().push(entry.trim_end_matches('/').to_owned());
    }
    let mut packed = String::new();
    for (features, entries) in &groups {
        packed += &format!("{features}:");
        let mut before = "";
        for entry in entries {
            let shared =
                entry.bytes().zip(before.bytes()).take(9).take_while(|(a, b)| a == b && a.is_ascii()).count();
            packed += &format!("{shared}{}", &entry[shared..]);
            before = entry;
        }
        packed.push('\n');
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("lexicon.txt"), packed)
}
