//! The small classes of words, all in lower case.

use super::WordList;

pub static PREPOSITIONS: WordList = WordList::new(include_str!("data/prepositions.txt"));
pub static AUXILIARIES: WordList = WordList::new(include_str!("data/auxiliaries.txt"));
pub static PRONOUNS: WordList = WordList::new(include_str!("data/pronouns.txt"));
pub static ANAPHORIC_NOUNS: WordList = WordList::new(include_str!("data/anaphoric_nouns.txt"));
pub static CLAUSE_CONJUNCTIONS: WordList = WordList::new(include_str!("data/clause_conjunctions.txt"));
pub static NAME_CONNECTIVES: WordList = WordList::new(include_str!("data/name_connectives.txt"));
static FUNCTION_WORDS: WordList = WordList::new(include_str!("data/function_words.txt"));

/// Whether a lower-case word says nothing by itself.
pub fn is_function_word(word: &str) -> bool {
    [&PREPOSITIONS, &AUXILIARIES, &FUNCTION_WORDS].iter().any(|list| list.contains(word))
}
