//! Tensor operations that know no architecture.
//!
//! On the CPU they give the same bits on every processor and in the browser: integer sums are
//! exact, float sums have a fixed order, and `exp` and its kin are not the platform's.

pub mod conformance;
mod cpu;
mod matrix;
mod program;
#[cfg(feature = "webgpu")]
pub mod webgpu;

pub use cpu::Cpu;
#[cfg(target_arch = "wasm32")]
pub use kernels::allow_relaxed_simd;
pub use kernels::{
    Attend, Epilogue, Floats, RMS_EPSILON, add, add_scaled, dot, exp, kernel_name, log_softmax, rms_norm,
    sigmoid, softmax,
};
pub use matrix::Matrix;
pub use program::{Backend, BackendError, Op, Program, Running};
