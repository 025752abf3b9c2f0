//! The playground: a page that edits facts and a plan, and a worker that runs the models.
//!
//! The parts that need no browser also build natively, for their tests.

pub mod board;
#[cfg(target_arch = "wasm32")]
mod engine;
pub mod examples;
pub mod protocol;
#[cfg(target_arch = "wasm32")]
pub mod view;
#[cfg(target_arch = "wasm32")]
pub mod worker;
