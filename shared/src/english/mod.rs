//! What Sayso knows of English, apart from any model or facts. The word lists are text files in `data/`.

mod articles;
mod countries;
mod dates;
mod detokenize;
mod field_names;
mod inflection;
mod numbers;
mod polarity;
mod sentences;
mod span;
mod word_classes;
mod word_list;
mod words;

pub use articles::{indefinite_article, without_article};
pub use countries::{is_demonym_of, names_and_demonyms};
pub use dates::{DATE_FILLERS, Date, MONTHS};
pub use detokenize::{Piece, join};
pub use field_names::{ATTRIBUTE_NAMES, humanize};
pub use inflection::{adverb, is_plural, stem};
pub use numbers::number_value;
pub use polarity::{as_flag, is_negation};
pub use sentences::sentences;
pub use span::{Span, overlap};
pub use word_classes::{
    ANAPHORIC_NOUNS, AUXILIARIES, CLAUSE_CONJUNCTIONS, NAME_CONNECTIVES, PREPOSITIONS, PRONOUNS,
    is_function_word,
};
pub use word_list::WordList;
pub use words::{Token, capitalized, count_words, tokenize};
