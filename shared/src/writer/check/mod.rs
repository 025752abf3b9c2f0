//! Reads a finished sentence back, against its plan and its lattice.

mod read_back;
mod refusal;

pub use read_back::{Adherence, Departure, Fault};
pub use refusal::{Check, refusal};
