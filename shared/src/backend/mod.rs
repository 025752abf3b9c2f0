//! Tensor operations that know no architecture.
//!
//! They give the same bits natively and in the browser: integer sums are exact, float sums have a
//! fixed order, and `exp` and its kin come from `libm`, not from the platform.

mod matrix;
mod vector;

pub use matrix::Matrix;
pub use vector::{RMS_EPSILON, add, add_scaled, dot, log_softmax, rms_norm, sigmoid, softmax};
