//! Length-bucketed batches.

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::nn::Example;

/// Batches that are sorted together. More would even out their lengths, but mix them less.
const BUCKET_BATCHES: usize = 4;

/// One epoch's batches: each example once, beside others of a similar length.
pub fn shuffled(examples: &[Example], batch_size: usize, seed: u64, epoch: usize) -> Vec<Vec<&Example>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    // Counted from the top, since dropout takes its streams from the bottom.
    rng.set_stream(u64::MAX - epoch as u64);
    let mut order: Vec<&Example> = examples.iter().collect();
    order.shuffle(&mut rng);
    for bucket in order.chunks_mut(batch_size * BUCKET_BATCHES) {
        bucket.sort_by_key(|example| example.target.len());
    }
    let mut batches: Vec<Vec<&Example>> = order.chunks(batch_size).map(<[_]>::to_vec).collect();
    batches.shuffle(&mut rng);
    batches
}

#[test]
fn an_epoch_has_each_example_once_among_similar_lengths() {
    let examples: Vec<Example> = (0..32)
        .map(|n| Example {
            source: vec![n],
            target: vec![0; n as usize],
            countdown: vec![],
            soft_labels: Vec::new(),
        })
        .collect();
    let batches = shuffled(&examples, 8, 1, 0);
    let mut seen: Vec<u32> = batches.iter().flatten().map(|example| example.source[0]).collect();
    assert!(!seen.is_sorted());
    seen.sort_unstable();
    assert_eq!(seen, (0..32).collect::<Vec<_>>());
    assert!(batches.iter().all(|batch| batch[7].target.len() - batch[0].target.len() == 7));
    assert_ne!(batches, shuffled(&examples, 8, 1, 1));
}
