//! The small classes of words, all in lower case.

use super::WordList;

pub static PREPOSITIONS: WordList = WordList::new(include_str!("data/prepositions.txt"));
pub static AUXILIARIES: WordList = WordList::new(include_str!("data/auxiliaries.txt"));
pub static PRONOUNS: WordList = WordList::new(include_str!("data/pronouns.txt"));
pub static ANAPHORIC_NOUNS: WordList = WordList::new(include_str!("data/anaphoric_nouns.txt"));
pub static CLAUSE_CONJUNCTIONS: WordList = WordList::new(include_str!("data/clause_conjunctions.txt"));
pub static NAME_CONNECTIVES: WordList = WordList::new(include_str!("data/name_connectives.txt"));
pub static ADVERBS: WordList = WordList::new(include_str!("data/adverbs.txt"));
pub static MODALS: WordList = WordList::new(include_str!("data/modals.txt"));
pub static QUESTION_WORDS: WordList = WordList::new(include_str!("data/question_words.txt"));
static RARE_PREPOSITIONS: WordList = WordList::new(include_str!("data/rare_prepositions.txt"));
static ADJECTIVES: WordList = WordList::new(include_str!("data/adjectives.txt"));
static ADJECTIVE_ENDINGS: WordList = WordList::new(include_str!("data/adjective_endings.txt"));
static FUNCTION_WORDS: WordList = WordList::new(include_str!("data/function_words.txt"));

/// Whether a lower-case word says nothing by itself.
pub fn is_function_word(word: &str) -> bool {
    [&PREPOSITIONS, &AUXILIARIES, &FUNCTION_WORDS].iter().any(|list| list.contains(word))
}

pub fn is_preposition(word: &str) -> bool {
    PREPOSITIONS.contains(word) || RARE_PREPOSITIONS.contains(word)
}

pub fn is_article(word: &str) -> bool {
    matches!(word, "a" | "an" | "the")
}

/// Its ending alone does not count, since "American" has an adjective's.
pub fn is_listed_adjective(word: &str) -> bool {
    ADJECTIVES.contains(word)
}

pub fn is_adjective(word: &str) -> bool {
    ADJECTIVES.contains(word) || ADJECTIVE_ENDINGS.iter().any(|ending| word.ends_with(ending))
}
