//! A table's text is chosen and checked once for each shape of row, and a row then only fills it.

mod fill;
mod frame;
mod key;
mod shape;

pub use fill::{StandIns, Template, check_with_stand_ins};
pub use frame::Frame;
pub use key::Key;
pub use shape::Shape;
