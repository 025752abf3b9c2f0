//! Examples, and batches of them as tensors.

use candle_core::{Device, Result, Tensor};
use serde::{Deserialize, Serialize};

use super::ops::Segments;

/// A source and its target, as token ids.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    pub source: Vec<u32>,
    /// From the start token to the end token.
    pub target: Vec<u32>,
    /// The countdown input beside each target token but the last; empty for a model without one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub countdown: Vec<u32>,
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
    /// The token that follows each of `target`'s.
    pub labels: Vec<u32>,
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
            labels: examples.iter().flat_map(|example| &example.target[1..]).copied().collect(),
        })
    }
}
