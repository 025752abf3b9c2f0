//! Operations on rows of floats. Sums keep a fixed number of lanes, so any vector width gives the same bits.

use multiversion::multiversion;

use crate::{lanes::LANES, layout::ROUNDER};

#[inline(always)]
fn fold_lanes(mut lanes: [f32; LANES], combine: impl Fn(f32, f32) -> f32) -> f32 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = combine(lanes[lane], lanes[lane + half]);
        }
    }
    lanes[0]
}

#[inline(always)]
pub(super) fn reduce(values: &[f32], start: f32, combine: impl Fn(f32, f32) -> f32 + Copy) -> f32 {
    let (blocks, tail) = values.as_chunks::<LANES>();
    let mut lanes = [start; LANES];
    for block in blocks {
        for lane in 0..LANES {
            lanes[lane] = combine(lanes[lane], block[lane]);
        }
    }
    tail.iter().copied().fold(fold_lanes(lanes, combine), combine)
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_tail), (b, b_tail)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    a_tail.iter().zip(b_tail).fold(fold_lanes(lanes, |a, b| a + b), |sum, (a, b)| sum + a * b)
}

/// Adds `addend` to each of its length's rows of `rows`.
pub fn add(rows: &mut [f32], addend: &[f32]) {
    for row in rows.chunks_mut(addend.len()) {
        add_scaled(row, addend, 1.0);
    }
}

#[inline(always)]
pub fn add_scaled(sum: &mut [f32], addend: &[f32], scale: f32) {
    sum.iter_mut().zip(addend).for_each(|(sum, addend)| *sum += scale * addend);
}

/// eˣ to a few parts in ten million, as 2ⁿ times a polynomial of the remainder. Loops over it vectorize.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // The floor also keeps results clear of subnormal numbers, which are slow to multiply.
    let x = x.clamp(-60.0, 80.0);
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let r = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let polynomial = 1.0
        + r * (1.0
            + r * (1.0 / 2.0 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0))))));
    f32::from_bits(polynomial.to_bits().wrapping_add(shifted.to_bits() << 23))
}

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp((-x).min(30.0)))
}

pub fn softmax(row: &mut [f32]) {
    let max = reduce(row, f32::NEG_INFINITY, larger);
    row.iter_mut().for_each(|x| *x = exp(larger(*x - max, -40.0)));
    let share = 1.0 / reduce(row, 0.0, |a, b| a + b);
    row.iter_mut().for_each(|x| *x *= share);
}

#[multiversion(targets("x86_64+avx2"))]
pub fn log_softmax(row: &mut [f32]) {
    let max = reduce(row, f32::NEG_INFINITY, larger);
    let mut lanes = [0.0; LANES];
    let (blocks, tail) = row.as_chunks::<LANES>();
    for block in blocks {
        for lane in 0..LANES {
            lanes[lane] += exp(block[lane] - max);
        }
    }
    let sum = tail.iter().fold(fold_lanes(lanes, |a, b| a + b), |sum, x| sum + exp(x - max));
    let log_sum = max + libm::logf(sum);
    row.iter_mut().for_each(|x| *x -= log_sum);
}

/// Added under the root of an RMS norm.
pub const RMS_EPSILON: f32 = 1e-6;

/// Scales each row to a root mean square of 1, and then by `gain`.
#[multiversion(targets("x86_64+avx2"))]
pub fn rms_norm(rows: &[f32], gain: &[f32], out: &mut [f32]) {
    for (row, out) in rows.chunks(gain.len()).zip(out.chunks_mut(gain.len())) {
        let scale = 1.0 / (dot(row, row) / row.len() as f32 + RMS_EPSILON).sqrt();
        for ((out, x), gain) in out.iter_mut().zip(row).zip(gain) {
            *out = x * scale * gain;
        }
    }
}
