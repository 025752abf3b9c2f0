//! The writer's input and output.

mod writer_codec;

pub use writer_codec::{MARK_PIECES, PLACEHOLDERS, Part, Style, WriterCodec, placeholder_piece, render};

pub use crate::moved::tokenizer::*;
