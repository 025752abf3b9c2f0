//! CSV and TSV: finds the separator and the header, and then what the columns mean.

use std::{collections::VecDeque, io::Read};

use indexmap::IndexMap;
use serde_json::Value;

use super::{
    Columns, FileError, MAX_FILE_BYTES, Row, Rows,
    layout::Layout,
    lines::{Line, Lines, too_large},
    records::{Record, Records},
    statements::{Statement, into_inputs},
};
use crate::{
    facts::{Triple, slot_key},
    generate::GivenFacts,
    order::Order,
};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header must be among this many first lines.
const SAMPLE_LINES: usize = 100;

/// One way to read the first lines.
struct Reading {
    separator: u8,
    header_line: usize,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// The first column of `row` that has a value and no name.
fn unnamed(header: &[String], row: &[String]) -> Option<usize> {
    (0..row.len()).find(|&column| !row[column].is_empty() && header.get(column).is_none_or(String::is_empty))
}

fn column_of(header: &[String], names: &[&str]) -> Option<usize> {
    header.iter().position(|cell| names.contains(&slot_key(cell).as_str()))
}

const MR: &[&str] = &["mr", "meaningrepresentation"];

impl Reading {
    fn new(sample: &VecDeque<Line>, separator: u8) -> Option<Self> {
        let mut records = Records::new(sample.clone(), Lines::new(std::io::empty()), separator);
        let all = std::iter::from_fn(|| records.next_record().ok()?);
        let (lines, mut rows): (Vec<usize>, Vec<Vec<String>>) =
            all.filter_map(|(line, cells)| Some((line, cells.ok()?))).unzip();
        // A title has one cell or, where it has the separator in it, far fewer than the rows.
        let mut counts: Vec<usize> = rows.iter().map(|row| filled(row)).collect();
        counts.order_by(Ord::cmp);
        let usual = *counts.get(counts.len() / 2)?;
        let is_header = |(index, row): (usize, &Vec<String>)| {
            let is_outgrown = rows.get(index + 1).is_some_and(|next| unnamed(row, next).is_some());
            filled(row) > 1
                && !(is_outgrown
                    && (2 * filled(row) <= usual || looks_like_names(&rows[index + 1], &rows[index + 2..])))
        };
        let known = rows.iter().position(|row| column_of(row, MR).is_some());
        let index = known.or_else(|| rows.iter().enumerate().position(is_header)).unwrap_or(0);
        let below = rows.split_off(index + 1);
        Some(Self { separator, header_line: lines[index], header: rows.pop()?, rows: below })
    }

    /// Larger is better.
    fn fit(&self) -> (bool, usize, usize) {
        let fitting = self.rows.iter().filter(|row| row.len() > 1 && unnamed(&self.header, row).is_none());
        let width = filled(&self.header);
        (column_of(&self.header, MR).is_some(), usize::from(width > 1) * (1 + fitting.count()), width)
    }
}

/// Whether a row names the columns below it: it has the subject's usual name, or words above figures.
fn looks_like_names(row: &[String], below: &[Vec<String>]) -> bool {
    let has_digit = |row: &[String]| row.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
    column_of(row, &["name", "subject"]).is_some()
        || below.len() > 1 && !has_digit(row) && below.iter().all(|row| has_digit(row))
}

fn best_reading(sample: &VecDeque<Line>) -> Result<Reading, FileError> {
    let mut readings: Vec<Reading> =
        SEPARATORS.iter().filter_map(|&separator| Reading::new(sample, separator)).collect();
    readings.order_by_key(|reading| std::cmp::Reverse(reading.fit()));
    if let [first, second, ..] = &readings[..]
        && first.fit() == second.fit()
        && first.header != second.header
    {
        let [one, other] = [first, second].map(|reading| char::from(reading.separator));
        let cause =
            format!("{one:?} and {other:?} would both do as the separator; put quotes around the cells");
        return Err(FileError::at(first.header_line, cause));
    }
    let fault = sample.iter().find_map(|(line, text)| Some(FileError::at(*line, text.as_ref().err()?)));
    readings.into_iter().next().ok_or(fault.unwrap_or(FileError::Whole("it has no rows".to_owned())))
}

pub fn read<'a>(file: impl Read + 'a, columns: &Columns) -> Result<Rows<'a>, FileError> {
    let (mut lines, mut sample) = (Lines::new(file), VecDeque::new());
    while sample.len() < SAMPLE_LINES
        && let Some(line) = lines.next_line()?
    {
        sample.push_back(line);
    }
    // Excel's hint.
    sample.pop_front_if(|(_, text)| text.as_ref().is_ok_and(|text| text.starts_with("sep=")));
    let Reading { separator, header_line, mut header, rows } = best_reading(&sample)?;
    if header.iter().all(|name| !name.contains(char::is_lowercase)) {
        header = header.iter().map(|name| name.to_lowercase()).collect();
    }
    let mut records = Records::new(sample, lines, separator);
    while records.next_record()?.is_some_and(|(line, _)| line < header_line) {}
    records.width = Some(header.len());

    let mr = column_of(&header, MR);
    let layout = Layout::new(&header, &rows, columns, mr.is_some())
        .map_err(|cause| FileError::at(header_line, cause))?;
    let text_column = layout.texts.first().map(|&column| header[column].clone());
    let parts = [&["subject"][..], &["predicate", "property", "relation"], &["object", "value"]]
        .map(|names| column_of(&header, names));
    let checked = std::iter::from_fn(move || records.next_record().transpose()).map(move |record| {
        record.map(|(line, cells)| (line, cells.and_then(|cells| fitted(&header, cells))))
    });
    if let [Some(subject), Some(predicate), Some(object)] = parts {
        let all = triple_rows(checked, [subject, predicate, object], &layout)?;
        return Ok(Rows { text_column, ..Rows::new(all.into_iter().map(Ok)) });
    }
    let fact_columns = if mr.is_some() { Vec::new() } else { layout.fact_names() };
    let row = move |(line, cells): Record| match (cells, mr) {
        (Err(cause), _) => Row::new(line, Value::Null, Err(cause)),
        (Ok(cells), Some(mr)) => {
            Row { is_example: true, ..layout.row(line, &cells, Ok(GivenFacts::Text(cells[mr].clone()))) }
        }
        (Ok(cells), None) => layout.row(line, &cells, layout.record(&cells)),
    };
    Ok(Rows { fact_columns, text_column, ..Rows::new(checked.map(move |record| record.map(&row))) })
}

/// One cell for each of the header's.
fn fitted(header: &[String], mut cells: Vec<String>) -> Result<Vec<String>, String> {
    match unnamed(header, &cells) {
        Some(column) if column < header.len() => {
            Err(format!("column {} has a value, and no name in the header", column + 1))
        }
        Some(_) => {
            Err("it has more cells than the header; put quotes around a cell that holds the separator"
                .to_owned())
        }
        None => {
            cells.resize(header.len(), String::new());
            Ok(cells)
        }
    }
}

/// Triples make one input if they share an id or, without ids, by their subjects.
fn triple_rows(
    records: impl Iterator<Item = Result<Record, FileError>>,
    parts: [usize; 3],
    layout: &Layout,
) -> Result<Vec<Row>, FileError> {
    let (mut rows, mut by_id, mut bytes) = (Vec::new(), IndexMap::<Option<String>, Vec<Statement>>::new(), 0);
    for record in records {
        let (line, cells) = record?;
        let cells = match cells {
            Ok(cells) => cells,
            Err(cause) => {
                rows.push(Row::new(line, Value::Null, Err(cause)));
                continue;
            }
        };
        bytes += cells.iter().map(String::len).sum::<usize>();
        if bytes > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let [subject, predicate, object] = parts.map(|column| cells[column].as_str());
        if subject.is_empty() || predicate.is_empty() {
            rows.push(Row::new(line, Value::Null, Err("it has no subject or no predicate".to_owned())));
        } else if !object.is_empty() {
            let statement = Statement {
                line,
                nodes: (subject.to_owned(), Some(object.to_owned())),
                triple: Triple::new(subject, predicate, object),
                references: layout.references(&cells),
            };
            by_id.entry(layout.id(&cells)).or_default().push(statement);
        }
    }
    for (id, statement) in by_id {
        match id {
            Some(id) => rows.push(Statement::row(statement.iter(), id.into())),
            None => rows.extend(into_inputs(&statement)),
        }
    }
    rows.order_by_key(|row| row.line);
    Ok(rows)
}
