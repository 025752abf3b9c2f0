//! Tokens to ids and back, by subwords or by whole words.

mod subwords;
mod vocabulary;

pub use subwords::{Subwords, WORD_START};
pub use vocabulary::{END, PAD, START, Vocabulary};
