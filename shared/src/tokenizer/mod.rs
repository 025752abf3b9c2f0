//! Text to tokens and sentences with offsets, and tokens back to text.

mod record_codec;
mod sentences;
mod vocabulary;
mod words;

pub use record_codec::{RecordCodec, placeholder};
pub use sentences::sentences;
pub use vocabulary::{END, PAD, START, Vocabulary};
pub use words::{Piece, Token, count_words, join, tokenize};

/// Byte offsets into a text.
pub type Span = std::ops::Range<usize>;

pub(crate) fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}
