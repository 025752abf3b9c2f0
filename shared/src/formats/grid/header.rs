//! Finds a table's header among its first rows, and joins a header of two lines.

use std::{collections::HashSet, ops::Range};

use super::cells::filled;
use crate::{
    facts::slot_key,
    formats::error::FileError,
    order::Order,
    table::{Header, MAX_COLUMNS},
    value::{DatePattern, Number, is_missing_marker, is_word_for_missing, is_year},
};

/// The header must be among this many first lines.
pub const SAMPLE_LINES: usize = 100;
/// Notes above it that look like a header themselves take no more rows than this.
const MAX_NOTE_ROWS: usize = 20;
pub const MR: &[&str] = &["mr", "meaningrepresentation"];

pub fn column_of(header: &[String], names: &[&str]) -> Option<usize> {
    header.iter().position(|cell| names.contains(&slot_key(cell).as_str()))
}

/// Whether `row` has a value where `header` has no name.
fn outgrows(row: &[String], header: &[String]) -> bool {
    (0..row.len()).any(|column| {
        !row[column].trim().is_empty() && header.get(column).is_none_or(|name| name.trim().is_empty())
    })
}

pub(super) fn is_figure(cell: &str) -> bool {
    Number::parse(cell.trim()).is_some() || DatePattern::is_figures(cell)
}

fn cells_under(column: usize, below: &[Vec<String>]) -> impl Iterator<Item = &str> + Clone {
    below
        .iter()
        .filter_map(move |row| row.get(column))
        .map(|cell| cell.trim())
        .filter(|cell| !cell.is_empty())
}

/// Whether a row is like those below it: it has figures where they do, or one of their values.
fn looks_like_data(row: &[String], below: &[Vec<String>]) -> bool {
    let is_alike = |(column, cell): (usize, &String)| {
        let mut under = cells_under(column, below).peekable();
        // A year may head a column of figures.
        let is_same_sort = |other: &str| is_figure(other) && is_year(other) >= is_year(cell.trim());
        is_figure(cell) && under.peek().is_some() && under.all(is_same_sort)
            || below
                .iter()
                .any(|other| !cell.trim().is_empty() && other.get(column) == Some(cell) && other != row)
    };
    let has_usual_name = row.iter().any(|cell| {
        !is_figure(cell) && cell.len() < 30 && Header::new(cell).is_usual() && !cell.trim().contains(' ')
    });
    !has_usual_name && row.iter().enumerate().any(is_alike)
}

/// Whether a row names the columns below it: it has the subject's usual name, or words above figures.
fn looks_like_names(row: &[String], below: &[Vec<String>]) -> bool {
    let has_digit = |row: &[String]| row.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
    column_of(row, &["name", "subject"]).is_some()
        || below.len() > 1 && !has_digit(row) && below.iter().all(|row| has_digit(row))
}

/// Whether a row has words where the rows just below it have figures.
fn heads_figures(row: &[String], below: &[Vec<String>]) -> bool {
    let is_word = |cell: &str| {
        cell.contains(char::is_alphabetic) && !is_missing_marker(cell) && !is_word_for_missing(cell)
    };
    let heads = |(column, cell): (usize, &String)| {
        is_word(cell.trim())
            && cells_under(column, &below[..below.len().min(3)]).filter(|cell| is_figure(cell)).count()
                >= below.len().clamp(1, 3)
    };
    !row.iter().any(|cell| is_figure(cell) && !is_year(cell.trim())) && row.iter().enumerate().any(heads)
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
    // Notes of several cells and rows end at a fuller row that is plainly the header.
    let is_note = |index: usize| {
        let is_plain_header = |later: usize| {
            let (row, below) = (&rows[later], &rows[later + 1..]);
            filled(row) > filled(&rows[index])
                && below.iter().take(3).all(|next| !outgrows(next, row))
                && (heads_figures(row, below)
                    || 2 * filled(&rows[index]) <= filled(row)
                        && column_of(&rows[index], &["name"]).is_none()
                        && !looks_like_data(row, below))
                && row.iter().any(|cell| Header::new(cell).is_usual())
        };
        let mut later = (index + 1..rows.len()).take(MAX_NOTE_ROWS);
        !heads_figures(&rows[index], &rows[index + 1..]) && later.any(is_plain_header)
    };
    // As pandas writes one column, beside an index that has no name.
    let has_names = |row: &[String]| filled(row) > 1 || row.len() == 2 && row[0].is_empty();
    let is_header = |&index: &usize| {
        has_names(&rows[index]) && !(index + 1 < rows.len() && (is_title(index) || is_note(index)))
    };
    let known = rows.iter().position(|row| column_of(row, MR).is_some());
    known.or_else(|| (0..rows.len()).find(is_header)).unwrap_or(0)
}

/// Whether a row under a header names the columns of one of its `groups`.
pub fn is_subheader(row: &[String], below: &[Vec<String>], groups: &[Range<usize>]) -> bool {
    let is_named =
        |group: &Range<usize>| row.get(group.clone()).is_some_and(|names| filled(names) == group.len());
    let is_value = |cell: &String| is_figure(cell) && !is_year(cell.trim());
    !groups.is_empty()
        && groups.iter().all(is_named)
        && !row.iter().any(is_value)
        && !looks_like_data(row, below)
}

/// The columns that each cell of the line above a header spans. Without merged cells, only names that
/// come again show that the line is no title.
pub fn repeated_groups(above: &[String], header: &[String]) -> Vec<Range<usize>> {
    let names: HashSet<&String> = header.iter().filter(|name| !name.trim().is_empty()).collect();
    let starts: Vec<usize> =
        (0..above.len().min(header.len())).filter(|&column| !above[column].trim().is_empty()).collect();
    let ends = starts.iter().skip(1).copied().chain([header.len()]);
    let are_groups = starts.len() > 1 && names.len() < filled(header);
    starts.iter().zip(ends).map(|(&start, end)| start..end).filter(|_| are_groups).collect()
}

/// Each name after that of its group in the line `above`: "Home wins".
pub fn grouped(above: &[String], header: &[String], groups: &[Range<usize>]) -> Vec<String> {
    let name = |(column, own): (usize, &String)| {
        let group = groups.iter().find(|group| group.contains(&column));
        match above.get(group.map_or(column, |group| group.start)).map(|upper| upper.trim()) {
            Some(upper) if own.trim().is_empty() => upper.to_owned(),
            Some(upper) if group.is_some() && upper != own.trim() => format!("{upper} {own}"),
            _ => own.clone(),
        }
    };
    header.iter().enumerate().map(name).collect()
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
