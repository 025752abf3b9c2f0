//! The forms of the lexicon's verbs.

use std::{collections::HashMap, sync::LazyLock};

use super::{
    inflection::with_s,
    lexicon::{Feature, Form, entries},
};

#[derive(Debug, PartialEq, Eq)]
pub struct Verb {
    pub base: &'static str,
    /// The third person singular.
    pub present: String,
    pub past: String,
    pub participle: String,
}

static VERBS: LazyLock<Vec<Verb>> = LazyLock::new(|| {
    let verbs = entries().filter(|(_, entry)| entry.has(Feature::Verb)).map(|(base, entry)| {
        let past = entry.irregular(Form::Past).map_or_else(|| regular_past(base), str::to_owned);
        let participle = entry.irregular(Form::Participle).unwrap_or(&past).to_owned();
        Verb { base, present: third_person(base), past, participle }
    });
    verbs.collect()
});

/// Each verb by its base form, its present, its past and its participle.
static BY_FORM: LazyLock<[HashMap<&str, &Verb>; 4]> = LazyLock::new(|| {
    [0, 1, 2, 3].map(|form: usize| {
        VERBS
            .iter()
            .map(|verb| ([verb.base, &verb.present, &verb.past, &verb.participle][form], verb))
            .collect()
    })
});

fn regular_past(base: &str) -> String {
    match with_s(base).strip_suffix("ies") {
        Some(stem) if base.ends_with('y') => format!("{stem}ied"),
        _ => format!("{}ed", base.strip_suffix('e').unwrap_or(base)),
    }
}

fn third_person(base: &str) -> String {
    match base {
        "have" => "has".to_owned(),
        _ if base.ends_with('o') && !base.ends_with("oo") => format!("{base}es"),
        _ => with_s(base),
    }
}

impl Verb {
    pub fn of_base(word: &str) -> Option<&'static Self> {
        BY_FORM[0].get(word).copied()
    }

    pub fn of_present(word: &str) -> Option<&'static Self> {
        BY_FORM[1].get(word).copied()
    }

    pub fn of_past(word: &str) -> Option<&'static Self> {
        BY_FORM[2].get(word).copied()
    }

    pub fn of_participle(word: &str) -> Option<&'static Self> {
        BY_FORM[3].get(word).copied()
    }

    /// "starring". An irregular past cannot show whether a last consonant doubles, so then there may be none.
    pub fn present_participle(&self) -> Option<String> {
        let is_vowel = |c: char| "aeiou".contains(c);
        let may_double = self.base.strip_suffix(|c: char| !is_vowel(c) && !"wy".contains(c));
        let may_double = may_double
            .and_then(|rest| rest.strip_suffix(is_vowel))
            .is_some_and(|rest| !rest.ends_with(is_vowel));
        let stem = match self.base.strip_suffix('e') {
            Some(stem) if stem.ends_with('i') => return None,
            Some(stem) if !stem.ends_with(['e', 'o', 'y']) => stem,
            None if may_double => self.past.strip_suffix("ed").filter(|stem| stem.starts_with(self.base))?,
            _ => self.base,
        };
        Some(format!("{stem}ing"))
    }
}

fn looks_past(word: &str) -> bool {
    word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed")
}

/// Whether it can be a verb in the third person singular, as "orbits" can.
pub fn is_present(word: &str) -> bool {
    Verb::of_present(word).is_some()
}

pub fn is_past(word: &str) -> bool {
    Verb::of_past(word).is_some() || looks_past(word)
}

pub fn is_participle(word: &str) -> bool {
    Verb::of_participle(word).is_some() || looks_past(word)
}

/// Whether it is the base form of a verb.
pub fn is_verb(word: &str) -> bool {
    Feature::Verb.marks(word)
}

/// The base form of a known verb's present or past.
pub fn base_form(word: &str) -> Option<&'static str> {
    Verb::of_present(word).or_else(|| Verb::of_past(word)).map(|verb| verb.base)
}

/// The past of a verb's base form.
pub fn past_of(base: &str) -> Option<&'static str> {
    Verb::of_base(base).map(|verb| verb.past.as_str())
}

#[test]
fn gives_a_present_participle_only_where_its_spelling_is_sure() {
    let participle = |base| Verb::of_base(base).unwrap().present_participle().unwrap_or_default();
    assert_eq!(
        ["star", "cover", "produce", "employ", "oversee", "hold", "lead", "run", "lie"].map(participle),
        ["starring", "covering", "producing", "employing", "overseeing", "holding", "leading", "", ""]
    );
}
