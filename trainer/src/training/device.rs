//! Opens the device that a model trains on.

use anyhow::{Context, Result, anyhow};
use candle_core::Device;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum DeviceChoice {
    #[default]
    Auto,
    Cpu,
    Cuda,
}

impl DeviceChoice {
    pub fn open(self) -> Result<Device> {
        match self {
            Self::Auto => Ok(cuda().unwrap_or(Device::Cpu)),
            Self::Cpu => Ok(Device::Cpu),
            Self::Cuda => cuda(),
        }
    }
}

/// The first GPU, with one stream for all threads. `Device::new_cuda` would give each thread its
/// own, and a checkpoint could then read weights that a step is still writing.
pub fn cuda() -> Result<Device> {
    Device::new_cuda_with_stream(0)
        .map_err(|error| anyhow!("{}", error.to_string().lines().next().unwrap_or_default()))
        .context("cannot use CUDA")
}
