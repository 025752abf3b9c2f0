//! Operations on rows of floats.

use wide::f32x8;

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_tail), (b, b_tail)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let lanes = a.iter().zip(b).fold(f32x8::ZERO, |sum, (&a, &b)| sum + f32x8::from(a) * f32x8::from(b));
    lanes.to_array().into_iter().chain(a_tail.iter().zip(b_tail).map(|(a, b)| a * b)).sum()
}

/// Adds `addend` to each of its length's rows of `rows`.
pub fn add(rows: &mut [f32], addend: &[f32]) {
    for row in rows.chunks_mut(addend.len()) {
        add_scaled(row, addend, 1.0);
    }
}

pub fn add_scaled(sum: &mut [f32], addend: &[f32], scale: f32) {
    sum.iter_mut().zip(addend).for_each(|(sum, addend)| *sum += scale * addend);
}

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-x))
}

fn max(row: &[f32]) -> f32 {
    row.iter().copied().fold(f32::NEG_INFINITY, f32::max)
}

pub fn softmax(row: &mut [f32]) {
    let max = max(row);
    row.iter_mut().for_each(|x| *x = libm::expf(*x - max));
    let sum: f32 = row.iter().sum();
    row.iter_mut().for_each(|x| *x /= sum);
}

pub fn log_softmax(row: &mut [f32]) {
    let max = max(row);
    let log_sum = max + libm::logf(row.iter().map(|x| libm::expf(x - max)).sum());
    row.iter_mut().for_each(|x| *x -= log_sum);
}

/// Added under the root of an RMS norm.
pub const RMS_EPSILON: f32 = 1e-6;

/// Scales each row to a root mean square of 1, and then by `gain`.
pub fn rms_norm(rows: &[f32], gain: &[f32]) -> Vec<f32> {
    let mut out = Vec::with_capacity(rows.len());
    for row in rows.chunks(gain.len()) {
        let scale = 1.0 / (dot(row, row) / row.len() as f32 + RMS_EPSILON).sqrt();
        out.extend(row.iter().zip(gain).map(|(x, gain)| x * scale * gain));
    }
    out
}
