//! A weight matrix and its product with rows of activations.

use std::sync::Arc;

use kernels::{Panels, Rounded, Then, dot};

use crate::bundle::{BundleError, Tensor, Values, Weights};

/// `[outputs, inputs]`, as PyTorch stores a linear layer. A clone shares the weights.
#[derive(Clone)]
pub struct Matrix {
    outputs: usize,
    inputs: usize,
    is_fine: bool,
    pub(super) values: Arc<Stored>,
}

pub(super) enum Stored {
    F32(Vec<f32>),
    Int8(Panels),
}

impl Matrix {
    pub fn take(
        weights: &mut Weights,
        name: &str,
        outputs: usize,
        inputs: usize,
    ) -> Result<Self, BundleError> {
        weights.take(name, &[outputs, inputs]).map(Self::new)
    }

    pub(super) fn new(Tensor { shape, values }: Tensor) -> Self {
        let values = match values {
            Values::F32(values) => Stored::F32(values),
            Values::Int8 { values, scales } => Stored::Int8(Panels::new(&values, &scales)),
        };
        Self { outputs: shape[0], inputs: shape[1], is_fine: false, values: Arc::new(values) }
    }

    /// Has the CPU keep 14 bits of the activations in place of 7, at twice the cost.
    pub fn fine(self) -> Self {
        Self { is_fine: true, ..self }
    }

    pub fn outputs(&self) -> usize {
        self.outputs
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// A matrix of only these rows.
    pub fn select(&self, ids: &[u32]) -> Self {
        let values = match &*self.values {
            Stored::F32(_) => Stored::F32(self.rows(ids)),
            Stored::Int8(panels) => Stored::Int8(panels.select(ids)),
        };
        Self { outputs: ids.len(), values: Arc::new(values), ..*self }
    }

    pub(super) fn write_row(&self, id: u32, out: &mut [f32], then: Then) {
        match &*self.values {
            Stored::F32(values) => then.apply(out, &values[id as usize * self.inputs..][..self.inputs]),
            Stored::Int8(panels) => panels.write_row(id as usize, out, then),
        }
    }

    /// The rows named by `ids`, as an embedding table gives them: `[ids, inputs]`.
    pub fn rows(&self, ids: &[u32]) -> Vec<f32> {
        let mut rows = vec![0.0; ids.len() * self.inputs];
        rows.chunks_mut(self.inputs).zip(ids).for_each(|(row, &id)| self.write_row(id, row, Then::Store));
        rows
    }

    /// `[rows, inputs]` to `[rows, outputs]`.
    pub fn apply(&self, x: &[f32]) -> Vec<f32> {
        let mut out = vec![0.0; x.len() / self.inputs * self.outputs];
        self.apply_into(x, &mut out, Then::Store, &mut Rounded::default());
        out
    }

    /// `rounded` is only room to work in.
    pub(super) fn apply_into(&self, x: &[f32], out: &mut [f32], then: Then, rounded: &mut Rounded) {
        match &*self.values {
            Stored::F32(values) => {
                for (row, out) in x.chunks(self.inputs).zip(out.chunks_mut(self.outputs)) {
                    for (weights, out) in values.chunks(self.inputs).zip(out.chunks_mut(1)) {
                        then.apply(out, &[dot(row, weights)]);
                    }
                }
            }
            Stored::Int8(panels) => {
                kernels::product(panels, x, self.inputs, out, then, rounded);
                if self.is_fine && then != Then::Relu {
                    kernels::refine(panels, x, self.inputs, out, rounded);
                }
            }
        }
    }
}
