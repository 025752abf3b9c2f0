//! Scores of texts, models and the aligner against a corpus.

mod aligner;
pub mod claims;
mod dev_scores;
pub mod experiment;
pub mod judge;
mod measures;
mod overlap;
pub mod phrasebook_scores;
mod references;
pub mod scorer_files;
pub mod scores;
pub mod tables;
mod writer_scores;

pub use aligner::score_aligner;
pub use dev_scores::dev_scores;
pub use measures::{Measure, Measures};
pub use overlap::overlap;
pub use references::References;
