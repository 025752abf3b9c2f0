//! Finds a value that is copied into the text, such as a name.

use super::folded::{Folded, fold};
use crate::english::{Span, tokenize, without_article};

/// The most edits, as a share of a value's length, that still count as a misspelling of it.
const MAX_EDIT_SHARE: f64 = 0.2;

/// Every place where `needle` stands in `text` as whole words.
pub fn occurrences(text: &str, needle: &str) -> Vec<Span> {
    let is_joined = |a: Option<char>, b: Option<char>| {
        a.zip(b).is_some_and(|(a, b)| a.is_alphanumeric() && b.is_alphanumeric())
    };
    let is_boundary = |at: usize| !is_joined(text[..at].chars().next_back(), text[at..].chars().next());
    let spans = text.match_indices(needle).map(|(start, _)| start..start + needle.len());
    spans.filter(|span| !span.is_empty() && is_boundary(span.start) && is_boundary(span.end)).collect()
}

/// Like [`occurrences`], whatever the case and accents, and without the value's own "The".
pub fn folded_occurrences(text: &Folded, value: &str) -> Vec<Span> {
    let value = fold(value);
    let spans = occurrences(&text.text, without_article(&value));
    spans.iter().map(|span| text.original(span)).collect()
}

/// The n-gram nearest to `value` by Levenshtein distance, if it is near enough to be a misspelling.
pub fn misspelling(text: &Folded, value: &str) -> Option<Span> {
    let value = fold(value);
    let value = without_article(&value);
    let tokens = tokenize(&text.text);
    let length = tokenize(value).len();
    let limit = (value.chars().count() as f64 * MAX_EDIT_SHARE) as usize;
    (length.saturating_sub(1).max(1)..=length + 1)
        .flat_map(|n| tokens.windows(n))
        // The first letter keeps "an Indian cuisine" from passing as "Raja Indian Cuisine".
        .filter(|gram| gram[0].text.chars().next() == value.chars().next() && gram[gram.len() - 1].is_word())
        .map(|gram| gram[0].span.start..gram[gram.len() - 1].span.end)
        .map(|span| (strsim::levenshtein(&text.text[span.clone()], value), span))
        .filter(|(distance, _)| *distance <= limit)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, span)| text.original(&span))
}

/// Where the first or last words of a longer value stand, as in "Crowne Plaza", longest first.
pub fn shortenings(text: &Folded, value: &str) -> Vec<Span> {
    let value = fold(value);
    let words: Vec<&str> = without_article(&value).split(' ').collect();
    (2..words.len())
        .rev()
        .flat_map(|n| [words[..n].join(" "), words[words.len() - n..].join(" ")])
        .flat_map(|short| occurrences(&text.text, &short))
        .map(|span| text.original(&span))
        .collect()
}
