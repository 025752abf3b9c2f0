//! Ranks the ways to extend a beam by one token, without sorting them all.

use std::collections::BinaryHeap;

/// Expansions further behind the best than this are ranked only if the nearer ones do not fill the beam.
const NEAR: f32 = 10.0;

#[derive(Default)]
pub struct Ranking(BinaryHeap<Expansion>);

impl Ranking {
    /// The best first. A search seldom takes more than a few, so most are never sorted.
    pub fn of<'a>(&'a mut self, scores: &'a [f32]) -> impl Iterator<Item = Expansion> {
        let floor =
            scores.iter().fold(f32::NEG_INFINITY, |best, &score| if score > best { score } else { best })
                - NEAR;
        let mut tiers = [true, false].into_iter();
        self.0.clear();
        std::iter::from_fn(move || {
            while self.0.is_empty() {
                let is_near = tiers.next()?;
                let all = scores.iter().enumerate().map(|(index, &score)| Expansion { score, index });
                self.0.extend(all.filter(|expansion| (expansion.score >= floor) == is_near));
            }
            self.0.pop()
        })
    }
}

/// One hypothesis, extended by one token.
#[derive(Clone, Copy)]
pub struct Expansion {
    pub score: f32,
    /// Into the scores of the whole beam: `[hypotheses, tokens]`.
    pub index: usize,
}

impl Ord for Expansion {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.score.total_cmp(&other.score).then(other.index.cmp(&self.index))
    }
}

impl PartialOrd for Expansion {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Expansion {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Expansion {}
