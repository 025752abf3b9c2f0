//! Nouns: the head of a noun phrase, and its number.

use std::{ops::Range, sync::LazyLock};

use super::{
    inflection::with_s,
    lexicon::{Feature, Form, entries},
    verbs::{is_participle, is_verb},
    word_classes::is_preposition,
};
use crate::hash::HashMap;

/// By either of its forms, each irregular noun's singular and plural.
static IRREGULARS: LazyLock<HashMap<&str, (&str, &str)>> = LazyLock::new(|| {
    let pairs = entries().filter_map(|(word, entry)| Some((word, entry.irregular(Form::Plural)?)));
    pairs.flat_map(|pair| [(pair.0, pair), (pair.1, pair)]).collect()
});

/// The last word before any preposition, bracket or participle that follows a plural ("goals scored").
fn head(phrase: &str) -> Range<usize> {
    let (mut head, mut start) = (0..0, 0);
    for word in phrase.split(' ') {
        let follows_plural = (word.ends_with("ed") || is_participle(word) && !is_verb(word))
            && is_plural_word(&phrase[head.clone()]);
        if start > 0 && (is_preposition(word) || word.starts_with('(') || follows_plural) {
            break;
        }
        head = start..start + word.trim_end_matches(',').len();
        start += word.len() + 1;
    }
    head
}

fn is_plural_word(word: &str) -> bool {
    match IRREGULARS.get(word).copied() {
        Some((singular, _)) => singular != word,
        None => {
            word.len() > 2
                && word.ends_with('s')
                && !["ss", "us", "is", "'s"].iter().any(|ending| word.ends_with(ending))
                && !Feature::Singular.marks(word)
        }
    }
}

fn with_head(phrase: &str, change: impl FnOnce(&str) -> String) -> String {
    let head = head(phrase);
    format!("{}{}{}", &phrase[..head.start], change(&phrase[head.clone()]), &phrase[head.end..])
}

pub fn is_plural(phrase: &str) -> bool {
    is_plural_word(&phrase[head(phrase)])
}

/// Whether the phrase takes no "a", as "parking" does not.
pub fn is_mass(phrase: &str) -> bool {
    Feature::Mass.marks(&phrase[head(phrase)].to_lowercase())
}

/// Whether the phrase's plural would mean its whole class.
pub fn is_countable(phrase: &str) -> bool {
    Feature::Countable.marks(&phrase[head(phrase)])
}

pub fn plural(phrase: &str) -> String {
    with_head(phrase, |word| match IRREGULARS.get(word).copied() {
        _ if is_plural_word(word) => word.to_owned(),
        Some((_, plural)) => plural.to_owned(),
        None => with_s(word),
    })
}

pub fn singular(phrase: &str) -> String {
    with_head(phrase, |word| match IRREGULARS.get(word).copied() {
        _ if !is_plural_word(word) => word.to_owned(),
        Some((singular, _)) => singular.to_owned(),
        None if word.len() > 4 && word.ends_with("ies") => format!("{}y", &word[..word.len() - 3]),
        None if ["sses", "xes", "ches", "shes"].iter().any(|ending| word.ends_with(ending)) => {
            word[..word.len() - 2].to_owned()
        }
        None => word[..word.len() - 1].to_owned(),
    })
}

#[test]
fn inflects_the_head_alone() {
    for (one, many) in [
        ("door", "doors"),
        ("year of service", "years of service"),
        ("ICU bed", "ICU beds"),
        ("child", "children"),
        ("match", "matches"),
        ("subsidiary", "subsidiaries"),
        ("status", "statuses"),
    ] {
        assert_eq!((plural(one), singular(many)), (many.to_owned(), one.to_owned()));
        assert!(is_plural(many) && !is_plural(one), "{one}");
    }
    assert_eq!(singular("goals scored"), "goal scored");
    assert!(!is_plural("number of doors") && !is_plural("series"));
}
