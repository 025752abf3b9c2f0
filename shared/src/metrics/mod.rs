//! Scores. Each is computed from per-text statistics that add up over a corpus.

pub mod bleu;
pub mod chrf;
mod ngrams;
pub mod slot_error;
