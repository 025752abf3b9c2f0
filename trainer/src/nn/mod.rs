//! The models as candle trains them. `shared::runtime::model` holds their inference twins.

mod batch;
mod lstm;
mod network;
pub mod ops;
mod parameters;
#[cfg(test)]
mod tests;
mod transformer;

pub use batch::{Batch, Example, Packed};
pub use lstm::Lstm;
pub use network::Network;
pub use parameters::{Init, Parameters};
pub use transformer::Transformer;
