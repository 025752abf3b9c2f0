//! The trained models that a run starts from: where they are found, how they load, and how they are cut down.

pub mod hub;
pub(crate) mod pruning;
pub mod start;
pub mod t5;
