//! Scores. Each is computed from per-text statistics that add up over a corpus.

pub mod bleu;
mod bootstrap;
pub mod chrf;
pub mod cider;
pub mod meteor;
mod ngrams;
pub mod nist;
pub mod rouge;
mod tokens;

use std::iter::Sum;

pub use bootstrap::interval;
use serde::{Deserialize, Serialize};

/// An output and its references.
pub type Pair<'a> = (&'a str, &'a [String]);

/// What one text contributes to a score, or the sum of many.
pub trait Statistics: Copy + Sum {
    fn score(&self) -> f64;
}

/// For a score that is the mean of each text's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    /// `part` of `whole` things, each of which counts 100.
    pub fn percentage(part: usize, whole: usize) -> Self {
        Self { sum: 100.0 * part as f64, count: whole }
    }
}

impl From<f64> for Mean {
    fn from(score: f64) -> Self {
        Self { sum: score, count: 1 }
    }
}

impl Sum for Mean {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self { sum: a.sum + b.sum, count: a.count + b.count })
    }
}

impl Statistics for Mean {
    fn score(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }
}
