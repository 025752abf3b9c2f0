//! The model's choice among a lattice's paths.

pub mod characters;
mod decoding;
mod draft;
mod earlier_formats;
pub mod length;
mod mask;
mod memory;
mod model;
mod sentence;
mod taught;

pub use decoding::{Decoding, SEARCHES_AT_ONCE, SentenceWriter, Written};
pub use memory::{Memory, Recall};
pub use model::{PHRASEBOOK_FILE, TAUGHT_FILE, WriterModel, WriterPlanners};
pub use sentence::Sentence;
pub use taught::TaughtSentences;
