//! The operations that training spends its time in.
//!
//! Each has two forms. The fused one runs on the CPU with its own backward pass. The unfused one
//! is candle and candle-nn: it runs on CUDA, and is the reference that the tests hold the fused one to.
//! candle-nn's `softmax_last_dim`, `rms_norm` and `sdpa` have no backward pass, so they must not be used.

mod activation;
mod attention;
mod cross_entropy;
mod dropout;
mod fuse;
mod kernels;
mod linear;
mod lstm;
mod matmul;
mod matrix_view;
mod orthogonal;
#[cfg(target_arch = "x86_64")]
mod quantized_matmul;
mod rms_norm;
mod segments;
mod total;

pub use activation::{Activation, activate, residual};
pub use attention::Attention;
pub use cross_entropy::cross_entropy;
pub use dropout::Dropout;
pub use fuse::{read, update};
pub use kernels::{accumulate, dot};
pub use linear::linear;
pub use lstm::{Direction, lstm};
pub use matmul::mark_training_thread;
pub use orthogonal::orthogonalize;
pub use rms_norm::rms_norm;
pub use segments::Segments;
pub use total::total;
