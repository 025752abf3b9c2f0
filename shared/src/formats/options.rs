//! What the user says of a file.

use crate::table::{knowledge::Knowledge, style::Style};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// Goes over what is detected in a table, and serves each request that has none.
    pub style: Option<Style>,
    /// Without it, a table is read by its headers and cells alone.
    pub knowledge: Option<Knowledge>,
    /// The column of example texts.
    pub text: Option<String>,
    /// Whether the caller needs example texts, so that any prose under a usual name is taken for them.
    pub wants_texts: bool,
    /// Of a workbook. The default is its first that has rows.
    pub sheet: Option<String>,
    /// Whether totals, hidden rows and notes come among the rows, for output that must lose none.
    pub keeps_asides: bool,
}
