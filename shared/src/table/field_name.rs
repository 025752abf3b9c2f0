//! A field's name in plain words, apart from the unit or year that qualifies it.

use std::sync::LazyLock;

use crate::{
    english::{
        Feature, by_spelling, capitalized, is_function_word, is_listed, is_preposition, is_verb, name_words,
    },
    hash::HashMap,
    value::{Type, Unit, Value, is_year, split_unit},
};

/// A shorter word is too likely to be two others by chance, as "carpet" is.
const MIN_RUN_TOGETHER: usize = 9;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FieldName {
    /// With abbreviations spelled out.
    pub words: String,
    /// To write after the value.
    pub unit: Option<Unit>,
    pub year: Option<String>,
}

static ABBREVIATIONS: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| by_spelling(include_str!("data/abbreviations.txt")));
static HEADER_ENDINGS: LazyLock<Vec<&str>> = LazyLock::new(|| Feature::HeaderEnding.words());

fn split_year(words: &mut Vec<String>) -> Option<String> {
    let year = |word: &String| {
        let digits = word.trim_matches(['(', ')']);
        (is_year(digits) && ("1700".."2100").contains(&digits)).then(|| digits.to_owned())
    };
    let (last, count) = (year(words.last()?), words.len());
    match (last, year(&words[0])) {
        _ if count < 2 => None,
        (Some(year), None) => {
            let kept = count - 1 - usize::from(words[count - 2] == "in");
            // "change since 1990" and "1985 to 1999" name no one year.
            let is_qualifier = kept > 0
                && !is_preposition(&words[kept - 1])
                && words[kept - 1].contains(char::is_alphabetic)
                && words[kept - 1].matches(char::is_numeric).count() < 4;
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
pub(super) fn abbreviation(word: &str, is_first: bool, is_last: bool) -> Option<&'static str> {
    let in_place = match (is_first, is_last) {
        (_, false) => format!("{word} *"),
        (false, true) => format!("* {word}"),
        (true, true) => String::new(),
    };
    ABBREVIATIONS.get(word).or_else(|| ABBREVIATIONS.get(in_place.as_str())).copied()
}

/// "sugarpercent" as two words. Only the endings of headers part a word, since "background" is two words as well.
fn part_words(word: &str, is_word: &dyn Fn(&str) -> bool) -> Option<String> {
    if word.len() < MIN_RUN_TOGETHER || is_word(word) || is_verb(word) {
        return None;
    }
    HEADER_ENDINGS.iter().find_map(|ending| {
        let first = word.strip_suffix(ending)?;
        (first.len() >= 3 && !is_preposition(first) && is_word(first)).then(|| format!("{first} {ending}"))
    })
}

impl FieldName {
    /// `is_worded` tells that a style says the value, in words that are taken to hold the name's unit.
    /// `is_word` knows the words that a header may run together.
    pub fn new(name: &str, value: &Value, is_worded: bool, is_word: &dyn Fn(&str) -> bool) -> Self {
        let ty = value.ty;
        let typed: Vec<&str> =
            name.split([' ', '_']).map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).collect();
        let mut words = name_words(name);
        if ty == Type::YesNo && words.len() > 1 {
            words.pop_if(|last| {
                ["flag", "indicator", "yn", "(y/n)", "y/n", "(yes/no)"]
                    .contains(&last.to_lowercase().as_str())
            });
        }
        let is_figure = ty.is_figure();
        let mut year = if is_figure { split_year(&mut words) } else { None };
        match &mut words[..] {
            // A column for each year says nothing more of its figures.
            [only] if year.is_some() && ["year", "yr", "x", "y"].contains(&only.as_str()) => {
                *only = "value".to_owned()
            }
            [only] if is_figure && is_year(only) => year = Some(std::mem::replace(only, "value".to_owned())),
            [noun, qualifier]
                if noun == "name"
                    && ["full", "first", "last", "given", "short"].contains(&qualifier.as_str()) =>
            {
                std::mem::swap(noun, qualifier)
            }
            _ => {}
        }
        // A rate's unit, such as MJ/kg, needs no list.
        let in_brackets = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).map(|(_, unit)| unit);
        let rate = in_brackets.filter(|unit| {
            ty.is_bare_number()
                && !is_worded
                && unit.contains('/')
                && !unit.contains(['_', ' ', '@'])
                && words.len() > 1
                && split_unit(&words).is_none()
        });
        rate.and_then(|_| words.pop());
        // An amount may be in another unit than its name's.
        let is_sure = |unit: &str| match ty {
            Type::Amount => value.text.contains(unit),
            _ => value.unit.is_some() || is_worded,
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
        let spell = |(index, word): (usize, &String)| match abbreviation(
            &word.to_lowercase(),
            index == 0,
            index + 1 == words.len(),
        ) {
            Some(long) => long.to_owned(),
            None if keeps_capitals && typed[1..].contains(&capitalized(word).as_str()) => capitalized(word),
            None => part_words(word, is_word).unwrap_or_else(|| word.clone()),
        };
        let spelled = words.iter().enumerate().map(spell).collect::<Vec<String>>().join(" ");
        Self {
            words: Some(spelled.trim_end_matches([',', '-', ' ']))
                .filter(|words| !words.is_empty())
                .unwrap_or("value")
                .to_owned(),
            unit: value.unit.clone().or(unit
                .filter(|_| ty != Type::Amount)
                .map(|(_, unit)| unit)
                .or(rate)
                .map(|unit| Unit(unit.to_owned()))),
            year,
        }
    }

    /// Of a column of figures, with any unit that it may end in split off.
    pub fn of_figures(name: &str) -> Self {
        Self::new(name, &Value::new("1", Type::Count), true, &|word| is_listed(word))
    }

    /// A bare number is an amount once its name's unit stands after it.
    pub fn type_with_unit(&self, ty: Type) -> Type {
        if self.unit.is_some() { Type::Amount } else { ty }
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
        let graph = crate::table::said_graph(
            &format!("name[A], {name}[{value}]").replace("n, 2", "n 2").parse().unwrap(),
        );
        let found = FieldName::new(name, &graph.entities[1], false, &|_| false);
        assert_eq!(
            (found.words.as_str(), found.unit.as_ref().map(|unit| unit.0.as_str()), found.year.as_deref()),
            (words, unit, year)
        );
    }
}

#[test]
fn parts_a_header_that_is_run_together_and_no_word_of_the_language() {
    let is_word =
        |word: &str| ["sugar", "back", "ground", "leader", "ship", "cap", "ability"].contains(&word);
    for (name, words) in [
        ("sugarpercent", "sugar percent"),
        ("leadername", "leader name"),
        ("background", "background"),
        ("leadership", "leadership"),
        ("capability", "capability"),
    ] {
        assert_eq!(FieldName::new(name, &Value::as_typed("tall"), false, &is_word).words, words);
    }
}
