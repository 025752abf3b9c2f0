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
    let log_probabilities = candle_nn::ops::log_softmax(logits, 1)?;
    let of_labels = candle_nn::loss::nll(&log_probabilities, &Tensor::new(labels, logits.device())?)?;
    let smoothing = f64::from(smoothing);
    ((of_labels * (1.0 - smoothing))? - (log_probabilities.mean_all()? * smoothing)?)? * labels.len() as f64
}

#[test]
fn fused_matches_unfused() {
    let labels = [3, 0, 20];
    super::fuse::testing::assert_same(&[&[3, 21]], &|x| cross_entropy(&x[0], &labels, 0.1), &|x| {
        unfused(&x[0], &labels, 0.1)
    });
}
