//! A blind reading of several systems' texts: a shuffled sheet for the readers, and a tally of their marks.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, bail, ensure};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xshell::Shell;

const SHEET: &str = "sheet.txt";
const KEY: &str = "key.json";

/// One numbered text of the sheet. Systems that wrote the same text for the same facts share it.
#[derive(Serialize, Deserialize)]
struct Item {
    systems: Vec<String>,
    facts: usize,
}

#[derive(Default)]
struct Tally {
    texts: usize,
    facts: usize,
    good: usize,
    ungrammatical: usize,
    false_statements: usize,
    missing: usize,
    quality: usize,
}

fn fact_lines(facts: &Value) -> Option<Vec<String>> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let triple =
        |triple: &Value| Some(triple.as_array()?.iter().map(text).collect::<Vec<String>>().join(" | "));
    match facts {
        Value::Object(slots) => {
            Some(slots.iter().map(|(name, value)| format!("{name}: {}", text(value))).collect())
        }
        _ => facts.as_array()?.iter().map(triple).collect(),
    }
}

/// Each file is one system's, with a line of `facts` and `text` for each input, and its name is the system's.
pub fn sheet(shell: &Shell, folder: &Path, files: &[&str]) -> Result<()> {
    ensure!(!shell.path_exists(folder), "{} already exists", folder.display());
    let mut texts: BTreeMap<(Vec<String>, String), Vec<String>> = BTreeMap::new();
    for file in files {
        let system = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        for (line, number) in shell.read_file(file)?.lines().zip(1..) {
            let place = || {
                format!(
                    "{file}, line {number}: it needs facts, as an object or a list of triples, and a text"
                )
            };
            let line: Value = serde_json::from_str(line).with_context(place)?;
            let text = line["text"].as_str().or(line["response"]["text"].as_str());
            let (facts, text) = fact_lines(&line["facts"]).zip(text).with_context(place)?;
            texts.entry((facts, text.to_owned())).or_default().push(system.to_string());
        }
    }
    let mut texts: Vec<_> = texts.into_iter().collect();
    texts.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    let entries = texts
        .iter()
        .zip(1..)
        .map(|(((facts, text), _), number)| format!("#{number}\n  {}\nText: {text}\n\n", facts.join("\n  ")));
    shell.write_file(folder.join(SHEET), entries.collect::<String>())?;
    let key: Vec<Item> =
        texts.into_iter().map(|((facts, _), systems)| Item { systems, facts: facts.len() }).collect();
    Ok(shell.write_file(folder.join(KEY), serde_json::to_string(&key)?)?)
}

/// Each file is one reader's, with a line for each text: its number, `false`, `missing`, `grammar` and `quality`.
pub fn tally(shell: &Shell, folder: &Path, files: &[&str]) -> Result<String> {
    let key: Vec<Item> = serde_json::from_str(&shell.read_file(folder.join(KEY))?)?;
    let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
    for file in files {
        let mut unread: BTreeMap<usize, &Item> = (1..).zip(&key).collect();
        for line in shell.read_file(file)?.lines().filter(|line| !line.trim().is_empty()) {
            let marks: Option<Vec<usize>> = line.split_whitespace().map(|mark| mark.parse().ok()).collect();
            let Some(&[number, false_statements, missing, grammar @ 0..=1, quality @ 1..=5]) =
                marks.as_deref()
            else {
                bail!("{file}: \"{line}\" is not a text's number and its four marks");
            };
            let item = unread
                .remove(&number)
                .with_context(|| format!("{file}: text {number} is not on the sheet, or is marked twice"))?;
            for system in &item.systems {
                let tally = tallies.entry(system).or_default();
                tally.texts += 1;
                tally.facts += item.facts;
                tally.good += usize::from(false_statements + missing + grammar == 0 && quality >= 4);
                tally.ungrammatical += grammar;
                tally.false_statements += false_statements;
                tally.missing += missing;
                tally.quality += quality;
            }
        }
        ensure!(unread.is_empty(), "{file} leaves {} texts unmarked", unread.len());
    }
    let row = |(system, tally): (&&str, &Tally)| {
        let [good, ungrammatical, quality] = [100 * tally.good, 100 * tally.ungrammatical, tally.quality]
            .map(|sum| sum as f64 / tally.texts as f64);
        let [untrue, missing] =
            [tally.false_statements, tally.missing].map(|sum| 100.0 * sum as f64 / tally.facts as f64);
        let [texts, facts] = [tally.texts, tally.facts].map(|sum| sum / files.len());
        format!(
            "| {system} | {texts} | {facts} | {good:.0}% | {ungrammatical:.1}% | {untrue:.1} | {missing:.1} | {quality:.2} |\n"
        )
    };
    let header = "| system | texts | facts | good | ungrammatical | false in 100 facts | missing in 100 facts | quality |\n|---|---|---|---|---|---|---|---|\n";
    Ok(header.to_owned() + &tallies.iter().map(row).collect::<String>())
}

#[test]
fn a_sheet_hides_its_systems_and_the_tally_finds_them_again() {
    let shell = Shell::new().unwrap();
    let scratch = shell.create_temp_dir().unwrap();
    shell.change_dir(scratch.path());
    let line = |text: &str| format!("{{\"facts\": [[\"Ada\", \"town\", \"Cork\"]], \"text\": \"{text}\"}}\n");
    shell.write_file("stiff.jsonl", line("Ada town Cork.") + &line("Ada is in Cork.")).unwrap();
    shell.write_file("fluent.jsonl", line("Ada is in Cork.")).unwrap();
    sheet(&shell, Path::new("reading"), &["stiff.jsonl", "fluent.jsonl"]).unwrap();
    let written = shell.read_file("reading/sheet.txt").unwrap();
    assert!(written.matches("Text:").count() == 2 && !written.contains("stiff"), "{written}");

    let [broken, sound] = if written.find("Ada town") < written.find("Ada is") { [1, 2] } else { [2, 1] };
    shell.write_file("marks.txt", format!("{broken} 1 0 1 2\n{sound} 0 0 0 5\n")).unwrap();
    let table = tally(&shell, Path::new("reading"), &["marks.txt"]).unwrap();
    assert!(
        table.contains("| fluent | 1 | 1 | 100% | 0.0% | 0.0 |")
            && table.contains("| stiff | 2 | 2 | 50% | 50.0% | 50.0 |"),
        "{table}"
    );
    shell.write_file("half.txt", "1 0 0 0 5").unwrap();
    assert!(tally(&shell, Path::new("reading"), &["half.txt"]).is_err());
}
