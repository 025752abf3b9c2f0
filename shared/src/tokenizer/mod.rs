//! Text to tokens and sentences with offsets, and tokens back to text.

mod record_codec;
mod sentences;
mod triple_codec;
mod words;
mod writer_codec;

pub use crate::moved::tokenizer::*;
pub use writer_codec::{MARK_PIECES, PLACEHOLDERS, Part, Style, WriterCodec, placeholder_piece, render};

pub use record_codec::{RecordCodec, placeholder};
pub use sentences::sentences;
pub use triple_codec::{
    TripleCodec, TripleNotation, TripleSource, UNKNOWN_WORD, Written, entity_placeholder, entity_token,
    length_token,
};
pub use words::{Piece, Token, capitalized, count_words, join, tokenize};

/// Byte offsets into a text.
pub type Span = std::ops::Range<usize>;

pub fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}
