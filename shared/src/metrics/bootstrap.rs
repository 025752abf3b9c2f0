//! How far a score would move on another sample of inputs.

use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::Statistics;
use crate::order::Order;

const RESAMPLES: usize = 1000;

/// The middle 95% of the scores of seeded resamples. Each of `inputs` sums one input's texts.
pub fn interval<S: Statistics>(inputs: &[S]) -> [f64; 2] {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let resample = |_| inputs.iter().filter_map(|_| inputs.choose(&mut rng).copied()).sum::<S>().score();
    let mut scores: Vec<f64> = (0..RESAMPLES).map(resample).collect();
    scores.order_by(f64::total_cmp);
    [scores[RESAMPLES / 40], scores[RESAMPLES - 1 - RESAMPLES / 40]]
}

#[test]
fn matches_the_normal_interval_of_a_share() {
    let tosses: Vec<super::Mean> = (0..400).map(|toss| f64::from(toss % 2).into()).collect();
    // 0.5 ± 1.96 × 0.025
    let [low, high] = interval(&tosses);
    assert!((low - 0.451).abs() < 0.008 && (high - 0.549).abs() < 0.008, "{low} to {high}");
}
