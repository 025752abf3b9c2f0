//! The operations that training spends its time in.
//!
//! Each has two forms. The fused one runs on the CPU with its own backward pass. The composed one
//! is plain candle: it runs on CUDA, and is the reference that the tests hold the fused one to.

mod activation;
mod attention;
mod cross_entropy;
mod fuse;
mod kernels;
mod linear;
mod lstm;
mod orthogonal;
mod rms_norm;
#[cfg(target_arch = "x86_64")]
mod rounded;
mod segments;

pub use rms_norm::rms_norm;

pub use activation::{Activation, Dropout, activate, residual};
pub use attention::Attention;
pub use cross_entropy::cross_entropy;
pub use fuse::{read, update};
pub use kernels::{accumulate, dot, take_steps_with};
pub use linear::linear;
pub use lstm::{Direction, lstm};
pub use orthogonal::orthogonalize;
pub use segments::Segments;
