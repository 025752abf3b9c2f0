//! Rows of cells under a header, from any kind of table.

use super::{
    error::FileError,
    header_words::HeaderWords,
    layout::{MAX_COLUMNS, unnamed_column},
};
use crate::{
    facts::{Slot, slot_key},
    order::Order,
    style::{DatePattern, number_of},
};

/// The header must be among this many first lines.
pub const SAMPLE_LINES: usize = 100;
pub const MR: &[&str] = &["mr", "meaningrepresentation"];

/// A row's line and its cells, with why they cannot be used.
pub struct Record {
    pub line: usize,
    pub cells: Vec<String>,
    pub fault: Option<String>,
}

pub struct Grid<'a> {
    pub header_line: usize,
    /// As it was written.
    pub header: Vec<String>,
    pub separator: char,
    /// The rows below the header.
    pub records: Box<dyn Iterator<Item = Result<Record, FileError>> + 'a>,
}

pub fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.trim().is_empty()).count()
}

pub fn column_of(header: &[String], names: &[&str]) -> Option<usize> {
    header.iter().position(|cell| names.contains(&slot_key(cell).as_str()))
}

/// Whether `row` has a value where `header` has no name.
pub fn outgrows(row: &[String], header: &[String]) -> bool {
    (0..row.len()).any(|column| {
        !row[column].trim().is_empty() && header.get(column).is_none_or(|name| name.trim().is_empty())
    })
}

/// A cell on one line.
pub fn cleaned(cell: &str) -> String {
    cell.split(['\n', '\r', '\t'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect::<Vec<&str>>()
        .join(" ")
}

fn is_figure(cell: &str) -> bool {
    number_of(cell.trim()).is_some() || DatePattern::is_figures(cell)
}

/// Whether a row is like those below it: it has figures where they do, or one of their values.
pub fn looks_like_data(row: &[String], below: &[Vec<String>]) -> bool {
    let is_year = |cell: &str| {
        cell.trim().len() == 4 && cell.trim().parse().is_ok_and(|year: u32| (1000..2200).contains(&year))
    };
    let is_alike = |(column, cell): (usize, &String)| {
        let under =
            || below.iter().filter_map(move |row| row.get(column)).filter(|cell| !cell.trim().is_empty());
        // A year may head a column of figures.
        let is_same_sort = |other: &String| is_figure(other) && is_year(other) >= is_year(cell);
        is_figure(cell) && under().next().is_some() && under().all(is_same_sort)
            || below
                .iter()
                .any(|other| other != row && !cell.trim().is_empty() && other.get(column) == Some(cell))
    };
    let has_usual_name = row.iter().any(|cell| {
        !is_figure(cell) && cell.len() < 30 && HeaderWords::new(cell).is_usual() && !cell.trim().contains(' ')
    });
    !has_usual_name && row.iter().enumerate().any(is_alike)
}

/// Whether a row names the columns below it: it has the subject's usual name, or words above figures.
fn looks_like_names(row: &[String], below: &[Vec<String>]) -> bool {
    let has_digit = |row: &[String]| row.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
    column_of(row, &["name", "subject"]).is_some()
        || below.len() > 1 && !has_digit(row) && below.iter().all(|row| has_digit(row))
}

/// The header's place among the first rows that are not empty.
pub fn find_header(rows: &[Vec<String>]) -> usize {
    // A title has one cell or, where it has the separator in it, far fewer than the rows.
    let mut counts: Vec<usize> = rows.iter().map(|row| filled(row)).collect();
    counts.order_by(Ord::cmp);
    let usual = counts.get(counts.len() / 2).copied().unwrap_or(0);
    let is_title = |index: usize| {
        let ([row, next], below) = (&rows[index..index + 2], &rows[index + 2..]) else { return false };
        let is_short = 2 * filled(row) <= usual && !looks_like_data(next, below);
        outgrows(next, row) && (is_short || looks_like_names(next, below))
    };
    // As pandas writes one column, beside an index that has no name.
    let has_names = |row: &[String]| filled(row) > 1 || row.len() == 2 && row[0].is_empty();
    let is_header = |&index: &usize| has_names(&rows[index]) && !(index + 1 < rows.len() && is_title(index));
    let known = rows.iter().position(|row| column_of(row, MR).is_some());
    known.or_else(|| (0..rows.len()).find(is_header)).unwrap_or(0)
}

/// Refuses a header that is none, or is too wide.
pub fn check_header(line: usize, header: &[String], below: &[Vec<String>]) -> Result<(), FileError> {
    if header.len() > MAX_COLUMNS {
        return Err(FileError::at(line, format!("it has more than {MAX_COLUMNS} columns")));
    }
    if looks_like_data(header, below) {
        return Err(FileError::at(
            line,
            "it looks like a row of values; put a header above it that names each column",
        ));
    }
    Ok(())
}

impl Grid<'_> {
    /// One for each cell of the header.
    pub fn names(&self) -> Vec<String> {
        let is_shouted = self.header.iter().all(|name| !name.contains(char::is_lowercase));
        let name = |(place, written): (usize, &String)| match cleaned(written) {
            name if slot_key(&name).is_empty() => unnamed_column(place),
            name if is_shouted => name.to_lowercase(),
            name => name,
        };
        self.header.iter().enumerate().map(name).collect()
    }
}

impl Record {
    /// Its cells that are not empty, by name.
    pub fn slots(&self, names: &[String]) -> Result<Vec<Slot>, String> {
        if let Some(cause) = &self.fault {
            return Err(cause.clone());
        }
        if filled(self.cells.get(names.len()..).unwrap_or_default()) > 0 {
            return Err(
                "it has more cells than the header; put quotes around a cell that holds the separator"
                    .to_owned(),
            );
        }
        let all = names.iter().zip(&self.cells).map(|(name, cell)| Slot::new(name, &cleaned(cell)));
        Ok(all.filter(|slot| !slot.value.is_empty()).collect())
    }
}
