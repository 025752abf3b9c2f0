//! Matrix products on the CPU.

use std::cell::Cell;

use gemm::Parallelism;

use super::matrix_view::{MatrixView, fits};

thread_local! {
    /// On a thread that takes training steps, how many threads share each matrix product.
    static STEP_THREADS: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Marks this thread as one that takes training steps, whose large products may be quantized.
pub fn mark_training_thread(threads: usize) {
    STEP_THREADS.set(Some(threads));
}

pub fn matmul(a: MatrixView, b: MatrixView) -> Vec<f32> {
    #[cfg(target_arch = "x86_64")]
    if let Some(out) =
        STEP_THREADS.get().and_then(|threads| super::quantized_matmul::matmul(a, b, threads > 1))
    {
        return out;
    }
    let length = a.shape[0] * b.shape[1];
    let mut out = Vec::with_capacity(length);
    // SAFETY: the rows are contiguous and fill the capacity, and each value is written before `set_len`.
    unsafe {
        write_matmul(out.as_mut_ptr(), b.shape[1], a, b);
        out.set_len(length);
    }
    out
}

/// Writes the product over the start of `out`, whose rows lie `row_stride` apart.
pub fn matmul_into(out: &mut [f32], row_stride: usize, a: MatrixView, b: MatrixView) {
    assert!(fits([a.shape[0], b.shape[1]], row_stride, out.len()), "the product reaches past its slice");
    // SAFETY: just checked.
    unsafe { write_matmul(out.as_mut_ptr(), row_stride, a, b) }
}

/// # Safety
/// `out` must have room for the product's rows, `row_stride` apart.
unsafe fn write_matmul(out: *mut f32, row_stride: usize, a: MatrixView, b: MatrixView) {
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
