//! CSV, TSV and Markdown: finds the separator and the header.

mod records;

use std::{collections::VecDeque, io::Read};

use records::{Dialect, Records};

use super::{
    error::FileError,
    format::is_rule,
    grid::{
        Grid, MR, SAMPLE_LINES, check_header, column_of, filled, find_header, grouped, repeated_groups,
        turned,
    },
    text::{Line, Lines},
};
use crate::order::Order;

const SEPARATORS: [u8; 4] = *b",;\t|";

/// One way to read the first lines.
struct Reading {
    dialect: Dialect,
    header_line: usize,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Reading {
    fn new(sample: &VecDeque<Line>, dialect: Dialect) -> Option<Self> {
        let mut records = Records::new(sample.clone(), Lines::new(std::io::empty()), dialect);
        let all = std::iter::from_fn(|| records.next_record().ok()?).filter(|record| record.fault.is_none());
        let (lines, mut rows): (Vec<usize>, Vec<Vec<String>>) =
            all.map(|record| (record.line, record.cells)).unzip();
        let index = find_header(&rows);
        let below = rows.split_off((index + 1).min(rows.len()));
        let header = rows.pop()?;
        let above = rows.pop().filter(|_| lines[index - 1] + 1 == lines[index]).unwrap_or_default();
        let header = match &repeated_groups(&above, &header)[..] {
            [] => header,
            groups => grouped(&above, &header, groups),
        };
        Some(Self { dialect, header_line: *lines.get(index)?, header, rows: below })
    }

    /// Larger is better.
    fn fit(&self) -> (bool, usize, usize) {
        let fits = |row: &&Vec<String>| {
            row.len() > 1 && filled(row.get(self.header.len()..).unwrap_or_default()) == 0
        };
        let (width, fitting) = (filled(&self.header), self.rows.iter().filter(fits).count());
        (column_of(&self.header, MR).is_some(), usize::from(self.header.len() > 1) * (1 + fitting), width)
    }
}

fn best_reading(sample: &VecDeque<Line>, dialects: &[Dialect]) -> Result<Reading, FileError> {
    let mut readings: Vec<Reading> =
        dialects.iter().filter_map(|&dialect| Reading::new(sample, dialect)).collect();
    readings.order_by_key(|reading| std::cmp::Reverse(reading.fit()));
    if let [first, second, ..] = &readings[..]
        && first.fit() == second.fit()
        && first.header != second.header
        && first.header.len() > 1
    {
        let [one, other] = [first, second].map(|reading| char::from(reading.dialect.separator));
        let cause =
            format!("{one:?} and {other:?} would both do as the separator; put quotes around the cells");
        return Err(FileError::at(first.header_line, cause));
    }
    let fault = sample.iter().find_map(|(line, text)| Some(FileError::at(*line, text.as_ref().err()?)));
    readings.into_iter().next().ok_or(fault.unwrap_or(FileError::Whole("it has no rows".to_owned())))
}

/// Takes out Excel's `sep=;` line, and gives its separator.
fn take_hint(sample: &mut VecDeque<Line>) -> Option<u8> {
    let hint = sample.front()?.1.as_ref().ok()?.trim_start_matches('"').to_lowercase();
    let separator = *hint.strip_prefix("sep=")?.as_bytes().first().filter(|byte| byte.is_ascii())?;
    sample.pop_front();
    Some(separator)
}

pub fn grid<'a>(file: impl Read + Send + 'a) -> Result<Grid<'a>, FileError> {
    let (mut lines, mut sample) = (Lines::new(file), VecDeque::new());
    while sample.len() < SAMPLE_LINES
        && let Some(line) = lines.next_line()?
    {
        sample.push_back(line);
    }
    let is_markdown = sample.iter().any(|(_, text)| text.as_deref().is_ok_and(is_rule));
    let separators =
        take_hint(&mut sample).or(is_markdown.then_some(b'|')).map_or(SEPARATORS.to_vec(), |only| vec![only]);
    let dialects: Vec<Dialect> =
        separators.into_iter().map(|separator| Dialect { separator, is_markdown }).collect();
    let Reading { dialect, header_line, header, rows } = best_reading(&sample, &dialects)?;
    if let Some(grid) = turned(header_line, &header, &rows).filter(|_| sample.len() < SAMPLE_LINES) {
        return Ok(grid);
    }
    check_header(header_line, &header, &rows)?;
    let is_quoted = sample
        .iter()
        .any(|(line, text)| *line == header_line && text.as_ref().is_ok_and(|text| text.contains('"')));
    let mut records = Records::new(sample, lines, dialect);
    while records.next_record()?.is_some_and(|record| record.line < header_line) {}
    (records.width, records.keeps_quotes) = (Some(header.len()), dialect.separator == b'\t' && !is_quoted);
    let records = std::iter::from_fn(move || records.next_record().transpose());
    Ok(Grid::new(header_line, header, char::from(dialect.separator), records))
}
