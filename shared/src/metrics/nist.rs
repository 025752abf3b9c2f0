//! NIST as e2e-metrics computes it: n-grams to order 5, each weighted by how much it informs.

use std::iter::Sum;

use super::{
    Pair, Statistics,
    ngrams::{self, Counts},
    tokens::{Tokenized, tokenize_pairs, tokens_13a},
};

pub const SIGNATURE: &str = "e2e-metrics|case:lc|tok:13a|orders:5";
const ORDERS: usize = 5;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Nist {
    information: [f64; ORDERS],
    totals: [usize; ORDERS],
    /// The mean over an input's references.
    reference_length: f64,
}

/// Each output's statistics. The weights come from all the references together.
pub fn of_corpus(pairs: &[Pair]) -> Vec<Nist> {
    let texts = tokenize_pairs(pairs, |text| tokens_13a(&text.to_lowercase()));
    let mut frequencies = Counts::new();
    for reference in texts.iter().flat_map(|(_, references)| references) {
        *frequencies.entry(&[]).or_default() += reference.len();
        let grams = (1..=ORDERS).flat_map(|n| reference.windows(n));
        grams.for_each(|gram| *frequencies.entry(gram).or_default() += 1);
    }
    let information =
        |gram: &[String]| (frequencies[&gram[..gram.len() - 1]] as f64 / frequencies[gram] as f64).log2();
    let of_text = |(output, references): &Tokenized| Nist {
        information: std::array::from_fn(|order| {
            let allowed: Vec<_> = references.iter().map(|tokens| ngrams::count(tokens, order + 1)).collect();
            let counts = ngrams::count(output, order + 1);
            let matched = ngrams::clipped(&counts, &allowed).filter(|&(_, count)| count > 0);
            ngrams::stable_sum(matched.map(|(gram, count)| count as f64 * information(gram)))
        }),
        totals: std::array::from_fn(|order| output.windows(order + 1).len()),
        reference_length: references.iter().map(Vec::len).sum::<usize>() as f64
            / references.len().max(1) as f64,
    };
    texts.iter().map(of_text).collect()
}

impl Statistics for Nist {
    fn score(&self) -> f64 {
        let gain: f64 =
            self.information.iter().zip(self.totals).map(|(sum, total)| sum / total.max(1) as f64).sum();
        // Two thirds of the references' length halves the score.
        let shortness = (self.totals[0] as f64 / self.reference_length).min(1.0).ln() / 1.5_f64.ln();
        gain * 0.5_f64.powf(shortness * shortness)
    }
}

impl Sum for Nist {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            information: std::array::from_fn(|n| a.information[n] + b.information[n]),
            totals: std::array::from_fn(|n| a.totals[n] + b.totals[n]),
            reference_length: a.reference_length + b.reference_length,
        })
    }
}

#[test]
fn weighs_rare_words_and_halves_a_short_text() {
    // "a" tells log₂(3/2) bits and "b" log₂ 3; after "a", "b" tells one.
    let expected = ((1.5_f64.log2() + 3.0_f64.log2()) / 2.0 + 1.0) / 2.0;
    assert!((of_corpus(&[("A b", &["a a b".into()])])[0].score() - expected).abs() < 1e-9);
    assert_eq!(of_corpus(&[("", &["a".into()])])[0].score(), 0.0);
}
