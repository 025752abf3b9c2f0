//! The board of facts, its texts and their controls.

mod beside;
pub mod chip;
mod drag;
pub mod examples;
mod fields;
pub mod intake;
mod length;
mod live;
pub mod marks;
pub mod planners;
pub mod rows;
pub mod settings;
mod source;
mod state;
pub mod text;

pub use beside::Beside;
pub use live::{Live, LiveText, Shown, Side};
pub use source::{Owner, Source};
pub use state::{BoardState, Desk};
