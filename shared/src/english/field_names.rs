//! The names of columns, keys and predicates.

use super::{Feature, nouns::singular};

/// Whether a "Yes" or a "NO" under this name is a band or a country, and no answer.
pub fn is_named_by(name: &str, value: &str) -> bool {
    let words = humanize(name);
    let is_question = words.split(' ').count() > 2 || words.starts_with("is ") || words.starts_with("has ");
    value.starts_with(char::is_uppercase)
        && !is_question
        && Feature::Naming.marks(words.rsplit(' ').next().unwrap_or_default())
}

/// A name in plain words: `icaoLocation_ID` is "icao location ID".
pub fn humanize(name: &str) -> String {
    let chars: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| chars[index]);
        let opens_word = c.is_uppercase()
            && before.is_some_and(|before| {
                let ends_acronym = (before.is_uppercase() || before.is_numeric())
                    && chars.get(index + 1).is_some_and(|next| next.is_lowercase());
                before.is_lowercase() || ends_acronym
            });
        // "pop2019"
        let opens_year = before.is_some_and(char::is_lowercase)
            && chars.len() == index + 4
            && ["19", "20"].contains(&String::from_iter(&chars[index..index + 2]).as_str())
            && chars[index..].iter().all(char::is_ascii_digit);
        if opens_word || opens_year {
            spaced.push(' ');
        }
        // A mark that ends sentences must not reach the text through a name.
        let is_decimal_point = c == '.'
            && before.is_some_and(char::is_numeric)
            && chars.get(index + 1).is_some_and(|next| next.is_numeric());
        spaced.push(if "_.?!:".contains(c) && !is_decimal_point { ' ' } else { c });
    }
    let is_shouted = !name.contains(char::is_lowercase) && name.len() > 4;
    let word = |word: &str| {
        let is_acronym = word.chars().filter(|c| c.is_uppercase()).count() > 1 && !is_shouted;
        if is_acronym { word.to_owned() } else { word.to_lowercase() }
    };
    let words: Vec<String> = spaced.split_whitespace().map(word).collect();
    if words.is_empty() { "value".to_owned() } else { words.join(" ") }
}

/// The name of one of a field's several objects, by its place from 0: "second review" for `reviews`.
pub fn numbered_field(name: &str, place: usize) -> String {
    let noun = singular(&humanize(name));
    let ordinal = "first second third fourth fifth sixth seventh eighth ninth tenth".split(' ').nth(place);
    ordinal.map_or_else(|| format!("{noun} {}", place + 1), |ordinal| format!("{ordinal} {noun}"))
}

/// Like [`humanize`], with brackets apart, and with "GPUs" and "pH" as one word each in spite of their case.
pub fn name_words(name: &str) -> Vec<String> {
    let spaced = name.replace('(', " (").replace('[', " [").replace(['"', ';'], " ").replace('@', " at ");
    let typed = name.split([' ', '_']).map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let is_acronym = |word: &&str| {
        word.len() <= 5
            && word.contains(char::is_lowercase)
            && 2 * word.chars().skip(1).filter(|c| c.is_uppercase()).count() + 1
                >= word.chars().filter(|c| c.is_alphabetic()).count().max(2)
    };
    let plain = typed
        .filter(is_acronym)
        .fold(humanize(&spaced), |plain, word| plain.replacen(&humanize(word), word, 1));
    plain.split(' ').map(str::to_owned).collect()
}

#[test]
fn humanizes_names() {
    for (name, words) in [
        ("birthPlace", "birth place"),
        ("LCCN_number", "LCCN number"),
        ("1stRunwayLength", "1st runway length"),
        ("UNIT_PRICE", "unit price"),
        ("No. of USBPorts?", "no of USB ports"),
    ] {
        assert_eq!(humanize(name), words);
    }
}
