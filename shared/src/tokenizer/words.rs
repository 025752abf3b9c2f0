//! Words and punctuation.

use crate::unicode::is_combining_mark;

use super::Span;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.chars().any(char::is_alphanumeric)
    }
}

/// Splits text into words and single marks. `isn't`, `kid-friendly`, `£20-25` and `3.5` are one
/// word each, and so is a possessive `'s` that opens the text.
pub fn tokenize(text: &str) -> Vec<Token<'_>> {
    let chars: Vec<(usize, char)> = text.char_indices().collect();
    let is = |index: usize, test: fn(char) -> bool| chars.get(index).is_some_and(|&(_, c)| test(c));
    let in_word = |index: usize| match chars[index].1 {
        '-' | '\'' | '’' => is(index + 1, char::is_alphanumeric),
        '.' | ',' => is(index - 1, char::is_numeric) && is(index + 1, char::is_numeric),
        c => c.is_alphanumeric() || is_combining_mark(c),
    };
    let mut tokens = Vec::new();
    let mut index = 0;
    while let Some(&(start, first)) = chars.get(index) {
        index += 1;
        if first.is_whitespace() {
            continue;
        }
        let opens_word = match first {
            '£' | '$' | '€' => is(index, char::is_numeric),
            '\'' | '’' => start == 0 && is(index, |c| c == 's'),
            c => c.is_alphanumeric(),
        };
        while opens_word && index < chars.len() && in_word(index) {
            index += 1;
        }
        let end = chars.get(index).map_or(text.len(), |&(offset, _)| offset);
        tokens.push(Token { text: &text[start..end], span: start..end });
    }
    tokens
}

/// Words are counted between white space.
pub fn count_words(text: &str) -> usize {
    text.split_whitespace().count()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    /// A word or mark of the model's own.
    Word(&'a str),
    /// A user's value, which is written exactly as given.
    Value(&'a str),
}

impl Piece<'_> {
    /// Whether it is a mark that adds no word to the count.
    pub fn is_attached(self) -> bool {
        matches!(self, Self::Word("." | "," | "!" | "?" | ";" | ":" | "'s" | "(" | ")"))
    }
}

/// Writes pieces as English: spaces, a capital for each sentence, and "a" or "an".
pub fn join(pieces: &[Piece]) -> String {
    let mut text = String::new();
    let mut opens_sentence = true;
    for (index, piece) in pieces.iter().enumerate() {
        let opening = Piece::Word("(");
        if (!piece.is_attached() || *piece == opening) && index > 0 && pieces[index - 1] != opening {
            text.push(' ');
        }
        match *piece {
            Piece::Value(value) => text.push_str(value),
            // "Smith & Co." already ends its sentence.
            Piece::Word(".") if text.ends_with('.') => {}
            Piece::Word(word) => {
                let word = match (word, pieces.get(index + 1)) {
                    ("a" | "an", Some(Piece::Word(next) | Piece::Value(next))) => article(next),
                    _ => word,
                };
                text += &if opens_sentence { capitalized(word) } else { word.to_owned() };
            }
        }
        opens_sentence = matches!(piece, Piece::Word("." | "!" | "?"));
    }
    text
}

pub fn capitalized(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

pub fn article(next: &str) -> &'static str {
    let next = next.to_lowercase();
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| next.starts_with(prefix));
    let vowel_letter = starts(&["a", "e", "i", "o", "u", "8", "hour", "honest"]);
    let consonant_sound = starts(&["one", "eu", "uni", "use", "usu", "uk"]);
    if vowel_letter && !consonant_sound { "an" } else { "a" }
}

#[cfg(test)]
mod tests {
    use super::{Piece::*, *};

    #[test]
    fn keeps_offsets() {
        let text = "Łódź isn't kid-friendly,costs £20-25 (or 3.5).";
        let tokens = tokenize(text);
        let words: Vec<_> = tokens.iter().map(|token| token.text).collect();
        assert_eq!(
            words,
            ["Łódź", "isn't", "kid-friendly", ",", "costs", "£20-25", "(", "or", "3.5", ")", "."]
        );
        assert!(tokens.iter().all(|token| &text[token.span.clone()] == token.text));
    }

    #[test]
    fn joins_without_touching_values() {
        let pieces = [
            Value("iDine"),
            Word("is"),
            Word("a"),
            Word("Indian"),
            Word("pub"),
            Word("near"),
            Value("Ash & Co."),
            Word("."),
            Word("an"),
            Word("one"),
            Word("star"),
            Word("rating"),
            Word("is"),
            Value("iDine"),
            Word("'s"),
            Word("."),
        ];
        assert_eq!(join(&pieces), "iDine is an Indian pub near Ash & Co. A one star rating is iDine's.");
    }
}
