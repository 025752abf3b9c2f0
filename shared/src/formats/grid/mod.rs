//! Rows of cells under a header, from any kind of table: where the table lies, and its rows as requests.

mod asides;
mod cells;
mod header;
mod rows;
mod sparql;
mod triples;
mod turned;

pub use cells::{Grid, Record, cleaned, filled};
pub use header::{
    MR, SAMPLE_LINES, check_header, column_of, find_header, grouped, is_subheader, repeated_groups,
};
pub use rows::{rows, survey};
pub use sparql::grid_of_results;
pub use turned::turned;
