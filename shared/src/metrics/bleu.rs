//! Corpus BLEU as sacreBLEU computes it by default: 13a tokens, four orders, exponential smoothing.

use std::iter::Sum;

use super::{Statistics, ngrams, tokens::tokens_13a};

pub const SIGNATURE: &str = "sacreBLEU|tok:13a|smooth:exp";

const ORDERS: usize = 4;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bleu {
    matches: [usize; ORDERS],
    totals: [usize; ORDERS],
    reference_length: usize,
}

impl Bleu {
    /// The statistics of one output against its references.
    pub fn of(output: &str, references: &[impl AsRef<str>]) -> Self {
        let output = tokens_13a(output);
        let references: Vec<Vec<String>> = references.iter().map(|text| tokens_13a(text.as_ref())).collect();
        let closest =
            references.iter().map(Vec::len).min_by_key(|&length| (length.abs_diff(output.len()), length));
        let mut stats = Self { reference_length: closest.unwrap_or(0), ..Self::default() };
        for n in 1..=ORDERS {
            let allowed: Vec<_> = references.iter().map(|tokens| ngrams::count(tokens, n)).collect();
            stats.matches[n - 1] = ngrams::matches(&ngrams::count(&output, n), &allowed);
            stats.totals[n - 1] = output.windows(n).len();
        }
        stats
    }
}

impl Statistics for Bleu {
    /// From 0 to 100.
    fn score(&self) -> f64 {
        if self.matches[0] == 0 || self.totals.contains(&0) {
            return 0.0;
        }
        let mut smoothing = 1.0;
        let mut log_precision = 0.0;
        for (&matches, &total) in self.matches.iter().zip(&self.totals) {
            if matches == 0 {
                smoothing /= 2.0;
            }
            let matches = if matches == 0 { smoothing } else { matches as f64 };
            log_precision += (matches / total as f64).ln() / ORDERS as f64;
        }
        let log_brevity = (1.0 - self.reference_length as f64 / self.totals[0] as f64).min(0.0);
        100.0 * (log_precision + log_brevity).exp()
    }
}

impl Sum for Bleu {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            matches: std::array::from_fn(|n| a.matches[n] + b.matches[n]),
            totals: std::array::from_fn(|n| a.totals[n] + b.totals[n]),
            reference_length: a.reference_length + b.reference_length,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clips_counts_and_penalizes_brevity() {
        // Precisions 4/5, 3/4, 2/3 and 1/2; the closest reference has six tokens.
        let stats = Bleu::of("a b c d d", &["a b c d e f", "x y z d x y z x"]);
        let expected = 100.0 * (0.2f64).powf(0.25) * (1.0 - 6.0 / 5.0f64).exp();
        assert!((stats.score() - expected).abs() < 1e-9);
        assert_eq!(Bleu::of("", &["a b c d"]).score(), 0.0);
    }
}
