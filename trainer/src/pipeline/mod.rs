//! The stages that take a recipe to a bundle, in a run's folder.

mod architecture;
mod export;
mod prepare;
mod preview;
mod provenance;
mod train;

pub use export::{Destination, export};
pub use prepare::prepare;
pub use train::train;
