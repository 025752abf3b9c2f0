//! What is known of a column before its cells are looked at, and after.

use crate::table::{style::ColumnStyle, tally::Tally};

/// What a file's format shows of a column.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Hint {
    /// A clearer one than its header.
    pub name: Option<String>,
    pub is_unsaid: bool,
    /// From a row of units.
    pub unit: Option<String>,
    /// The format in which a workbook shows all its numbers.
    pub number: Option<String>,
    /// Whether its numbers were stored as such, so that no locale spelled them.
    pub has_stored_numbers: bool,
    /// Whether its maker chose how many digits to show.
    pub has_formats: bool,
    /// Whether semicolons part the file's cells, as they do where decimals have commas.
    pub has_semicolons: bool,
    /// Whether each cell must stay one fact.
    pub has_no_lists: bool,
    /// Whether its cells are one input's, and not a whole file's.
    pub is_alone: bool,
}

pub struct Detected {
    pub style: ColumnStyle,
    /// Without the missing values.
    pub tally: Tally,
    /// Where its dates can be read in several ways, or lack their century.
    pub date_patterns: Vec<&'static str>,
    /// Whether its cells do not show if a comma or a point is their decimal mark.
    pub has_unsure_figures: bool,
    /// Whether its maker chose how many digits to show.
    pub has_formats: bool,
}
