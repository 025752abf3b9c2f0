//! From cells to typed facts. A table has one schema, which a style overrides; facts that come alone are
//! read by the same code, as a table of one row.

mod apply;
mod cells;
mod detection;
mod header;
mod schema;
mod settle;
pub mod style;
mod subject;
mod tally;

pub use apply::{StyleError, Styled};
pub use cells::said_graph;
pub use detection::Hint;
pub use header::Header;
pub use schema::{Column, MAX_COLUMNS, Role, Schema, SchemaError, Survey, unnamed_column};
