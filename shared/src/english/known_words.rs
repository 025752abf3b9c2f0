//! Tells a word of the language from an abbreviation.

use super::{lexicon::has_entry, nouns::singular, verbs::base_form, word_classes::is_adjective};

/// Few abbreviations end in these, but a long word may be two that are run together.
const NOUN_ENDINGS: [&str; 12] =
    ["tion", "sion", "ment", "ness", "ity", "ancy", "ency", "ance", "ence", "ure", "ship", "ism"];
const SHORT: usize = 5;
const LONG: usize = 14;

/// Whether the lexicon has the word or what it is a form of, or else it ends as a noun does.
pub fn is_listed(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_ing_form =
        || word.strip_suffix("ing").is_some_and(|stem| has_entry(stem) || has_entry(&format!("{stem}e")));
    word.len() > SHORT && NOUN_ENDINGS.iter().any(|ending| word.ends_with(ending)) && word.len() < LONG
        || has_entry(&word)
        || has_entry(&singular(&word))
        || base_form(&word).is_some()
        || is_adjective(&word)
        || is_ing_form()
}
