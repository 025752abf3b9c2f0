//! What cells hold in place of a value: marks for yes and no, and for a value that is missing.

use std::sync::LazyLock;

use super::date::Date;
use crate::english::{as_flag, data_lines};

/// These can also be meant: a band called None, a fate that is unknown.
const WORDS_FOR_MISSING: [&str; 14] = [
    "*",
    "**",
    "***",
    "(D)",
    "(X)",
    "none",
    "nil",
    "unknown",
    "missing",
    "tbd",
    "tba",
    "no data",
    "not available",
    "not applicable",
];

/// What a cell of a yes/no column means.
pub fn flag_of(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "1" | "1.0" | "y" | "t" | "✓" | "✔" => Some(true),
        "0" | "0.0" | "n" | "f" | "✗" | "✘" => Some(false),
        other => as_flag(other),
    }
}

pub fn is_missing_marker(cell: &str) -> bool {
    static MARKERS: LazyLock<crate::hash::HashMap<&str, &str>> = LazyLock::new(|| {
        data_lines(include_str!("data/missing_markers.txt")).map(|line| (line.trim(), "")).collect()
    });
    MARKERS.contains_key(cell)
        || cell.starts_with(|c: char| c.is_ascii_digit()) && cell.len() >= 8 && Date::is_placeholder(cell)
}

pub fn is_word_for_missing(cell: &str) -> bool {
    WORDS_FOR_MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether it is what a measuring instrument writes for no reading.
pub fn is_sentinel(cell: &str) -> bool {
    ["-999", "-9999", "-999.0", "-9999.0", "-99999"].contains(&cell)
}
