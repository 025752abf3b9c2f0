//! The parts of a sentence, and their text.

use crate::{
    english::{Span, capitalized, count_words, indefinite_article, is_function_word},
    value::{CURRENCIES, ends_in_region},
};

/// A word or mark of a wording, or a mention of an entity.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Part {
    pub text: String,
    pub entity: Option<usize>,
    /// The fact whose phrase it belongs to. A subject or a joining word has none.
    pub fact: Option<usize>,
    /// Whether no space comes before it.
    pub is_attached: bool,
    /// Whether it stays as it is at the start of a sentence, as "iPhone" does.
    pub keeps_case: bool,
    /// Of another column's value inside a style's wording: the fact that has it, and its place among that one's.
    pub insert: Option<[usize; 2]>,
}

impl Part {
    pub fn word(text: &str) -> Self {
        let is_attached = matches!(text, "." | "," | ";" | ":" | "!" | "?" | ")" | "'s");
        Self { text: text.to_owned(), entity: None, fact: None, is_attached, keeps_case: false, insert: None }
    }

    pub fn words(text: &str) -> Vec<Self> {
        text.split_whitespace().map(Self::word).collect()
    }

    /// Words of the phrase that says `fact`.
    pub fn words_of(fact: usize, text: &str) -> Vec<Self> {
        text.split_whitespace().map(|word| Self { fact: Some(fact), ..Self::word(word) }).collect()
    }

    /// Whether its spelling depends on the parts beside it.
    pub(super) fn adapts(&self) -> bool {
        matches!(&self.text[..], "a" | "an" | "." | "'s") || self.text.starts_with('−')
    }

    /// What is left of a [`spelling`] that starts with this part. A name's "the" is optional.
    pub(super) fn strip_from<'a>(&self, text: &'a str) -> Option<&'a str> {
        // With the space that shows where "cities'" ends.
        let own = spelling(&format!("{} ", self.text));
        let named =
            || text.strip_prefix("the").unwrap_or(text).strip_prefix(own.strip_prefix("the").unwrap_or(&own));
        text.strip_prefix(&own).or_else(|| self.entity.and_then(|_| named()))
    }
}

/// Text without what two wordings may differ in and still be the same.
pub(super) fn spelling(text: &str) -> String {
    let text = text.to_lowercase().replace([',', '.'], "").replace('’', "'").replace("s' ", "s's ");
    // The parts of "−$5" are "$" and "−5".
    let text = match text.contains('−') {
        true => {
            CURRENCIES.iter().fold(text, |text, sign| text.replace(&format!("−{sign}"), &format!("{sign}−")))
        }
        false => text,
    };
    text.split_whitespace().map(|word| if word == "an" { "a" } else { word }).collect()
}

pub(super) fn count_words_of(parts: &[Part]) -> usize {
    parts.iter().map(|part| count_words(&part.text).saturating_sub(usize::from(part.is_attached))).sum()
}

/// Writes one sentence, with its spaces, its capital, and "a" or "an".
pub fn render(parts: &[Part]) -> String {
    render_with_phrases(parts).0
}

/// The sentence, and where each fact's phrase stands in it.
pub fn render_with_phrases(parts: &[Part]) -> (String, Vec<(usize, Span)>) {
    let (mut text, mut phrases) = (String::new(), Vec::<(usize, Span)>::new());
    write_sentence(&mut text, parts, &|_| "", &mut |index, own| match phrases
        .iter_mut()
        .find(|phrase| Some(phrase.0) == parts[index].fact)
    {
        Some((_, span)) => span.end = own.end,
        None => phrases.extend(parts[index].fact.map(|fact| (fact, own))),
    });
    (text, phrases)
}

/// Adds a sentence to `text`. `value` gives what follows the text of a template's part, and `on_part` hears where each stands.
pub(super) fn write_sentence<'a>(
    text: &mut String,
    parts: &[Part],
    value: &dyn Fn(usize) -> &'a str,
    on_part: &mut dyn FnMut(usize, Span),
) {
    let pieces = |index: usize| match &parts[index].text[..] {
        "" => (value(index), ""),
        words => (words, value(index)),
    };
    let is_value = |part: &Part| part.entity.is_some() || part.insert.is_some();
    for (index, part) in parts.iter().enumerate() {
        let (word, rest) = pieces(index);
        let mut word = match (word, parts.get(index + 1)) {
            _ if is_value(part) => word,
            // The "a" of "vitamin a of" is no article.
            ("a" | "an", Some(next)) if is_value(next) || !is_function_word(&next.text) => {
                indefinite_article(pieces(index + 1).0)
            }
            // "Smith & Co." ends its sentence already, and "Rosie's" is a possessive already.
            (".", _) if text.trim_end_matches('"').ends_with('.') => "",
            ("'s", _) if text.ends_with("'s") || text.ends_with("’s") => "",
            ("'s", _) if text.ends_with('s') => "'",
            _ => word,
        };
        if index > 0 && !part.is_attached {
            text.push(' ');
        }
        let mut start = text.len();
        // A minus goes before a wording's currency sign.
        if let Some(digits) = word.strip_prefix('−')
            && let Some(before) = text.strip_suffix(CURRENCIES).filter(|_| part.is_attached)
        {
            (start, word) = (before.len(), digits);
            text.insert(start, '−');
        }
        match index == 0 && !part.keeps_case && !word.starts_with(|c: char| c.is_ascii_uppercase()) {
            true => *text += &capitalized(word),
            false => *text += word,
        }
        *text += rest;
        on_part(index, start..text.len());
        // "Baltimore, Maryland, recorded…"
        if part.entity.is_some()
            && parts.get(index + 1).is_some_and(|next| !next.is_attached)
            && ends_in_region(if rest.is_empty() { word } else { rest })
        {
            text.push(',');
        }
    }
}
