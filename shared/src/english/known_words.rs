//! Tells a word of the language from an abbreviation.

use super::{lexicon::has_entry, nouns::singular, verbs::base_form, word_classes::is_adjective};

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
