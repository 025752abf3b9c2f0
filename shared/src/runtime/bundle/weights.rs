//! Named tensors, their quantization, and their safetensors shards.

use std::collections::BTreeMap;

use bytemuck::{cast_slice, pod_collect_to_vec};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use super::{BundleError, Precision};

/// Every static host accepts files of 16 MiB. The rest is room for the header.
const SHARD_BYTES: usize = (16 << 20) - (64 << 10);
const SHARD_SUFFIX: &str = ".safetensors";
const SCALE_SUFFIX: &str = ".scale";

#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    F32(Vec<f32>),
    /// Each row's weights are its `values` times its scale.
    Int8 {
        values: Vec<i8>,
        scales: Vec<f32>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Tensor {
    pub shape: Vec<usize>,
    pub values: Values,
}

impl Tensor {
    pub fn to_f32(&self) -> Vec<f32> {
        match &self.values {
            Values::F32(values) => values.clone(),
            Values::Int8 { values, scales } => (values.chunks(self.shape[1]).zip(scales))
                .flat_map(|(row, scale)| row.iter().map(move |&value| f32::from(value) * scale))
                .collect(),
        }
    }

    /// A matrix rounded to signed bytes. Vectors are small, and stay as they are.
    pub fn quantized(&self) -> Self {
        let (&[_, columns], Values::F32(weights)) = (&self.shape[..], &self.values) else {
            return self.clone();
        };
        let mut values = Vec::with_capacity(weights.len());
        let mut scales = Vec::new();
        for row in weights.chunks(columns) {
            let scale = row.iter().fold(f32::MIN_POSITIVE, |max, weight| max.max(weight.abs() / 127.0));
            values.extend(row.iter().map(|weight| (weight / scale).round() as i8));
            scales.push(scale);
        }
        Self { shape: self.shape.clone(), values: Values::Int8 { values, scales } }
    }

    fn views(&self, name: &str) -> Vec<(String, TensorView<'_>)> {
        let view = |dtype, shape: &[usize], bytes| {
            TensorView::new(dtype, shape.to_vec(), bytes).expect("a tensor fills its shape")
        };
        match &self.values {
            Values::F32(values) => vec![(name.to_owned(), view(Dtype::F32, &self.shape, cast_slice(values)))],
            Values::Int8 { values, scales } => vec![
                (name.to_owned(), view(Dtype::I8, &self.shape, cast_slice(values))),
                (format!("{name}{SCALE_SUFFIX}"), view(Dtype::F32, &self.shape[..1], cast_slice(scales))),
            ],
        }
    }

    fn from_shard(shard: &SafeTensors, name: &str, view: &TensorView) -> Result<Self, String> {
        let floats = |view: &TensorView| {
            let values: Vec<f32> = pod_collect_to_vec(view.data());
            let is_finite = values.iter().all(|value| value.is_finite());
            is_finite.then_some(values).ok_or_else(|| format!("{name} holds a number that is not finite"))
        };
        let values = match (view.dtype(), view.shape()) {
            (Dtype::F32, _) => Values::F32(floats(view)?),
            (Dtype::I8, &[rows, columns]) if columns > 0 => {
                match shard.tensor(&format!("{name}{SCALE_SUFFIX}")) {
                    Ok(scales) if scales.dtype() == Dtype::F32 && scales.shape() == [rows] => {
                        Values::Int8 { values: pod_collect_to_vec(view.data()), scales: floats(&scales)? }
                    }
                    _ => return Err(format!("{name} does not have one scale a row")),
                }
            }
            (dtype, shape) => {
                return Err(format!("{name} is {dtype:?} of shape {shape:?}, which Sayso does not read"));
            }
        };
        Ok(Self { shape: view.shape().to_vec(), values })
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Weights(pub BTreeMap<String, Tensor>);

impl Weights {
    /// Removes the tensor called `name`, which must have this shape.
    pub fn take(&mut self, name: &str, shape: &[usize]) -> Result<Tensor, BundleError> {
        match self.0.remove(name) {
            Some(tensor) if tensor.shape == shape && !shape.contains(&0) => Ok(tensor),
            Some(tensor) => Err(BundleError::Inconsistent(format!(
                "{name} has shape {:?} where {shape:?} is needed",
                tensor.shape
            ))),
            None => Err(BundleError::Inconsistent(format!("the weights lack {name}"))),
        }
    }

    /// Checks that a model took every tensor, and so is the model that was trained.
    pub fn finish(self) -> Result<(), BundleError> {
        match self.0.keys().next() {
            Some(name) => Err(BundleError::Inconsistent(format!("the architecture has no use for {name}"))),
            None => Ok(()),
        }
    }

    pub(super) fn to_shards(&self, precision: Precision) -> BTreeMap<String, Vec<u8>> {
        let store =
            |tensor: &Tensor| if precision == Precision::Int8 { tensor.quantized() } else { tensor.clone() };
        let tensors: Vec<(&String, Tensor)> =
            self.0.iter().map(|(name, tensor)| (name, store(tensor))).collect();
        let mut shards: Vec<(usize, Vec<(String, TensorView)>)> = Vec::new();
        for (name, tensor) in &tensors {
            let views = tensor.views(name);
            let bytes: usize = views.iter().map(|(_, view)| view.data().len()).sum();
            match shards.last_mut() {
                Some((total, shard)) if *total + bytes <= SHARD_BYTES => {
                    *total += bytes;
                    shard.extend(views);
                }
                _ => shards.push((bytes, views)),
            }
        }
        let file = |(index, (_, views))| {
            (
                format!("weights-{index}{SHARD_SUFFIX}"),
                safetensors::serialize(views, None).expect("the views are valid"),
            )
        };
        shards.into_iter().enumerate().map(file).collect()
    }

    pub(super) fn from_shards(files: &BTreeMap<String, Vec<u8>>) -> Result<Self, BundleError> {
        let mut weights = Self::default();
        for (file, bytes) in files.iter().filter(|(file, _)| file.ends_with(SHARD_SUFFIX)) {
            let shard = SafeTensors::deserialize(bytes).map_err(|cause| BundleError::damaged(file, cause))?;
            for (name, view) in shard.iter().filter(|(name, _)| !name.ends_with(SCALE_SUFFIX)) {
                let tensor = Tensor::from_shard(&shard, name, &view)
                    .map_err(|cause| BundleError::damaged(file, cause))?;
                weights.0.insert(name.to_owned(), tensor);
            }
        }
        Ok(weights)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matrix(rows: usize, columns: usize) -> Tensor {
        let values =
            (0..rows * columns).map(|index| (index as f32).sin() * (index / columns) as f32).collect();
        Tensor { shape: vec![rows, columns], values: Values::F32(values) }
    }

    #[test]
    fn quantization_errs_by_at_most_half_a_step_of_each_row() {
        let exact = matrix(4, 50);
        let rounded = exact.quantized();
        assert!(matches!(rounded.values, Values::Int8 { .. }));
        for (index, (a, b)) in exact.to_f32().iter().zip(rounded.to_f32()).enumerate() {
            assert!((a - b).abs() <= (index / 50) as f32 / 254.0 + 1e-6);
        }
    }

    #[test]
    fn large_weights_are_sharded_and_read_back() {
        let weights = Weights(["a", "b", "c"].map(|name| (name.to_owned(), matrix(1500, 1000))).into());
        let shards = weights.to_shards(Precision::F32);
        assert_eq!(shards.len(), 2);
        assert!(shards.values().all(|bytes| bytes.len() <= 16 << 20));
        assert!(Weights::from_shards(&shards).unwrap() == weights);
    }
}
