//! Examples, and batches of them as tensors.

use candle_core::{Device, Result, Tensor};
use serde::{Deserialize, Serialize};

use super::ops::Segments;

/// Tokens with probabilities that sum to 1.
pub type Label = Vec<(u32, f32)>;

/// A source and its target, as token ids.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub source: Vec<u32>,
    /// From the start token to the end token.
    pub target: Vec<u32>,
    /// The countdown input beside each target token but the last; empty for a model without one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub countdown: Vec<u32>,
    /// With a teacher: for each target token but the first, the tokens to learn there and their probabilities.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub soft_labels: Vec<Label>,
}

impl Example {
    fn labels(&self) -> Vec<Label> {
        if self.soft_labels.is_empty() {
            self.target[1..].iter().map(|&token| vec![(token, 1.0)]).collect()
        } else {
            self.soft_labels.clone()
        }
    }
}

/// Sequences laid end to end, so that no work is spent on padding.
pub struct Packed {
    pub ids: Tensor,
    pub segments: Segments,
}

impl Packed {
    fn new<'a>(sequences: impl Iterator<Item = &'a [u32]> + Clone, device: &Device) -> Result<Self> {
        let ids: Vec<u32> = sequences.clone().flatten().copied().collect();
        Ok(Self { ids: Tensor::new(ids, device)?, segments: Segments::new(sequences.map(<[u32]>::len)) })
    }
}

pub struct Batch {
    pub source: Packed,
    /// Each target without its last token.
    pub target: Packed,
    /// What follows each of `target`'s tokens.
    pub labels: Vec<Label>,
    pub countdown: Tensor,
}

impl Batch {
    pub fn new(examples: &[&Example], device: &Device) -> Result<Self> {
        Ok(Self {
            source: Packed::new(examples.iter().map(|example| &example.source[..]), device)?,
            target: Packed::new(
                examples.iter().map(|example| &example.target[..example.target.len() - 1]),
                device,
            )?,
            countdown: Tensor::from_iter(
                examples.iter().flat_map(|example| &example.countdown).copied(),
                device,
            )?,
            labels: examples.iter().flat_map(|example| example.labels()).collect(),
        })
    }
}
