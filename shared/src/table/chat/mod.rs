//! Has the user's own chat model write a table's style. Sayso only makes the request and reads the answer.

mod additions;
mod prompt;

pub use additions::{Addition, additions};
pub use prompt::{SURVEYED_ROWS, prompt};
