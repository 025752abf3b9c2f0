//! The classes of a lower-case word.

use super::Feature;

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
