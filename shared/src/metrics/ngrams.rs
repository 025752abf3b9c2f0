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

/// How many n-grams of `output` match, each at most as often as one of the `references` has it.
pub fn matches<T: Hash + Eq>(output: &Counts<T>, references: &[Counts<T>]) -> usize {
    let allowed =
        |gram: &[T]| references.iter().filter_map(|counts| counts.get(gram)).copied().max().unwrap_or(0);
    output.iter().map(|(gram, &count)| count.min(allowed(gram))).sum()
}
