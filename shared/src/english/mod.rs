//! What Sayso knows of English, apart from any model or facts.

mod articles;
mod clause;
mod countries;
mod data_file;
mod detokenize;
mod field_names;
mod inflection;
mod known_words;
mod lexicon;
mod months;
mod nouns;
mod numbers;
mod polarity;
mod proper_names;
mod sentences;
mod span;

mod verbs;
mod word_classes;

mod words;

pub use articles::{indefinite_article, without_article};
pub use clause::{Clause, Complement, MainVerb, Tense};
pub use countries::{is_demonym_of, names_and_demonyms};
pub use data_file::{by_spelling, data_lines};
pub use detokenize::{Piece, join};
pub use field_names::{humanize, is_named_by, name_words, numbered_field};
pub use inflection::stem;
pub use known_words::is_listed;
pub use lexicon::{Feature, has_entry};
pub use months::MONTHS;
pub use nouns::{is_countable, is_mass, is_plural, plural, singular};
pub use numbers::{number_value, number_word};
pub use polarity::{as_flag, is_negation};
pub use proper_names::{
    around_brackets, definiteness, has_given_name, has_honorific, has_nickname, is_descriptive,
    is_name_suffix, matches_pattern, may_open_with_surname, surname, takes_the, without_title,
};
pub use sentences::sentences;
pub use span::{Span, overlap};
pub use verbs::{base_form, is_participle, is_past, is_present, is_verb, past_of};
pub use word_classes::{is_adjective, is_article, is_function_word, is_preposition};
pub use words::{Token, capitalized, count_words, listed, tokenize};
