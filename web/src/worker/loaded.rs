//! A model that is ready to generate.

use std::cell::Cell;

use shared::generate::{Generator, Memory, Templates};

pub struct LoadedModel {
    pub generator: Generator,
    /// Of the CPU and of the GPU, whose texts may differ.
    pub memories: [(Memory, Templates); 2],
    /// `None` until both have been timed.
    pub is_gpu_faster: Cell<Option<bool>>,
}
