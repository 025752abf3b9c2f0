//! Scores of texts, models and the aligner against a corpus.

mod aligner;
mod measures;
mod overlap;
pub mod scorer_files;
pub mod scores;
pub mod tables;
pub mod trial;

pub use aligner::score_aligner;
pub use measures::{Measure, Measures};
pub use overlap::overlap;

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}
