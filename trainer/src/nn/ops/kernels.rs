//! The arithmetic on rows that fused operations share. The scalar functions have no branches or calls, so
//! loops over them vectorize.

use multiversion::multiversion;
use shared::runtime::backend::exp;

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp((-x).min(30.0)))
}

#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    2.0 * sigmoid(2.0 * x) - 1.0
}

const LANES: usize = 16;

#[inline(always)]
fn reduce(values: &[f32], start: f32, combine: impl Fn(f32, f32) -> f32 + Copy) -> f32 {
    let (blocks, tail) = values.as_chunks::<LANES>();
    let lanes = blocks
        .iter()
        .fold([start; LANES], |lanes, block| std::array::from_fn(|lane| combine(lanes[lane], block[lane])));
    lanes.iter().chain(tail).copied().fold(start, combine)
}

#[inline(always)]
pub fn sum(values: &[f32]) -> f32 {
    reduce(values, 0.0, |a, b| a + b)
}

#[multiversion(targets("x86_64+avx2"))]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_tail), (b, b_tail)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum::<f32>() + a_tail.iter().zip(b_tail).map(|(a, b)| a * b).sum::<f32>()
}

/// Turns a row into probabilities, and gives the log of its summed exponentials.
#[multiversion(targets("x86_64+avx2"))]
pub fn softmax(row: &mut [f32]) -> f32 {
    let max = reduce(row, f32::NEG_INFINITY, |a, b| if a > b { a } else { b });
    for x in row.iter_mut() {
        *x = exp((*x - max).max(-30.0));
    }
    let total = sum(row);
    for x in row.iter_mut() {
        *x *= 1.0 / total;
    }
    max + total.ln()
}

/// Adds `addend` to `total`.
pub fn accumulate(total: &mut [f32], addend: &[f32]) {
    total.iter_mut().zip(addend).for_each(|(total, addend)| *total += addend);
}
