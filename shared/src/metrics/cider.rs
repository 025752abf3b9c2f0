//! CIDEr as e2e-metrics computes it, which is CIDEr-D: clipped tf-idf cosines to order 4, with a
//! penalty for another length.

use std::collections::{HashMap, HashSet};

use super::{
    Mean, Pair,
    ngrams::{self, Counts, stable_sum},
    tokens::{Tokenized, tokenize_pairs, treebank_words},
};

pub const SIGNATURE: &str = "e2e-metrics|CIDEr-D|case:lc|tok:ptb|sigma:6";
const ORDERS: usize = 4;
const SIGMA: f64 = 6.0;

/// Each output's score, from 0 to 10. The weights come from all the references together.
pub fn of_corpus(pairs: &[Pair]) -> Vec<Mean> {
    let texts = tokenize_pairs(pairs, treebank_words);
    let mut inputs_with = Counts::new();
    for (_, references) in &texts {
        let grams = references.iter().flat_map(|words| (1..=ORDERS).flat_map(|n| words.windows(n)));
        grams.collect::<HashSet<_>>().into_iter().for_each(|gram| *inputs_with.entry(gram).or_default() += 1);
    }
    let rarity = |gram: &[String]| (texts.len() as f64 / *inputs_with.get(gram).unwrap_or(&1) as f64).ln();
    let of_text = |(output, references): &Tokenized| {
        let mut total = 0.0;
        for n in 1..=ORDERS {
            let (ours, our_norm) = weigh(output, n, rarity);
            for reference in references {
                let (theirs, their_norm) = weigh(reference, n, rarity);
                let shared = ours
                    .iter()
                    .filter_map(|(gram, ours)| theirs.get(gram).map(|&theirs| ours.min(theirs) * theirs));
                let gap = output.len().abs_diff(reference.len()) as f64 / SIGMA;
                total += stable_sum(shared) / (our_norm * their_norm).max(f64::MIN_POSITIVE)
                    * (-gap * gap / 2.0).exp();
            }
        }
        Mean::from(10.0 * total / (ORDERS * references.len().max(1)) as f64)
    };
    texts.iter().map(of_text).collect()
}

/// A text's weight for each n-gram, and their norm.
fn weigh(words: &[String], n: usize, rarity: impl Fn(&[String]) -> f64) -> (HashMap<&[String], f64>, f64) {
    let counts = ngrams::count(words, n).into_iter();
    let weights: HashMap<_, _> = counts.map(|(gram, count)| (gram, count as f64 * rarity(gram))).collect();
    let norm = stable_sum(weights.values().map(|weight| weight * weight)).sqrt();
    (weights, norm)
}

#[test]
fn counts_only_what_tells_an_input_apart() {
    use super::Statistics;
    let references = [["a b c d e".to_owned()], ["a v w x y".to_owned()]];
    let scores = of_corpus(&[("a b c d e", &references[0]), ("a a a a a", &references[1])]);
    assert!((scores[0].score() - 10.0).abs() < 1e-9);
    assert_eq!(scores[1].score(), 0.0);
}
