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
    /// Whether it is another column's value inside a style's wording.
    pub is_insert: bool,
}

impl Part {
    pub fn word(text: &str) -> Self {
        let is_attached = matches!(text, "." | "," | ";" | ":" | "!" | "?" | ")" | "'s");
        Self {
            text: text.to_owned(),
            entity: None,
            fact: None,
            is_attached,
            keeps_case: false,
            is_insert: false,
        }
    }

    pub fn words(text: &str) -> Vec<Self> {
        text.split_whitespace().map(Self::word).collect()
    }

    /// Words of the phrase that says `fact`.
    pub fn words_of(fact: usize, text: &str) -> Vec<Self> {
        text.split_whitespace().map(|word| Self { fact: Some(fact), ..Self::word(word) }).collect()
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
    for (index, part) in parts.iter().enumerate() {
        let word = match (part.text.as_str(), parts.get(index + 1)) {
            (own, _) if part.entity.is_some() || part.is_insert => own,
            // The "a" of "vitamin a of" is no article.
            ("a" | "an", Some(next))
                if next.entity.is_some() || next.is_insert || !is_function_word(&next.text) =>
            {
                indefinite_article(&next.text)
            }
            // "Smith & Co." ends its sentence already, and "Rosie's" is a possessive already.
            (".", _) if text.trim_end_matches('"').ends_with('.') => "",
            ("'s", _) if text.ends_with("'s") || text.ends_with("’s") => "",
            ("'s", _) if text.ends_with('s') => "'",
            (own, _) => own,
        };
        // A minus goes before a wording's currency sign.
        let word = match word.strip_prefix('−').zip(text.rfind(CURRENCIES)) {
            Some((digits, sign)) if part.is_attached && text.ends_with(CURRENCIES) => {
                text.insert(sign, '−');
                digits
            }
            _ => word,
        };
        if index > 0 && !part.is_attached {
            text.push(' ');
        }
        let start = text.len();
        text += &if index == 0 && !part.keeps_case { capitalized(word) } else { word.to_owned() };
        match phrases.iter_mut().find(|phrase| Some(phrase.0) == part.fact) {
            Some((_, span)) => span.end = text.len(),
            None => phrases.extend(part.fact.map(|fact| (fact, start..text.len()))),
        }
        // "Baltimore, Maryland, recorded…"
        if part.entity.is_some()
            && parts.get(index + 1).is_some_and(|next| !next.is_attached)
            && ends_in_region(word)
        {
            text.push(',');
        }
    }
    (text, phrases)
}
