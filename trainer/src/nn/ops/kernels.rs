//! The arithmetic that fused operations share. The scalar functions have no branches or calls, so
//! loops over them vectorize.

use std::cell::Cell;

use gemm::Parallelism;
use multiversion::multiversion;
use shared::backend::exp;

thread_local! {
    /// On a thread that takes training steps, how many threads share each matrix product.
    static STEP_THREADS: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Marks this thread as one that takes training steps, whose large products may be rounded.
pub fn take_steps_with(threads: usize) {
    STEP_THREADS.set(Some(threads));
}

/// A matrix inside a slice.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) values: &'a [f32],
    pub(super) shape: [usize; 2],
    pub(super) strides: [usize; 2],
}

impl<'a> View<'a> {
    /// All of `values`, in rows of `columns`.
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        Self::strided(values, [values.len() / columns, columns], columns)
    }

    pub fn strided(values: &'a [f32], shape: [usize; 2], row_stride: usize) -> Self {
        assert!(fits(shape, row_stride, values.len()), "the view reaches past its slice");
        Self { values, shape, strides: [row_stride, 1] }
    }

    pub fn t(self) -> Self {
        Self {
            values: self.values,
            shape: [self.shape[1], self.shape[0]],
            strides: [self.strides[1], self.strides[0]],
        }
    }
}

fn fits([rows, columns]: [usize; 2], row_stride: usize, length: usize) -> bool {
    rows > 0 && (1..=row_stride).contains(&columns) && (rows - 1) * row_stride + columns <= length
}

pub fn product(a: View, b: View) -> Vec<f32> {
    #[cfg(target_arch = "x86_64")]
    if let Some(out) = STEP_THREADS.get().and_then(|threads| super::rounded::product(a, b, threads > 1)) {
        return out;
    }
    let length = a.shape[0] * b.shape[1];
    let mut out = Vec::with_capacity(length);
    // SAFETY: the rows are contiguous and fill the capacity, and each value is written before `set_len`.
    unsafe {
        write_product(out.as_mut_ptr(), b.shape[1], a, b);
        out.set_len(length);
    }
    out
}

/// Writes the product over the start of `out`, whose rows lie `row_stride` apart.
pub fn product_into(out: &mut [f32], row_stride: usize, a: View, b: View) {
    assert!(fits([a.shape[0], b.shape[1]], row_stride, out.len()), "the product reaches past its slice");
    // SAFETY: just checked.
    unsafe { write_product(out.as_mut_ptr(), row_stride, a, b) }
}

/// # Safety
/// `out` must have room for the product's rows, `row_stride` apart.
unsafe fn write_product(out: *mut f32, row_stride: usize, a: View, b: View) {
    let ([rows, inner], [b_rows, columns]) = (a.shape, b.shape);
    assert_eq!(inner, b_rows, "the matrices do not fit");
    let parallelism = match STEP_THREADS.get() {
        None | Some(1) => Parallelism::None,
        Some(threads) => Parallelism::Rayon(threads),
    };
    let ([a_row, a_column], [b_row, b_column]) =
        (a.strides.map(|s| s as isize), b.strides.map(|s| s as isize));
    let (a, b) = (a.values.as_ptr(), b.values.as_ptr());
    // SAFETY: each view was checked against its slice, and `out` is written but not read.
    unsafe {
        gemm::gemm(
            rows,
            columns,
            inner,
            out,
            1,
            row_stride as isize,
            false,
            a,
            a_column,
            a_row,
            b,
            b_column,
            b_row,
            0.0,
            1.0,
            false,
            false,
            false,
            parallelism,
        );
    }
}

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
