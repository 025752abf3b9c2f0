//! A field's name in plain words, apart from the unit or year that qualifies it.

use std::{collections::HashMap, sync::LazyLock};

use super::{phrasebook::Phrasebook, value_shape::Shape};
use crate::english::{
    WordList, capitalized, data_lines, humanize, is_function_word, is_preposition, is_verb,
};

/// A shorter word is too likely to be two others by chance, as "carpet" is.
const MIN_RUN_TOGETHER: usize = 9;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FieldName {
    /// With abbreviations spelled out.
    pub words: String,
    /// To write after the value.
    pub unit: Option<&'static str>,
    pub year: Option<String>,
}

/// A file of lines such as `kg; kilograms = kg`, by each of their spellings.
fn by_spelling(file: &'static str) -> HashMap<&'static str, &'static str> {
    let lines = data_lines(file).filter_map(|line| line.split_once(" = "));
    lines
        .flat_map(|(spellings, meaning)| spellings.split("; ").map(move |spelling| (spelling, meaning)))
        .collect()
}

static UNITS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| by_spelling(include_str!("data/units.txt")));
static ABBREVIATIONS: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| by_spelling(include_str!("data/abbreviations.txt")));
static HEADER_ENDINGS: WordList = WordList::new(include_str!("data/header_endings.txt"));

/// `is_marked` tells whether the spelling stood in brackets or after "in", where even a letter is a unit.
fn unit(spelling: &str, is_marked: bool) -> Option<&'static str> {
    let spelling = spelling.to_lowercase();
    UNITS
        .get(spelling.as_str())
        .or_else(|| UNITS.get(format!("?{spelling}").as_str()).filter(|_| is_marked))
        .copied()
}

/// How many of the words are left without their unit, and that unit.
fn split_unit(words: &[String]) -> Option<(usize, &'static str)> {
    (words.len().saturating_sub(4).max(1)..words.len()).find_map(|start| {
        let spelling = words[start..].join(" ");
        let bare = spelling.trim_matches(['(', ')', '[', ']']);
        let after_in = bare.strip_prefix("in ");
        // "cost per kg" is no cost in kilograms.
        let is_free = !is_preposition(&words[start - 1]) && words[start - 1].contains(char::is_alphabetic);
        Some((start, unit(after_in.unwrap_or(bare), after_in.is_some() || spelling.starts_with(['(', '[']))?))
            .filter(|_| is_free)
    })
}

/// The unit that a name ends in, as `weight_kg` does.
pub fn unit_in(name: &str) -> Option<&'static str> {
    let words: Vec<String> =
        humanize(&name.replace('(', " (").replace('[', " [")).split(' ').map(str::to_owned).collect();
    split_unit(&words).map(|(_, unit)| unit)
}

fn split_year(words: &mut Vec<String>) -> Option<String> {
    let year = |word: &String| {
        let digits = word.trim_matches(['(', ')']);
        digits.parse().is_ok_and(|year: u32| (1700..2100).contains(&year)).then(|| digits.to_owned())
    };
    let (last, count) = (year(words.last()?), words.len());
    match (last, year(&words[0])) {
        _ if count < 2 => None,
        (Some(year), None) => {
            let kept = count - 1 - usize::from(words[count - 2] == "in");
            // "change since 1990" and "1985 to 1999" name no one year.
            let is_qualifier = kept > 0
                && !is_preposition(&words[kept - 1])
                && words[kept - 1].contains(char::is_alphabetic);
            is_qualifier.then(|| words.truncate(kept)).map(|()| year)
        }
        (None, Some(year)) if words[1].contains(char::is_alphabetic) && !is_preposition(&words[1]) => {
            words.remove(0);
            Some(year)
        }
        _ => None,
    }
}

/// An entry with a `*` holds only before another word, or only as the last of several.
fn spell_out(word: &str, is_first: bool, is_last: bool) -> Option<&'static str> {
    let in_place = match (is_first, is_last) {
        (_, false) => format!("{word} *"),
        (false, true) => format!("* {word}"),
        (true, true) => String::new(),
    };
    ABBREVIATIONS.get(word).or_else(|| ABBREVIATIONS.get(in_place.as_str())).copied()
}

/// "sugarpercent" as two words. Only the endings of headers part a word, since "background" is two words as well.
fn part_words(word: &str, phrasebook: &Phrasebook) -> Option<String> {
    if word.len() < MIN_RUN_TOGETHER || phrasebook.has_word(word) || is_verb(word) {
        return None;
    }
    HEADER_ENDINGS.iter().find_map(|ending| {
        let first = word.strip_suffix(ending)?;
        (first.len() >= 3 && !is_preposition(first) && phrasebook.has_word(first))
            .then(|| format!("{first} {ending}"))
    })
}

impl FieldName {
    pub fn new(name: &str, value: &str, shape: Shape, phrasebook: &Phrasebook) -> Self {
        let spaced = name.replace('(', " (").replace('[', " [").replace(['"', ';'], " ").replace('@', " at ");
        let typed: Vec<&str> =
            name.split([' ', '_']).map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).collect();
        // "GPUs" and "pH" are one word each, in spite of their case.
        let is_acronym = |word: &&&str| {
            word.len() <= 5
                && word.contains(char::is_lowercase)
                && 2 * word.chars().skip(1).filter(|c| c.is_uppercase()).count() + 1
                    >= word.chars().filter(|c| c.is_alphabetic()).count().max(2)
        };
        let plain = typed
            .iter()
            .filter(is_acronym)
            .fold(humanize(&spaced), |plain, word| plain.replacen(&humanize(word), word, 1));
        let mut words: Vec<String> = plain.split(' ').map(str::to_owned).collect();
        if shape == Shape::YesNo && words.len() > 1 {
            words.pop_if(|last| {
                ["flag", "indicator", "yn", "(y/n)", "y/n", "(yes/no)"]
                    .contains(&last.to_lowercase().as_str())
            });
        }
        let is_figure = shape.is_bare_number() || shape == Shape::Amount;
        let mut year = if is_figure { split_year(&mut words) } else { None };
        // A share of at most 1 may be a fraction, and an amount may be in another unit than its name's.
        let is_sure = |unit: &str| match shape {
            Shape::Amount => value.contains(unit),
            _ => {
                unit != "%" || name.contains('%') || !value.parse().is_ok_and(|share: f64| share.abs() <= 1.0)
            }
        };
        let unit = split_unit(&words).filter(|(_, unit)| is_figure && is_sure(unit));
        if let Some((kept, _)) = unit {
            words.truncate(kept);
            year = year.or_else(|| split_year(&mut words));
        }

        // Among words in lower case, a capital marks a proper noun: "runs on Linux".
        let is_lower = |word: &&str| {
            word.starts_with(char::is_lowercase) && !is_preposition(word) && !is_function_word(word)
        };
        let keeps_capitals = typed.iter().any(|word| is_lower(word) && words.iter().any(|kept| kept == word));
        let spell = |(index, word): (usize, &String)| match spell_out(
            &word.to_lowercase(),
            index == 0,
            index + 1 == words.len(),
        ) {
            Some(long) => long.to_owned(),
            None if keeps_capitals && typed[1..].contains(&capitalized(word).as_str()) => capitalized(word),
            None => part_words(word, phrasebook).unwrap_or_else(|| word.clone()),
        };
        let spelled = words.iter().enumerate().map(spell).collect::<Vec<String>>().join(" ");
        Self {
            words: Some(spelled.trim_end_matches([',', '-', ' ']))
                .filter(|words| !words.is_empty())
                .unwrap_or("value")
                .to_owned(),
            unit: unit.filter(|_| shape != Shape::Amount).map(|(_, unit)| unit),
            year,
        }
    }

    /// A bare number is an amount once its name's unit stands after it.
    pub fn shape_with_unit(&self, shape: Shape) -> Shape {
        if self.unit.is_some() { Shape::Amount } else { shape }
    }
}

#[test]
fn splits_off_what_qualifies_a_name_and_drops_nothing() {
    for (name, value, words, unit, year) in [
        ("flipper_length_mm", "181", "flipper length", Some("mm"), None),
        ("Avg Height (m)", "12", "average height", Some("m"), None),
        ("Circulation, 2004", "9", "circulation", None, Some("2004")),
        ("turnout_pct", "61", "turnout", Some("%"), None),
        ("turnout_pct", "0.6", "turnout percentage", None, None),
        ("cost per kg", "4", "cost per kg", None, None),
        ("change since 1990", "4", "change since 1990", None, None),
        ("runs on Plan", "4", "runs on Plan", None, None),
        ("icu_beds", "20", "ICU beds", None, None),
    ] {
        let found = FieldName::new(name, value, Shape::Number, &Phrasebook::default());
        assert_eq!((found.words.as_str(), found.unit, found.year.as_deref()), (words, unit, year));
    }
}

#[test]
fn parts_a_header_that_is_run_together_and_no_word_of_the_language() {
    let known = "[all]\n\nsugar; back; ground; leader; ship; cap; ability\n  value: any\n  noun: thing\n";
    let phrasebook = Phrasebook::new(super::phrasebook::parse(known).unwrap());
    for (name, words) in [
        ("sugarpercent", "sugar percent"),
        ("leadername", "leader name"),
        ("background", "background"),
        ("leadership", "leadership"),
        ("capability", "capability"),
    ] {
        assert_eq!(FieldName::new(name, "tall", Shape::Word, &phrasebook).words, words);
    }
}
