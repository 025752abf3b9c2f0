//! A text's words as the aligner compares them.

use super::folded::Folded;
use crate::english::Span;

/// A folded run of letters or digits.
pub struct Word {
    pub text: String,
    pub span: Span,
    pub is_capitalized: bool,
}

pub fn words(text: &str) -> Vec<Word> {
    let folded = Folded::new(text, &[]);
    let chars: Vec<(usize, char)> = folded.text.char_indices().collect();
    let is_digit = |index: usize| chars.get(index).is_some_and(|(_, c)| c.is_ascii_digit());
    let mut spans: Vec<Span> = Vec::new();
    for (index, &(at, c)) in chars.iter().enumerate() {
        let joins_digits = matches!(c, '.' | ',') && index > 0 && is_digit(index - 1) && is_digit(index + 1);
        if c.is_alphanumeric() || joins_digits || c == '&' {
            match spans.last_mut() {
                // A unit parts from its number: "3.5m".
                Some(last) if last.end == at && !(c.is_alphabetic() && is_digit(index - 1)) => {
                    last.end = at + c.len_utf8()
                }
                _ => spans.push(at..at + c.len_utf8()),
            }
        }
    }
    let word = |folded_span: Span| {
        let span = folded.original(&folded_span);
        Word {
            text: folded.text[folded_span].replace('&', "and"),
            is_capitalized: text[span.clone()].starts_with(char::is_uppercase),
            span,
        }
    };
    spans.into_iter().map(word).collect()
}
