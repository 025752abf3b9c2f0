//! The sum of all of a tensor's values.

use candle_core::{D, Result, Tensor};

/// Sums each row first. On a GPU, candle gives each sum one block of threads, so a single one would leave the rest idle.
pub fn total(tensor: &Tensor) -> Result<Tensor> {
    tensor.sum(D::Minus1)?.sum_all()
}
