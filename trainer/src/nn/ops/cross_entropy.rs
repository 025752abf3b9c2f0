//! The loss.

use candle_core::{Result, Tensor};

use super::{
    fuse::{BackwardContext, fuse},
    kernels::{softmax, sum},
    total::total,
};

/// The cross-entropy of `[tokens, vocabulary]` logits, summed over the tokens. A label is some tokens with
/// their probabilities. Smoothing moves that share of each label's probability evenly onto the vocabulary.
pub fn cross_entropy(logits: &Tensor, labels: &[Vec<(u32, f32)>], smoothing: f32) -> Result<Tensor> {
    if !logits.device().is_cpu() {
        return unfused(logits, labels, smoothing);
    }
    let vocabulary = logits.dim(1)?;
    let share = smoothing / vocabulary as f32;
    fuse(&[logits], (), |values| {
        let mut slopes = values[0].to_vec();
        let mut loss = 0.0;
        for (row, label) in slopes.chunks_mut(vocabulary).zip(labels) {
            let of_label: f32 = label.iter().map(|&(token, weight)| weight * row[token as usize]).sum();
            let expected = (1.0 - smoothing) * of_label + share * sum(row);
            loss += softmax(row) - expected;
            label.iter().for_each(|&(token, weight)| row[token as usize] -= (1.0 - smoothing) * weight);
        }
        (vec![loss], move |context: BackwardContext| {
            vec![slopes.iter().map(|slope| (slope - share) * context.gradient[0]).collect()]
        })
    })
}

fn unfused(logits: &Tensor, labels: &[Vec<(u32, f32)>], smoothing: f32) -> Result<Tensor> {
    let (log_probabilities, vocabulary) = (candle_nn::ops::log_softmax(logits, 1)?, logits.dim(1)? as u32);
    let entries = (0..).zip(labels).flat_map(|(row, label): (u32, _)| {
        label.iter().map(move |&(token, weight): &(u32, f32)| (row * vocabulary + token, -weight))
    });
    let (places, weights): (Vec<u32>, Vec<f32>) = entries.unzip();
    let picked = log_probabilities.flatten_all()?.index_select(&Tensor::new(places, logits.device())?, 0)?;
    let of_labels = (picked * Tensor::new(weights, logits.device())?)?.sum_all()?;
    let smoothing = f64::from(smoothing);
    (of_labels * (1.0 - smoothing))? - (total(&log_probabilities)? * (smoothing / f64::from(vocabulary)))?
}

#[test]
fn fused_matches_unfused() {
    let labels = [vec![(3, 1.0)], vec![(0, 0.25), (7, 0.75)], vec![(20, 1.0)]];
    super::fuse::testing::assert_same(&[&[3, 21]], &|x| cross_entropy(&x[0], &labels, 0.1), &|x| {
        unfused(&x[0], &labels, 0.1)
    });
}
