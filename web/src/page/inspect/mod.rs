//! What a model read and where it looked, and the facts as a graph.

pub mod graph;
pub mod inside;
pub mod reads;
mod state;

pub use state::Inspection;
