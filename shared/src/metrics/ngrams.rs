//! N-gram counting for the overlap metrics.

use std::{collections::HashMap, hash::Hash};

pub type Counts<'a, T> = HashMap<&'a [T], usize>;

pub fn count<T: Hash + Eq>(items: &[T], n: usize) -> Counts<'_, T> {
    let mut counts = Counts::new();
    for gram in items.windows(n) {
        *counts.entry(gram).or_default() += 1;
    }
    counts
}

/// Each n-gram of `output` with its count, cut to the most that one of the `references` has.
pub fn clipped<'a, T: Hash + Eq>(
    output: &'a Counts<T>,
    references: &'a [Counts<T>],
) -> impl Iterator<Item = (&'a [T], usize)> {
    let allowed =
        |gram: &[T]| references.iter().filter_map(|counts| counts.get(gram)).copied().max().unwrap_or(0);
    output.iter().map(move |(&gram, &count)| (gram, count.min(allowed(gram))))
}

pub fn matches<T: Hash + Eq>(output: &Counts<T>, references: &[Counts<T>]) -> usize {
    clipped(output, references).map(|(_, count)| count).sum()
}

/// A sum that does not depend on the order in which a hash map gives its terms.
pub fn stable_sum(terms: impl Iterator<Item = f64>) -> f64 {
    let mut terms: Vec<f64> = terms.collect();
    terms.sort_by(f64::total_cmp);
    terms.iter().sum()
}
