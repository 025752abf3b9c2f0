//! Text with case, accents and hyphens folded away, that still knows its original offsets.

use crate::{
    english::Span,
    unicode::{Form, is_combining_mark, normalized},
};

/// Stands for every character of a hidden span.
const HIDDEN: char = '@';

pub struct Folded {
    pub text: String,
    /// For each byte of `text`, the original character that it came from.
    origins: Vec<Span>,
}

impl Folded {
    /// Folds `text`, with each of the `hidden` spans reduced to one `@`.
    pub fn new(text: &str, hidden: &[Span]) -> Self {
        let mut folded = Self { text: String::new(), origins: Vec::new() };
        for (start, c) in text.char_indices() {
            let origin = start..start + c.len_utf8();
            match (hidden.iter().find(|span| span.contains(&start)), c) {
                (Some(span), _) if span.start == start => folded.push(HIDDEN, span),
                (Some(_), _) => {}
                (_, '’' | '‘' | '`') => folded.push('\'', &origin),
                _ if c.is_whitespace() || matches!(c, '-' | '–' | '—' | '_') => {
                    if !folded.text.ends_with(' ') {
                        folded.push(' ', &origin);
                    }
                }
                _ if is_combining_mark(c) => {
                    if let Some(last) = folded.origins.last_mut() {
                        last.end = origin.end;
                    }
                }
                _ if c.is_ascii() => folded.push(c.to_ascii_lowercase(), &origin),
                _ => {
                    let parts = normalized(&text[origin.clone()], Form::Nfd);
                    let letters = parts.chars().filter(|&part| !is_combining_mark(part));
                    letters.flat_map(char::to_lowercase).for_each(|lower| folded.push(lower, &origin));
                }
            }
        }
        folded
    }

    fn push(&mut self, c: char, origin: &Span) {
        self.text.push(c);
        self.origins.resize(self.text.len(), origin.clone());
    }

    /// The original span of a non-empty span of the folded text.
    pub fn original(&self, span: &Span) -> Span {
        self.origins[span.start].start..self.origins[span.end - 1].end
    }
}

pub fn fold(text: &str) -> String {
    Folded::new(text, &[]).text.trim().to_owned()
}
