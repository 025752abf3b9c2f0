//! "A", "an" and "the".

use super::WordList;

static VOWEL_SOUNDS: WordList = WordList::new(include_str!("data/vowel_sounds.txt"));
static CONSONANT_SOUNDS: WordList = WordList::new(include_str!("data/consonant_sounds.txt"));

/// "a" or "an", by the sound that `next` starts with.
pub fn indefinite_article(next: &str) -> &'static str {
    let next = next.to_lowercase();
    let starts = |prefixes: &WordList| prefixes.iter().any(|prefix| next.starts_with(prefix));
    if starts(&VOWEL_SOUNDS) && !starts(&CONSONANT_SOUNDS) { "an" } else { "a" }
}

/// A lower-case name without its opening "the".
pub fn without_article(name: &str) -> &str {
    name.strip_prefix("the ").unwrap_or(name)
}

#[test]
fn chooses_by_sound() {
    let words = ["Indian", "hour", "80", "pub", "European", "one-star"];
    assert_eq!(words.map(indefinite_article), ["an", "an", "an", "a", "a", "a"]);
}
