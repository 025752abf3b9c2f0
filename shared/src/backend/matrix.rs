//! A weight matrix and its product with rows of activations.

use wide::{i16x8, i32x4};

use super::dot;
use crate::bundle::{BundleError, Tensor, Values, Weights};

/// Input rows that share each load of the weights.
const TILE: usize = 4;

/// `[outputs, inputs]`, as PyTorch stores a linear layer.
pub struct Matrix {
    outputs: usize,
    inputs: usize,
    values: Values,
}

impl Matrix {
    pub fn take(
        weights: &mut Weights,
        name: &str,
        outputs: usize,
        inputs: usize,
    ) -> Result<Self, BundleError> {
        let Tensor { values, .. } = weights.take(name, &[outputs, inputs])?;
        Ok(Self { outputs, inputs, values })
    }

    /// The rows named by `ids`, as an embedding table gives them: `[ids, inputs]`.
    pub fn rows(&self, ids: &[u32]) -> Vec<f32> {
        let mut rows = Vec::with_capacity(ids.len() * self.inputs);
        for &id in ids {
            let row = id as usize * self.inputs..(id as usize + 1) * self.inputs;
            match &self.values {
                Values::F32(values) => rows.extend(&values[row]),
                Values::Int8 { values, scales } => {
                    rows.extend(values[row].iter().map(|&value| f32::from(value) * scales[id as usize]))
                }
            }
        }
        rows
    }

    /// `[rows, inputs]` to `[rows, outputs]`.
    pub fn apply(&self, x: &[f32]) -> Vec<f32> {
        match &self.values {
            Values::F32(values) => x
                .chunks(self.inputs)
                .flat_map(|row| values.chunks(self.inputs).map(|weights| dot(row, weights)))
                .collect(),
            Values::Int8 { values, scales } => self.apply_quantized(x, values, scales),
        }
    }

    fn apply_quantized(&self, x: &[f32], values: &[i8], scales: &[f32]) -> Vec<f32> {
        // Activations get 16 bits, which outliers need, or fewer where a row's sum could overflow.
        let limit = (i32::MAX as usize / (128 * self.inputs)).min(i16::MAX as usize) as f32;
        let rows: Vec<(Vec<i16>, f32)> = x.chunks(self.inputs).map(|row| quantize(row, limit)).collect();
        let mut out = vec![0.0; rows.len() * self.outputs];
        for (rows, out) in rows.chunks(TILE).zip(out.chunks_mut(TILE * self.outputs)) {
            match rows.len() {
                1 => self.apply_tile::<1>(rows, values, scales, out),
                2 => self.apply_tile::<2>(rows, values, scales, out),
                3 => self.apply_tile::<3>(rows, values, scales, out),
                _ => self.apply_tile::<TILE>(rows, values, scales, out),
            }
        }
        out
    }

    fn apply_tile<const N: usize>(
        &self,
        rows: &[(Vec<i16>, f32)],
        values: &[i8],
        scales: &[f32],
        out: &mut [f32],
    ) {
        let activations: [&[i16]; N] = std::array::from_fn(|row| &rows[row].0[..]);
        for (output, (weights, scale)) in values.chunks(self.inputs).zip(scales).enumerate() {
            for (row, sum) in integer_dots(weights, activations).into_iter().enumerate() {
                out[row * self.outputs + output] = sum as f32 * scale * rows[row].1;
            }
        }
    }
}

fn quantize(row: &[f32], limit: f32) -> (Vec<i16>, f32) {
    let scale = row.iter().fold(f32::MIN_POSITIVE, |max, x| max.max(x.abs() / limit));
    (row.iter().map(|x| (x / scale + 0.5f32.copysign(*x)) as i16).collect(), scale)
}

fn integer_dots<const N: usize>(weights: &[i8], rows: [&[i16]; N]) -> [i32; N] {
    let (blocks, tail) = weights.as_chunks::<16>();
    let sums = block_dots(blocks, rows.map(|row| &row.as_chunks::<16>().0[..blocks.len()]));
    std::array::from_fn(|row| {
        let tail = tail.iter().zip(&rows[row][16 * blocks.len()..]);
        sums[row] + tail.map(|(&weight, &x)| i32::from(weight) * i32::from(x)).sum::<i32>()
    })
}

fn block_dots<const N: usize>(blocks: &[[i8; 16]], rows: [&[[i16; 16]]; N]) -> [i32; N] {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { block_dots_avx2(blocks, rows) };
    }
    block_dots_portable(blocks, rows)
}

fn block_dots_portable<const N: usize>(blocks: &[[i8; 16]], rows: [&[[i16; 16]]; N]) -> [i32; N] {
    let mut sums = [i32x4::ZERO; N];
    for (index, &block) in blocks.iter().enumerate() {
        let [low, high]: [i16x8; 2] = bytemuck::cast(block.map(i16::from));
        for (sum, row) in sums.iter_mut().zip(rows) {
            let [x_low, x_high]: [i16x8; 2] = bytemuck::cast(row[index]);
            *sum += low.dot(x_low) + high.dot(x_high);
        }
    }
    sums.map(i32x4::reduce_add)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn block_dots_avx2<const N: usize>(blocks: &[[i8; 16]], rows: [&[[i16; 16]]; N]) -> [i32; N] {
    use std::arch::x86_64::{
        _mm256_add_epi32, _mm256_cvtepi8_epi16, _mm256_madd_epi16, _mm256_setzero_si256,
    };

    assert!(rows.iter().all(|row| row.len() == blocks.len()));
    let mut sums = [_mm256_setzero_si256(); N];
    for (index, &block) in blocks.iter().enumerate() {
        let weights = _mm256_cvtepi8_epi16(bytemuck::cast(block));
        for row in 0..N {
            sums[row] =
                _mm256_add_epi32(sums[row], _mm256_madd_epi16(weights, bytemuck::cast(rows[row][index])));
        }
    }
    let mut totals = [0; N];
    for row in 0..N {
        totals[row] = bytemuck::cast::<_, [i32; 8]>(sums[row]).iter().sum();
    }
    totals
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wave(count: usize, step: f32) -> Vec<f32> {
        (0..count).map(|index| (index as f32 * step).sin()).collect()
    }

    #[test]
    fn products_match_the_naive_sum() {
        for (rows, inputs, outputs) in [(1, 5, 3), (3, 16, 2), (6, 43, 7), (4, 2048, 2)] {
            let exact =
                Tensor { shape: vec![outputs, inputs], values: Values::F32(wave(outputs * inputs, 0.7)) };
            for tensor in [exact.quantized(), exact] {
                let (weights, x) = (tensor.to_f32(), wave(rows * inputs, 0.31));
                let matrix = Matrix { outputs, inputs, values: tensor.values };
                assert_eq!(matrix.rows(&[1]), weights[inputs..2 * inputs]);
                let product = matrix.apply(&x);
                assert_eq!(product.len(), rows * outputs);
                for (index, found) in product.iter().enumerate() {
                    let naive: f32 = (0..inputs)
                        .map(|k| x[index / outputs * inputs + k] * weights[index % outputs * inputs + k])
                        .sum();
                    assert!((found - naive).abs() < 5e-3, "{found} against {naive}");
                }
            }
        }
    }

    #[test]
    fn the_portable_kernel_gives_the_same_sums() {
        let blocks: [[i8; 16]; 3] =
            std::array::from_fn(|block| std::array::from_fn(|lane| (lane * 37 + block * 91) as i8));
        let row = blocks.map(|block| block.map(|weight| 900 - 7 * i16::from(weight)));
        assert_eq!(block_dots_portable(&blocks, [&row]), block_dots(&blocks, [&row]));
    }

    #[test]
    fn the_largest_sum_does_not_overflow() {
        let matrix = Matrix {
            outputs: 1,
            inputs: 2048,
            values: Values::Int8 { values: vec![-128; 2048], scales: vec![1.0] },
        };
        assert!((matrix.apply(&[-1.0; 2048])[0] - 262_144.0).abs() < 1.0);
    }
}
