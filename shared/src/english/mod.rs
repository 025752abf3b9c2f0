//! What Sayso knows of English, apart from any model or facts. The word lists are text files in `data/`.

mod articles;
mod countries;
mod detokenize;
mod field_names;
mod inflection;
mod months;
mod nouns;
mod numbers;
mod polarity;
mod proper_names;
mod sentences;
mod span;
mod verb_phrase;
mod verbs;
mod word_classes;
mod word_list;
mod words;

pub use articles::{indefinite_article, without_article};
pub use countries::{is_demonym_of, names_and_demonyms};
pub use detokenize::{Piece, join};
pub use field_names::{ATTRIBUTE_NAMES, humanize, is_named_by, name_words, numbered_field};
pub use inflection::stem;
pub use months::{DATE_FILLERS, MONTHS};
pub use nouns::{is_mass, is_plural, plural, singular};
pub use numbers::number_value;
pub use polarity::{as_flag, is_negation};
pub use proper_names::{
    has_given_name, has_honorific, is_name_suffix, matches_pattern, may_open_with_surname, surname, takes_the,
};
pub use sentences::sentences;
pub use span::{Span, overlap};
pub use verb_phrase::{Auxiliary, Complement, VerbPhrase};
pub use verbs::{base_form, conjugate, in_future, is_participle, is_past, is_present, is_verb, negate};
pub use word_classes::{
    ADVERBS, ANAPHORIC_NOUNS, AUXILIARIES, CLAUSE_CONJUNCTIONS, MODALS, NAME_CONNECTIVES, PREPOSITIONS,
    PRONOUNS, QUESTION_WORDS, is_adjective, is_article, is_function_word, is_listed_adjective,
    is_preposition,
};
pub use word_list::{WordList, by_spelling, data_lines};
pub use words::{Token, capitalized, count_words, tokenize};
