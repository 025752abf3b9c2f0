//! A header, and rows of cells under it.

use std::borrow::Cow;

use crate::{
    facts::{Slot, slot_key},
    formats::error::FileError,
    table::{Hint, unnamed_column},
};

#[derive(Debug, Clone, Default)]
pub struct Record {
    pub line: usize,
    pub cells: Vec<String>,
    /// Why they cannot be used.
    pub fault: Option<String>,
    pub is_hidden: bool,
    /// By column, a workbook's numbers before their column's format, which a style may replace.
    pub stored: Vec<(usize, String)>,
    /// By column, what the user sees where that is more than the value: an error, or a footnote's mark.
    pub shown: Vec<(usize, String)>,
}

pub struct Grid<'a> {
    pub header_line: usize,
    /// As it was written.
    pub header: Vec<String>,
    pub separator: char,
    /// One for each cell of the header.
    pub hints: Vec<Hint>,
    /// The rows below the header.
    pub records: Box<dyn Iterator<Item = Result<Record, FileError>> + Send + 'a>,
}

pub fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// A cell on one line.
pub fn cleaned(cell: &str) -> Cow<'_, str> {
    if !cell.bytes().any(|byte| matches!(byte, b'\n' | b'\r' | b'\t')) {
        return cell.trim().into();
    }
    cell.split(['\n', '\r', '\t'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect::<Vec<&str>>()
        .join(" ")
        .into()
}

impl<'a> Grid<'a> {
    pub fn new(
        header_line: usize,
        header: Vec<String>,
        separator: char,
        records: impl Iterator<Item = Result<Record, FileError>> + Send + 'a,
    ) -> Self {
        let hints = vec![Hint { has_semicolons: separator == ';', ..Hint::default() }; header.len()];
        Self { header_line, header, separator, hints, records: Box::new(records) }
    }

    /// One for each cell of the header.
    pub fn names(&self) -> Vec<String> {
        let is_shouted = self.header.iter().all(|name| !name.contains(char::is_lowercase));
        let name = |(place, written): (usize, &String)| match cleaned(written) {
            name if slot_key(&name).is_empty() => unnamed_column(place),
            name if is_shouted => name.to_lowercase(),
            name => name.into_owned(),
        };
        self.header.iter().enumerate().map(name).collect()
    }
}

impl Record {
    pub fn new(line: usize, cells: Vec<String>) -> Self {
        Self { line, cells, ..Self::default() }
    }

    /// Its cells, with these in place of some.
    pub fn cells_with(&self, others: &[(usize, String)]) -> Vec<String> {
        let mut cells = self.cells.clone();
        others.iter().for_each(|(column, other)| cells[*column].clone_from(other));
        cells
    }

    /// Its cells that are not empty, each after its name. `as_stored` takes a workbook's numbers without their format.
    pub fn named<'a>(
        &'a self,
        names: &'a [String],
        as_stored: bool,
    ) -> Result<Vec<(&'a str, Cow<'a, str>)>, String> {
        if let Some(cause) = &self.fault {
            return Err(cause.clone());
        }
        if filled(self.cells.get(names.len()..).unwrap_or_default()) > 0 {
            return Err(
                "it has more cells than the header; put quotes around a cell that holds the separator"
                    .to_owned(),
            );
        }
        let mut named: Vec<(&str, Cow<str>)> =
            names.iter().zip(&self.cells).map(|(name, cell)| (&name[..], cleaned(cell))).collect();
        for (column, number) in self.stored.iter().filter(|_| as_stored) {
            named.get_mut(*column).into_iter().for_each(|cell| cell.1 = cleaned(number));
        }
        named.retain(|(_, cell)| !cell.is_empty());
        Ok(named)
    }

    pub fn slots(&self, names: &[String], as_stored: bool) -> Result<Vec<Slot>, String> {
        // With room for the row's number.
        let (named, mut slots) = (self.named(names, as_stored)?, Vec::with_capacity(names.len() + 1));
        slots
            .extend(named.into_iter().map(|(name, cell)| Slot { name: name.to_owned(), value: cell.into() }));
        Ok(slots)
    }
}
