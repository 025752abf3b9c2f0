//! Matrix products of values rounded to 12 bits, for training steps on x86-64.
//!
//! AVX2 multiplies twice as many 16-bit integers a cycle as it does floats. Each block of values
//! has its own scale, so the error is below bfloat16's, in which such models are usually trained.

use std::arch::x86_64::{
    __m256i, __m512i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256,
    _mm512_dpwssd_epi32, _mm512_set1_epi32, _mm512_setzero_si512,
};

use std::mem::transmute;

use bytemuck::cast;
use rayon::prelude::*;

use super::matrix_view::MatrixView;

/// Rows or columns in a panel.
const PANEL: usize = 16;
/// Values that share a scale. This many products of two `LIMIT`s fit an `i32`.
const BLOCK: usize = 256;
const LIMIT: f32 = 2047.0;

/// For each row of a panel, two neighbouring values.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Pairs([i32; PANEL]);

/// A matrix in panels of rows, padded with zeros.
struct Packed {
    /// `[panels, pairs in a row]`
    pairs: Vec<Pairs>,
    /// `[panels, blocks in a row]`
    scales: Vec<[f32; PANEL]>,
    row_pairs: usize,
    row_blocks: usize,
}

/// Compared as bits, so that a NaN wins and reaches the loss.
#[inline(always)]
fn magnitude(value: f32) -> u32 {
    value.to_bits() & 0x7fff_ffff
}

#[inline(always)]
fn scale(largest: u32) -> f32 {
    f32::from_bits(largest.max(1e-20_f32.to_bits())) / LIMIT
}

#[inline(always)]
fn pair(first: f32, second: f32) -> i32 {
    // Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
    let round = |value: f32| (value + 12_582_912.0).to_bits();
    (round(first) & 0xffff | round(second) << 16) as i32
}

impl Packed {
    #[target_feature(enable = "avx2")]
    fn new(view: MatrixView) -> Self {
        let [rows, columns] = view.shape;
        let (panels, row_pairs, row_blocks) =
            (rows.div_ceil(PANEL), columns.div_ceil(2), columns.div_ceil(BLOCK));
        let mut packed = Self {
            pairs: vec![Pairs::default(); panels * row_pairs],
            scales: vec![[0.0; PANEL]; panels * row_blocks],
            row_pairs,
            row_blocks,
        };
        if view.strides[1] == 1 {
            packed.fill_by_rows(view);
        } else {
            packed.fill_by_columns(view);
        }
        packed
    }

    #[target_feature(enable = "avx2")]
    fn fill_by_rows(&mut self, MatrixView { values, shape: [rows, columns], strides }: MatrixView) {
        let mut rounded = [0; BLOCK / 2];
        for row in 0..rows {
            let (panel, lane) = (row / PANEL, row % PANEL);
            for (index, block) in values[row * strides[0]..][..columns].chunks(BLOCK).enumerate() {
                let scale = scale(block.iter().fold(0, |largest, &value| magnitude(value).max(largest)));
                self.scales[panel * self.row_blocks + index][lane] = scale;
                let (factor, (whole, odd)) = (1.0 / scale, block.as_chunks::<2>());
                for (rounded, [first, second]) in rounded.iter_mut().zip(whole) {
                    *rounded = pair(first * factor, second * factor);
                }
                if let [last] = odd {
                    rounded[whole.len()] = pair(last * factor, 0.0);
                }
                let pairs = &mut self.pairs[panel * self.row_pairs + index * BLOCK / 2..];
                for (pairs, &rounded) in pairs.iter_mut().zip(&rounded[..block.len().div_ceil(2)]) {
                    pairs.0[lane] = rounded;
                }
            }
        }
    }

    /// For a transposed view, whose columns are contiguous.
    #[target_feature(enable = "avx2")]
    fn fill_by_columns(&mut self, MatrixView { values, shape: [rows, columns], strides }: MatrixView) {
        let zeros = vec![0.0; rows];
        let column =
            |index: usize| if index < columns { &values[index * strides[1]..][..rows] } else { &zeros };
        let mut rounded = vec![0; rows.next_multiple_of(PANEL)];
        for index in 0..self.row_blocks {
            let block = index * BLOCK..columns.min((index + 1) * BLOCK);
            let mut largest = vec![0; rows];
            for values in block.clone().map(column) {
                for (largest, &value) in largest.iter_mut().zip(values) {
                    *largest = magnitude(value).max(*largest);
                }
            }
            for (row, &largest) in largest.iter().enumerate() {
                self.scales[row / PANEL * self.row_blocks + index][row % PANEL] = scale(largest);
            }
            let factors: Vec<f32> = largest.iter().map(|&largest| 1.0 / scale(largest)).collect();
            for at in block.step_by(2) {
                let values = column(at).iter().zip(column(at + 1)).zip(&factors);
                for (rounded, ((first, second), factor)) in rounded.iter_mut().zip(values) {
                    *rounded = pair(first * factor, second * factor);
                }
                for (panel, &pairs) in rounded.as_chunks().0.iter().enumerate() {
                    self.pairs[panel * self.row_pairs + at / 2] = Pairs(pairs);
                }
            }
        }
    }

    fn blocks(&self, panel: usize) -> impl Iterator<Item = (&[Pairs], &[f32; PANEL])> {
        let pairs = self.pairs[panel * self.row_pairs..][..self.row_pairs].chunks(BLOCK / 2);
        pairs.zip(&self.scales[panel * self.row_blocks..])
    }
}

/// Four rows of `a`, from `4 * quarter`, against all of `b`. Inlined, its sums would leave the registers.
#[target_feature(enable = "avx2")]
#[inline(never)]
fn dot_products(a: &[Pairs], quarter: usize, b: &[Pairs]) -> [[i32; PANEL]; 4] {
    let mut sums = [[_mm256_setzero_si256(); 2]; 4];
    for (a, b) in a.iter().zip(b) {
        let b: [__m256i; 2] = cast(b.0);
        for (sums, &a) in sums.iter_mut().zip(&a.0.as_chunks::<4>().0[quarter % 4]) {
            for (sum, b) in sums.iter_mut().zip(b) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(a), b));
            }
        }
    }
    cast(sums)
}

/// All of `a` against all of `b`, where one instruction multiplies and adds a panel's pairs.
#[target_feature(enable = "avx512f,avx512vnni")]
#[inline(never)]
fn wide_dot_products(a: &[Pairs], b: &[Pairs]) -> [[i32; PANEL]; PANEL] {
    let mut sums = [_mm512_setzero_si512(); PANEL];
    for (a, b) in a.iter().zip(b) {
        // SAFETY: both types are 64 bytes of integers.
        let b = unsafe { transmute::<[i32; PANEL], __m512i>(b.0) };
        for (sum, &a) in sums.iter_mut().zip(&a.0) {
            *sum = _mm512_dpwssd_epi32(*sum, b, _mm512_set1_epi32(a));
        }
    }
    // SAFETY: as above.
    unsafe { transmute(sums) }
}

/// The rows of the product that one panel of `a` gives.
#[target_feature(enable = "avx2")]
fn write_rows(out: &mut [f32], columns: usize, a: &Packed, panel: usize, b: &Packed) {
    let quarters = (out.len() / columns).div_ceil(4);
    let is_wide = is_x86_feature_detected!("avx512vnni");
    for other in 0..columns.div_ceil(PANEL) {
        let mut tile = [[0.0; PANEL]; PANEL];
        for ((a, a_scales), (b, b_scales)) in a.blocks(panel).zip(b.blocks(other)) {
            let mut add = |first: usize, rows: &[[i32; PANEL]]| {
                for (row, sums) in (first..).zip(rows) {
                    for lane in 0..PANEL {
                        tile[row][lane] += sums[lane] as f32 * a_scales[row] * b_scales[lane];
                    }
                }
            };
            if is_wide {
                // SAFETY: the processor has these instructions.
                add(0, &unsafe { wide_dot_products(a, b) });
            } else {
                (0..quarters).for_each(|quarter| add(4 * quarter, &dot_products(a, quarter, b)));
            }
        }
        for (out, row) in out.chunks_mut(columns).zip(tile) {
            let out = &mut out[other * PANEL..];
            match out.first_chunk_mut() {
                Some(out) => *out = row,
                None => out.copy_from_slice(&row[..out.len()]),
            }
        }
    }
}

/// `None` where the processor lacks AVX2, or the matrices are too small to repay their packing.
pub fn matmul(a: MatrixView, b: MatrixView, is_parallel: bool) -> Option<Vec<f32>> {
    let ([rows, inner], columns) = (a.shape, b.shape[1]);
    assert_eq!(inner, b.shape[0], "the matrices do not fit");
    if !is_x86_feature_detected!("avx2") || rows.min(inner).min(columns) < 4 * PANEL {
        return None;
    }
    // SAFETY: the processor has AVX2.
    let (a, b) = unsafe { (Packed::new(a), Packed::new(b.t())) };
    // SAFETY: as above.
    let write = |(panel, out): (usize, &mut [f32])| unsafe { write_rows(out, columns, &a, panel, &b) };
    let mut out = vec![0.0; rows * columns];
    if is_parallel {
        out.par_chunks_mut(PANEL * columns).enumerate().for_each(write);
    } else {
        out.chunks_mut(PANEL * columns).enumerate().for_each(write);
    }
    Some(out)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn is_close_to_the_exact_product_in_every_layout() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let (rows, inner, columns) = (67, 2 * BLOCK + 3, 83);
        let mut values = |count| (0..count).map(|_| rng.random_range(-1.0..1.0)).collect::<Vec<f32>>();
        let (a, b) = (values(rows * inner), values(inner * columns));
        let at =
            |view: MatrixView, row, column| view.values[row * view.strides[0] + column * view.strides[1]];
        for a in [MatrixView::new(&a, inner), MatrixView::new(&a, rows).t()] {
            for (b, is_parallel) in
                [(MatrixView::new(&b, columns), false), (MatrixView::new(&b, inner).t(), true)]
            {
                for (index, found) in matmul(a, b, is_parallel).unwrap().into_iter().enumerate() {
                    let exact: f32 =
                        (0..inner).map(|k| at(a, index / columns, k) * at(b, k, index % columns)).sum();
                    assert!((found - exact).abs() < 0.015, "{index}: {found} against {exact}");
                }
            }
        }
    }

    #[test]
    fn the_largest_sums_fit_and_a_nan_is_not_lost() {
        let mut values = vec![-3.0; 64 * 2 * BLOCK];
        values[0] = f32::NAN;
        let view = MatrixView::new(&values, 2 * BLOCK);
        let out = matmul(view, view.t(), false).unwrap();
        assert!(out[1].is_nan());
        assert!((out[65] - 18.0 * BLOCK as f32).abs() < 0.01);
    }
}
