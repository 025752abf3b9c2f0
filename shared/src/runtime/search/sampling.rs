//! Sampling by the Gumbel-max trick, with a temperature and a min-p cut-off.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// How much of the model's distribution a sample explores: 1 would be all of it, slips included.
const TEMPERATURE: f32 = 0.7;
/// A sample takes no token less likely than this share of the likeliest.
const MIN_P: f32 = 0.1;

/// Adds Gumbel noise to the likely tokens, so that the best of them is a sample.
pub fn add_gumbel_noise(log_probabilities: &mut [f32], noise: &mut ChaCha8Rng) {
    let floor = log_probabilities.iter().copied().fold(f32::NEG_INFINITY, f32::max) + libm::logf(MIN_P);
    let mut likely: Vec<&mut f32> = log_probabilities.iter_mut().filter(|score| **score >= floor).collect();
    let mut gumbel = || -libm::logf(-libm::logf(noise.random_range(f32::EPSILON..1.0)));
    let noisy: Vec<f32> = likely.iter().map(|score| **score + TEMPERATURE * gumbel()).collect();
    // The sample takes over the best token's score, so that noise does not pile up with length.
    let shift = floor - libm::logf(MIN_P) - noisy.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    likely.iter_mut().zip(noisy).for_each(|(score, noisy)| **score = noisy + shift);
}
