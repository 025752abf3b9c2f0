//! Where each sequence lies among packed rows.

use std::{ops::Range, sync::Arc};

use candle_core::{Result, Tensor};

#[derive(Debug, Clone)]
pub struct Segments(Arc<[Range<usize>]>);

impl Segments {
    pub fn new(lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut end = 0;
        let next = |length: usize| {
            end += length;
            end - length..end
        };
        Self(lengths.into_iter().map(next).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        self.0.iter().cloned()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn longest(&self) -> usize {
        self.iter().map(|rows| rows.len()).max().unwrap_or(0)
    }

    /// `[rows, width]` to `[sequences, longest, width]`. Padding repeats a sequence's last row.
    pub fn pad(&self, packed: &Tensor) -> Result<Tensor> {
        let longest = self.longest();
        let rows = self
            .iter()
            .flat_map(|rows| (0..longest).map(move |step| (rows.start + step).min(rows.end - 1) as u32));
        packed.embedding(&Tensor::from_iter(rows, packed.device())?)?.reshape((self.count(), longest, ()))
    }

    /// The inverse of [`Self::pad`].
    pub fn pack(&self, padded: &Tensor) -> Result<Tensor> {
        let longest = self.longest();
        let rows = self
            .iter()
            .enumerate()
            .flat_map(|(index, rows)| (0..rows.len()).map(move |step| (index * longest + step) as u32));
        padded.reshape((self.count() * longest, ()))?.embedding(&Tensor::from_iter(rows, padded.device())?)
    }
}
