//! Where a mention stands in its clause, judged by the words beside it.

use crate::english::{Feature, Span, base_form};

/// Whether only "the" parts a mention from a conjunction, or from the start of its sentence.
pub fn opens_clause(text: &str, sentence: &Span, mention: &Span) -> bool {
    let mut before = text[sentence.start.min(mention.start)..mention.start].split_whitespace();
    before
        .rfind(|word| !word.eq_ignore_ascii_case("the"))
        .is_none_or(|word| ["and", "but", "while", "whereas"].contains(&word) || word.ends_with(';'))
}

/// Whether a mention opens a clause as its verb's whole subject. In "Ada and Bo are", "Bo" does not.
pub fn heads_clause(text: &str, sentence: &Span, mention: &Span) -> bool {
    let is_verb = |word: &str| {
        !["are", "were"].contains(&word) && (Feature::Auxiliary.marks(word) || base_form(word).is_some())
    };
    let next = text[mention.end..].strip_prefix(' ').and_then(|after| after.split(' ').next());
    next.is_some_and(is_verb) && opens_clause(text, sentence, mention)
}
