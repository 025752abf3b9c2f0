//! From cells to typed facts. A table has one schema, which a style overrides; facts that come alone are
//! read by the same code, as a table of one row.

mod apply;
mod cells;
pub mod chat;
mod columns;
mod compiled;
mod derivation;
mod detection;
mod distributions;
mod expression;
mod fact;
mod field_name;
mod figures;
mod header;
pub mod knowledge;
mod phrase;
mod resolve;
mod row;
mod schema;
mod settle;
mod statistics;
pub mod style;
mod subject;
mod tally;
mod wording;

pub use apply::{Applied, Styled};
pub use cells::said_graph;
pub use compiled::{CompiledStyle, Overrides};
pub use detection::Hint;
pub use distributions::Statistics;
pub use fact::{Chosen, Derived, StyleError};
pub use field_name::FieldName;
pub use header::{Header, MAX_COLUMNS, unnamed_column};
pub use schema::{Column, Role, Schema, SchemaError, Survey};
pub use statistics::KeptCells;
pub use wording::{seed_of, variant_of};
