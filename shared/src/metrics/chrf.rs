//! chrF++ as sacreBLEU computes it: characters to order 6, words to order 2, β = 2.

use std::{hash::Hash, iter::Sum};

use super::{Statistics, ngrams};

pub const SIGNATURE: &str = "sacreBLEU|chars:6|words:2|beta:2";

const CHARACTER_ORDERS: usize = 6;
const ORDERS: usize = CHARACTER_ORDERS + 2;
const BETA_SQUARED: f64 = 4.0;

/// For each order: the n-grams of the output, of the reference, and of both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Chrf([[usize; 3]; ORDERS]);

impl Chrf {
    /// The statistics of one output against the reference that suits it best.
    pub fn of(output: &str, references: &[impl AsRef<str>]) -> Self {
        let characters = |text: &str| text.chars().filter(|c| !c.is_whitespace()).collect::<Vec<char>>();
        let against = |reference: &str| {
            let characters = (characters(output), characters(reference));
            let words = (words(output), words(reference));
            Self(std::array::from_fn(|order| match order.checked_sub(CHARACTER_ORDERS) {
                None => overlap(&characters.0, &characters.1, order + 1),
                Some(order) => overlap(&words.0, &words.1, order + 1),
            }))
        };
        let all = references.iter().map(|reference| against(reference.as_ref()));
        all.reduce(|best, next| if next.score() > best.score() { next } else { best }).unwrap_or_default()
    }
}

impl Statistics for Chrf {
    /// From 0 to 100.
    fn score(&self) -> f64 {
        let orders: Vec<_> =
            self.0.iter().filter(|[output, reference, _]| *output > 0 && *reference > 0).collect();
        let mean = |side: usize| {
            orders.iter().map(|counts| counts[2] as f64 / counts[side] as f64).sum::<f64>()
                / orders.len().max(1) as f64
        };
        let (precision, recall) = (mean(0), mean(1));
        if precision + recall == 0.0 {
            return 0.0;
        }
        100.0 * (1.0 + BETA_SQUARED) * precision * recall / (BETA_SQUARED * precision + recall)
    }
}

impl Sum for Chrf {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| {
            Self(std::array::from_fn(|n| std::array::from_fn(|i| a.0[n][i] + b.0[n][i])))
        })
    }
}

fn overlap<T: Hash + Eq>(output: &[T], reference: &[T], n: usize) -> [usize; 3] {
    let in_reference = reference.windows(n).len();
    let in_output = if in_reference == 0 { 0 } else { output.windows(n).len() };
    [in_output, in_reference, ngrams::matches(&ngrams::count(output, n), &[ngrams::count(reference, n)])]
}

/// Words between white space, with one mark split from the end or else from the start.
fn words(text: &str) -> Vec<&str> {
    let is_mark = |c: char| c.is_ascii_punctuation();
    let split = |word| -> [&str; 2] {
        let word: &str = word;
        let at =
            if word.ends_with(is_mark) { word.len() - 1 } else { usize::from(word.starts_with(is_mark)) };
        word.split_at(at).into()
    };
    text.split_whitespace().flat_map(split).filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_the_best_reference() {
        assert_eq!(Chrf::of("a pub.", &["a café", "a pub."]).score(), 100.0);
        assert_eq!(Chrf::of("xyz", &["a pub."]).score(), 0.0);
    }

    #[test]
    fn weighs_recall_above_precision() {
        // The orders that both sides have are characters 1 and 2, and words 1.
        let (precision, recall) = (2.0 / 3.0, (2.0 / 3.0 + 0.5) / 3.0);
        let expected = 500.0 * precision * recall / (4.0 * precision + recall);
        assert!((Chrf::of("ab", &["abc"]).score() - expected).abs() < 1e-9);
    }
}
