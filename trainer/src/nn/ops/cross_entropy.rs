//! The loss.

use candle_core::{Result, Tensor};

use super::{
    fuse::{BackwardContext, fuse},
    kernels::{softmax, sum},
};

/// The cross-entropy of `[tokens, vocabulary]` logits, summed over the tokens. Smoothing moves that
/// share of each label's probability evenly onto the vocabulary.
pub fn cross_entropy(logits: &Tensor, labels: &[u32], smoothing: f32) -> Result<Tensor> {
    if !logits.device().is_cpu() {
        return unfused(logits, labels, smoothing);
    }
    let vocabulary = logits.dim(1)?;
    let share = smoothing / vocabulary as f32;
    fuse(&[logits], (), |values| {
        let mut slopes = values[0].to_vec();
        let mut loss = 0.0;
        for (row, &label) in slopes.chunks_mut(vocabulary).zip(labels) {
            let expected = (1.0 - smoothing) * row[label as usize] + share * sum(row);
            loss += softmax(row) - expected;
            row[label as usize] -= 1.0 - smoothing;
        }
        (vec![loss], move |context: BackwardContext| {
            vec![slopes.iter().map(|slope| (slope - share) * context.gradient[0]).collect()]
        })
    })
}

fn unfused(logits: &Tensor, labels: &[u32], smoothing: f32) -> Result<Tensor> {
    let shifted = logits.broadcast_sub(&logits.max_keepdim(1)?.detach())?;
    let log_probabilities = shifted.broadcast_sub(&shifted.exp()?.sum_keepdim(1)?.log()?)?;
    let of_labels = log_probabilities.gather(&Tensor::new(labels, logits.device())?.unsqueeze(1)?, 1)?;
    let smoothing = f64::from(smoothing);
    (of_labels.sum_all()? * (smoothing - 1.0))? - (log_probabilities.mean(1)?.sum_all()? * smoothing)?
}

#[test]
fn fused_matches_unfused() {
    let labels = [3, 0, 20];
    super::fuse::testing::assert_same(&[&[3, 21]], &|x| cross_entropy(&x[0], &labels, 0.1), &|x| {
        unfused(&x[0], &labels, 0.1)
    });
}
