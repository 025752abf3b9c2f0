//! Words and values, back to a text.

use super::{capitalized, indefinite_article};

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
                    ("a" | "an", Some(Piece::Word(next) | Piece::Value(next))) => indefinite_article(next),
                    _ => word,
                };
                text += &if opens_sentence { capitalized(word) } else { word.to_owned() };
            }
        }
        opens_sentence = matches!(piece, Piece::Word("." | "!" | "?"));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{Piece::*, *};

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
