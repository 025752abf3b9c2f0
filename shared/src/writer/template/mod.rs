//! A table's text is chosen and checked once for each shape of row, and a row then only fills it.

mod fill;
mod fitting;
mod frame;
mod key;
mod shape;
mod traits;

pub use fill::{StandIns, Template, check_with_stand_ins};
pub use fitting::Fitting;
pub use frame::Frame;
pub use key::Key;
pub use shape::Shape;
