//! A word's forms.

use super::{PREPOSITIONS, WordList};

static SINGULAR_ENDINGS: WordList = WordList::new(include_str!("data/singular_endings.txt"));

/// Enough of a lower-case word to match its other forms: "produced" and "producer" share one.
pub fn stem(word: &str) -> &str {
    let bare = ["ing", "ed", "er", "or", "es", "s", "e", "y"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|rest| rest.len() >= 3));
    let bare = bare.unwrap_or(word);
    bare.char_indices().nth(5).map_or(bare, |(end, _)| &bare[..end])
}

/// Whether a noun phrase is plural, by its head: the last word before any preposition.
pub fn is_plural(noun: &str) -> bool {
    let head = noun.split(' ').take_while(|word| !PREPOSITIONS.contains(word)).last().unwrap_or(noun);
    head.ends_with('s') && !SINGULAR_ENDINGS.iter().any(|ending| head.ends_with(ending))
}

/// The adverb of a lower-case adjective in "-ate", such as "moderate".
pub fn adverb(word: &str) -> Option<String> {
    let is_adjective = word.ends_with("ate") && word.bytes().all(|byte| byte.is_ascii_lowercase());
    is_adjective.then(|| format!("{word}ly"))
}

#[test]
fn tells_a_plural_by_its_head() {
    let nouns = ["doors", "years of service", "number of doors", "status", "series"];
    assert_eq!(nouns.map(is_plural), [true, true, false, false, false]);
}
