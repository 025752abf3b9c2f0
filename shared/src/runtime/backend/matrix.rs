//! A weight matrix and its product with rows of activations.

use std::sync::{Arc, OnceLock};

use kernels::{Epilogue, Panels, Rounded, dot};

use crate::runtime::bundle::{BundleError, FourBit, GROUP, Tensor, Values, Weights};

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
    /// Unpacked whole only for a product.
    Int4(FourBit, OnceLock<Panels>),
}

fn unpack(packed: &FourBit) -> Panels {
    Panels::new(&packed.bytes(), &packed.scales)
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

    /// For an embedding, of which a masked search reads only a few rows. So 4-bit weights stay as they are.
    pub fn take_table(
        weights: &mut Weights,
        name: &str,
        outputs: usize,
        inputs: usize,
    ) -> Result<Self, BundleError> {
        Ok(match weights.take(name, &[outputs, inputs])? {
            Tensor { values: Values::Int4(packed), .. } => {
                let values = Arc::new(Storage::Int4(packed, OnceLock::new()));
                Self { outputs, inputs, is_precise: false, values }
            }
            tensor => Self::new(tensor),
        })
    }

    pub(super) fn new(Tensor { shape, values }: Tensor) -> Self {
        let values = match values {
            Values::F32(values) => Storage::F32(values),
            Values::Int8 { values, scales } => Storage::Int8(Panels::new(&values, &scales)),
            Values::Int4(packed) => Storage::Int8(unpack(&packed)),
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

    /// `None` if it is not quantized.
    pub(super) fn panels(&self) -> Option<&Panels> {
        match &*self.values {
            Storage::F32(_) => None,
            Storage::Int8(panels) => Some(panels),
            Storage::Int4(packed, whole) => Some(whole.get_or_init(|| unpack(packed))),
        }
    }

    /// A matrix of only these rows: `[ids, inputs]`.
    pub fn select(&self, ids: &[u32]) -> Self {
        let values = match &*self.values {
            Storage::F32(_) => Storage::F32(self.rows(ids)),
            Storage::Int8(panels) => Storage::Int8(panels.select(ids)),
            Storage::Int4(packed, _) => {
                let rows = || ids.iter().map(|&id| id as usize);
                let groups: Vec<[i8; GROUP]> = rows().flat_map(|row| packed.groups(row)).collect();
                let scales: Vec<f32> = rows().map(|row| packed.scales[row]).collect();
                Storage::Int8(Panels::with_inputs(self.inputs, groups.as_flattened(), &scales))
            }
        };
        Self { outputs: ids.len(), values: Arc::new(values), ..*self }
    }

    pub(super) fn write_row(&self, id: u32, out: &mut [f32], epilogue: Epilogue) {
        match &*self.values {
            Storage::F32(values) => epilogue.apply(out, &values[id as usize * self.inputs..][..self.inputs]),
            Storage::Int8(panels) => panels.write_row(id as usize, out, epilogue),
            Storage::Int4(packed, _) => {
                let scale = packed.scales[id as usize];
                for (out, group) in out.chunks_mut(GROUP).zip(packed.groups(id as usize)) {
                    epilogue.apply(out, &group.map(|weight| f32::from(weight) * scale));
                }
            }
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
            Storage::Int8(_) | Storage::Int4(..) => {
                let panels = self.panels().expect("the matrix is quantized");
                kernels::product(panels, x, self.inputs, out, epilogue, rounded);
                if self.is_precise && epilogue != Epilogue::Relu {
                    kernels::refine(panels, x, self.inputs, out, rounded);
                }
            }
        }
    }
}

#[test]
fn a_table_that_stays_packed_gives_the_very_numbers_of_an_unpacked_one() {
    let weights: Vec<f32> = (0..40 * 128).map(|index| (index as f32 * 1.3).sin()).collect();
    let tensor = Tensor { shape: vec![40, 128], values: Values::Int4(FourBit::new(&weights, 128)) };
    let table =
        Matrix::take_table(&mut Weights([("table".to_owned(), tensor.clone())].into()), "table", 40, 128);
    let (table, whole, x) = (table.unwrap(), Matrix::new(tensor), &weights[7..263]);
    for ids in [&[][..], &[39], &[0, 17, 18, 33]] {
        assert_eq!(table.rows(ids), whole.rows(ids));
        assert_eq!(table.select(ids).outputs(), ids.len());
    }
    assert_eq!(table.select(&[3, 20]).apply(x), whole.select(&[3, 20]).apply(x));
    assert!(matches!(&*table.values, Storage::Int4(_, unpacked) if unpacked.get().is_none()));
    assert_eq!(table.apply(x), whole.apply(x));
}
