//! The classes of a lower-case word.

use super::Feature;
use super::{lexicon::has_entry, nouns::singular, verbs::base_form};

/// Only adjectives end in these.
const ADJECTIVE_ENDINGS: [&str; 10] =
    ["able", "ible", "ous", "ful", "less", "proof", "free", "friendly", "ready", "safe"];

pub fn is_function_word(word: &str) -> bool {
    Feature::Function.marks(word)
}

pub fn is_preposition(word: &str) -> bool {
    Feature::Preposition.marks(word)
}

pub fn is_article(word: &str) -> bool {
    matches!(word, "a" | "an" | "the")
}

pub fn is_adjective(word: &str) -> bool {
    Feature::Adjective.marks(word) || ADJECTIVE_ENDINGS.iter().any(|ending| word.ends_with(ending))
}

/// Whether the lexicon has the word, or the noun or verb that it is a form of.
pub fn is_listed(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_ing_form =
        || word.strip_suffix("ing").is_some_and(|stem| has_entry(stem) || has_entry(&format!("{stem}e")));
    has_entry(&word)
        || has_entry(&singular(&word))
        || base_form(&word).is_some()
        || is_adjective(&word)
        || is_ing_form()
}
