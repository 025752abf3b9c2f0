//! A file of rows with its style: the state, and the view that edits it.

mod cases;
mod chat;
mod column;
mod derived;
mod findings;
mod opening;
mod questions;
mod rows;
mod state;
mod suggestions;
pub mod view;
mod writing;

pub use opening::ReadStyle;
pub use state::{Opened, Table, TableState, Whose};
pub use writing::{RowTexts, Texts};
