//! What one column holds, in bounded memory.

use indexmap::IndexMap;

use crate::{english::data_lines, facts::MAX_VALUE_CHARS};

/// A column with more distinct values is judged by these first ones.
const MAX_DISTINCT: usize = 1000;
/// A column is of a kind if this share of its values are.
const MOST: f32 = 0.7;
/// These words can also be meant: a band called None, a fate that is unknown.
const WORDS_FOR_MISSING: [&str; 9] =
    ["none", "nil", "unknown", "missing", "tbd", "tba", "no data", "not available", "not applicable"];
/// Measuring instruments write these.
const SENTINELS: [&str; 5] = ["-999", "-9999", "-999.0", "-9999.0", "-99999"];

pub fn is_marker(cell: &str) -> bool {
    cell.len() <= 10
        && data_lines(include_str!("data/missing_markers.txt")).any(|marker| marker.trim() == cell)
}

fn may_be_missing(cell: &str) -> bool {
    is_marker(cell)
        || SENTINELS.contains(&cell)
        || WORDS_FOR_MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    /// Rows with a cell, missing or not.
    pub filled: usize,
    /// Whether some row has several cells for it.
    pub has_lists: bool,
    counts: IndexMap<String, usize>,
}

impl Tally {
    pub fn add(&mut self, cells: &[&str]) {
        self.filled += 1;
        self.has_lists |= cells.len() > 1;
        for cell in cells {
            let cell = &cell[..cell.floor_char_boundary(MAX_VALUE_CHARS)];
            if let Some(count) = self.counts.get_mut(cell) {
                *count += 1;
            } else if self.counts.len() < MAX_DISTINCT || may_be_missing(cell) {
                self.counts.insert(cell.to_owned(), 1);
            }
        }
    }

    /// Takes out the values that mark a missing one in this column.
    pub fn take_missing(&mut self) -> Vec<String> {
        let others = || self.values().filter(|value| !may_be_missing(value));
        let is_code = |value: &str| {
            (2..=4).contains(&value.len()) && value.bytes().all(|byte| byte.is_ascii_uppercase())
        };
        let is_meant = |marker: &str| match marker.to_lowercase().as_str() {
            // Namibia, or North America.
            "na" => {
                others().next().is_some()
                    && others().all(|value| is_code(value) && !["YES", "TRUE", "MALE"].contains(&value))
            }
            "-" => others().any(|value| value == "+"),
            "unknown" => others().any(|value| value.eq_ignore_ascii_case("known")),
            _ => {
                SENTINELS.contains(&marker)
                    && others().any(|value| value.starts_with('-') && value.len() >= marker.len())
            }
        };
        let missing: Vec<String> = self
            .values()
            .filter(|value| may_be_missing(value) && !is_meant(value))
            .map(str::to_owned)
            .collect();
        self.counts.retain(|value, _| !missing.contains(value));
        missing
    }

    /// The distinct ones, in order of arrival.
    pub fn values(&self) -> impl Iterator<Item = &str> + Clone {
        self.counts.keys().map(String::as_str)
    }

    fn total(&self) -> f32 {
        self.counts.values().sum::<usize>().max(1) as f32
    }

    pub fn share(&self, test: impl Fn(&str) -> bool) -> f32 {
        self.counts.iter().filter(|(value, _)| test(value)).map(|(_, count)| count).sum::<usize>() as f32
            / self.total()
    }

    pub fn is_mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.share(test) >= MOST
    }

    /// 1 where no value comes twice.
    pub fn distinctness(&self) -> f32 {
        self.counts.len() as f32 / self.total()
    }
}
