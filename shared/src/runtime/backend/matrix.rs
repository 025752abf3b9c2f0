//! A weight matrix and its product with rows of activations.

use std::sync::Arc;

use kernels::{Epilogue, Panels, Rounded, dot};

use crate::runtime::bundle::{BundleError, Tensor, Values, Weights};

/// `[outputs, inputs]`, as PyTorch stores a linear layer. A clone shares the weights.
#[derive(Clone)]
pub struct Matrix {
    outputs: usize,
    inputs: usize,
    is_precise: bool,
    pub(super) values: Arc<Storage>,
}

pub(super) enum Storage {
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
            Values::F32(values) => Storage::F32(values),
            Values::Int8 { values, scales } => Storage::Int8(Panels::new(&values, &scales)),
            Values::Int4(packed) => Storage::Int8(Panels::new(&packed.bytes(), &packed.scales)),
        };
        Self { outputs: shape[0], inputs: shape[1], is_precise: false, values: Arc::new(values) }
    }

    /// Has the CPU keep 14 bits of the activations in place of 7, at twice the cost.
    pub fn precise(self) -> Self {
        Self { is_precise: true, ..self }
    }

    pub fn outputs(&self) -> usize {
        self.outputs
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// A matrix of only these rows: `[ids, inputs]`.
    pub fn select(&self, ids: &[u32]) -> Self {
        let values = match &*self.values {
            Storage::F32(_) => Storage::F32(self.rows(ids)),
            Storage::Int8(panels) => Storage::Int8(panels.select(ids)),
        };
        Self { outputs: ids.len(), values: Arc::new(values), ..*self }
    }

    pub(super) fn write_row(&self, id: u32, out: &mut [f32], epilogue: Epilogue) {
        match &*self.values {
            Storage::F32(values) => epilogue.apply(out, &values[id as usize * self.inputs..][..self.inputs]),
            Storage::Int8(panels) => panels.write_row(id as usize, out, epilogue),
        }
    }

    /// The rows named by `ids`, as an embedding table gives them: `[ids, inputs]`.
    pub fn rows(&self, ids: &[u32]) -> Vec<f32> {
        let mut rows = vec![0.0; ids.len() * self.inputs];
        rows.chunks_mut(self.inputs).zip(ids).for_each(|(row, &id)| self.write_row(id, row, Epilogue::Store));
        rows
    }

    /// `[rows, inputs]` to `[rows, outputs]`.
    pub fn apply(&self, x: &[f32]) -> Vec<f32> {
        let mut out = vec![0.0; x.len() / self.inputs * self.outputs];
        self.apply_into(x, &mut out, Epilogue::Store, &mut Rounded::default());
        out
    }

    /// As [`Self::apply`], but `epilogue` writes into `out`. `rounded` is a reusable buffer for the quantized `x`.
    pub(super) fn apply_into(&self, x: &[f32], out: &mut [f32], epilogue: Epilogue, rounded: &mut Rounded) {
        match &*self.values {
            Storage::F32(values) => {
                for (row, out) in x.chunks(self.inputs).zip(out.chunks_mut(self.outputs)) {
                    for (weights, out) in values.chunks(self.inputs).zip(out.chunks_mut(1)) {
                        epilogue.apply(out, &[dot(row, weights)]);
                    }
                }
            }
            Storage::Int8(panels) => {
                kernels::product(panels, x, self.inputs, out, epilogue, rounded);
                if self.is_precise && epilogue != Epilogue::Relu {
                    kernels::refine(panels, x, self.inputs, out, rounded);
                }
            }
        }
    }
}
