//! Named tensors, their quantization, and their safetensors shards.

use std::collections::BTreeMap;

use bytemuck::{cast_slice, pod_collect_to_vec};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use super::{
    BundleError, Precision,
    four_bit::{FourBit, GROUP},
};

/// Every static host accepts files of 16 MiB. The rest is room for the header.
const SHARD_BYTES: usize = (16 << 20) - (64 << 10);
pub(super) const SHARD_SUFFIX: &str = ".safetensors";
const SCALE_SUFFIX: &str = ".scale";
const RANGE_SUFFIX: &str = ".range";

#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    F32(Vec<f32>),
    /// Each row's weights are its `values` times its scale.
    Int8 {
        values: Vec<i8>,
        scales: Vec<f32>,
    },
    /// A model unpacks one matrix at a time, so that it never holds them all twice.
    Int4(FourBit),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Tensor {
    pub shape: Vec<usize>,
    pub values: Values,
}

impl Tensor {
    pub fn to_f32(&self) -> Vec<f32> {
        let scaled = |values: &[i8], scales: &[f32]| {
            let rows = values.chunks(self.shape[1]).zip(scales);
            rows.flat_map(|(row, scale)| row.iter().map(move |&value| f32::from(value) * scale)).collect()
        };
        match &self.values {
            Values::F32(values) => values.clone(),
            Values::Int8 { values, scales } => scaled(values, scales),
            Values::Int4(packed) => scaled(&packed.bytes(), &packed.scales),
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

    /// The values that a bundle of this precision would give back.
    pub fn rounded(&self, precision: Precision) -> Vec<f32> {
        self.stored(precision).to_f32()
    }

    /// A matrix whose rows are not whole pairs of groups stays in bytes.
    fn stored(&self, precision: Precision) -> Self {
        match (precision, &self.shape[..], &self.values) {
            (Precision::Int4, &[_, columns], Values::F32(weights)) if columns.is_multiple_of(2 * GROUP) => {
                Self { shape: self.shape.clone(), values: Values::Int4(FourBit::new(weights, columns)) }
            }
            (Precision::F32, ..) => self.clone(),
            _ => self.quantized(),
        }
    }

    fn from_shard(shard: &SafeTensors, name: &str, view: &TensorView) -> Result<Self, String> {
        let floats = |view: &TensorView| {
            let values: Vec<f32> = pod_collect_to_vec(view.data());
            let is_finite = values.iter().all(|value| value.is_finite());
            is_finite.then_some(values).ok_or_else(|| format!("{name} holds a number that is not finite"))
        };
        let beside = |suffix: &str, dtype: Dtype, shape: &[usize]| {
            let found = shard.tensor(&format!("{name}{suffix}")).ok();
            let found = found.filter(|found| found.dtype() == dtype && found.shape() == shape);
            found.ok_or_else(|| format!("{name} lacks a {name}{suffix} of shape {shape:?}"))
        };
        let scales = |rows: usize| floats(&beside(SCALE_SUFFIX, Dtype::F32, &[rows])?);
        let values = match (view.dtype(), view.shape()) {
            (Dtype::F32, _) => Values::F32(floats(view)?),
            (Dtype::I8, &[rows, columns]) if columns > 0 => {
                Values::Int8 { values: pod_collect_to_vec(view.data()), scales: scales(rows)? }
            }
            (Dtype::U8, &[rows, pairs]) if pairs > 0 && pairs.is_multiple_of(GROUP) => {
                let ranges = beside(RANGE_SUFFIX, Dtype::U8, &[rows, pairs / GROUP])?.data().to_vec();
                let packed = FourBit { codes: view.data().to_vec(), ranges, scales: scales(rows)? };
                return Ok(Self { shape: vec![rows, 2 * pairs], values: Values::Int4(packed) });
            }
            (dtype, shape) => {
                return Err(format!("{name} is {dtype:?} of shape {shape:?}, which Sayso does not read"));
            }
        };
        Ok(Self { shape: view.shape().to_vec(), values })
    }

    fn views(&self, name: &str) -> Vec<(String, TensorView<'_>)> {
        let view = |suffix: &str, dtype, shape: &[usize], bytes| {
            let view = TensorView::new(dtype, shape.to_vec(), bytes).expect("a tensor fills its shape");
            (format!("{name}{suffix}"), view)
        };
        let shape = &self.shape[..];
        match &self.values {
            Values::F32(values) => vec![view("", Dtype::F32, shape, cast_slice(values))],
            Values::Int8 { values, scales } => vec![
                view("", Dtype::I8, shape, cast_slice(values)),
                view(SCALE_SUFFIX, Dtype::F32, &shape[..1], cast_slice(scales)),
            ],
            Values::Int4(FourBit { codes, ranges, scales }) => vec![
                view("", Dtype::U8, &[shape[0], shape[1] / 2], codes),
                view(RANGE_SUFFIX, Dtype::U8, &[shape[0], shape[1] / (2 * GROUP)], ranges),
                view(SCALE_SUFFIX, Dtype::F32, &shape[..1], cast_slice(scales)),
            ],
        }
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
        let tensors: Vec<(&String, Tensor)> =
            self.0.iter().map(|(name, tensor)| (name, tensor.stored(precision))).collect();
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
            for (name, view) in shard
                .iter()
                .filter(|(name, _)| !name.ends_with(SCALE_SUFFIX) && !name.ends_with(RANGE_SUFFIX))
            {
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
    fn four_bit_weights_read_back_as_they_were_rounded() {
        let weights = Weights([("a".to_owned(), matrix(100, 512)), ("odd".to_owned(), matrix(3, 50))].into());
        let shards = weights.to_shards(Precision::Int4);
        assert!(shards["weights-0.safetensors"].len() < 100 * 512 * 11 / 20);
        for (name, tensor) in Weights::from_shards(&shards).unwrap().0 {
            assert_eq!(tensor.to_f32(), weights.0[&name].rounded(Precision::Int4));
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
