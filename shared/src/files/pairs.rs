//! Records that run down the page: `Name: Maria` lines, and cells with the names in the first column.

use super::{
    error::FileError,
    grid::{Grid, Record, column_of},
    header_words::HeaderWords,
    layout::{Layout, Survey},
    options::ReadOptions,
    row::Row,
    rows::Rows,
};
use crate::{
    english::is_function_word,
    facts::{Slot, slot_key},
    notation::lists::pair,
};

/// A record ends at an empty line or where its first name comes again.
pub fn rows(text: &str, options: &ReadOptions) -> Result<Rows<'static>, FileError> {
    let (mut records, mut is_after_gap) = (Vec::<(usize, Vec<Slot>)>::new(), true);
    for (text, line) in text.lines().zip(1..) {
        if text.trim().is_empty() {
            is_after_gap = true;
            continue;
        }
        let slot = pair(text)
            .ok_or_else(|| FileError::at(line, "write it as name: value, like the lines before"))?;
        let is_again =
            |slots: &[Slot]| slots.iter().any(|known| slot_key(&known.name) == slot_key(&slot.name));
        match records.last_mut() {
            Some((_, slots)) if !is_again(if is_after_gap { slots } else { &slots[..1] }) => slots.push(slot),
            _ => records.push((line, vec![slot])),
        }
        is_after_gap = false;
    }
    let mut survey = Survey::default();
    for (_, slots) in &mut records {
        slots.retain(|slot| !slot.value.is_empty());
        survey.add(slots);
    }
    let layout = Layout::new(survey, options, false)?;
    let rows = records.iter().zip(1..).map(|((line, slots), number)| Row {
        cells: layout.cells(slots),
        ..layout.row(*line, number, slots)
    });
    Ok(Rows::of_all(rows.collect()).under(layout))
}

/// A short table that has no header above its values: one record with its names down the first column, or triples.
pub fn turned<'a>(line: usize, first: &[String], below: &[Vec<String>]) -> Option<Grid<'a>> {
    let grid = |header: Vec<String>, rows: Vec<Vec<String>>| {
        let records = (line..).zip(rows).map(|(line, cells)| Ok(Record { line, cells, fault: None }));
        Grid { header_line: line, header, separator: ',', records: Box::new(records) }
    };
    let is_usual = |cell: &String| HeaderWords::new(cell).is_usual();
    let mut all: Vec<Vec<String>> = [first.to_vec()].into_iter().chain(below.iter().cloned()).collect();
    match first {
        _ if below.is_empty() && first.len() != 3 || below.iter().any(|row| row.len() != first.len()) => None,
        [_, value] => {
            let is_labelled = column_of(&first[..1], &["field", "key", "property", "attribute", "fact"])
                .is_some()
                && slot_key(value) == "value";
            let is_bare = is_usual(&first[0])
                && !is_usual(value)
                && 2 * below.iter().filter(|row| is_usual(&row[0])).count() > below.len();
            let (names, values) =
                all.drain(usize::from(is_labelled)..).map(|row| (row[0].clone(), row[1].clone())).unzip();
            (is_labelled || is_bare).then(|| grid(names, vec![values]))
        }
        [subject, _, object] => {
            let is_predicate =
                |cell: &String| cell.starts_with(char::is_lowercase) && !is_function_word(cell);
            let is_about_one = subject.starts_with(char::is_uppercase)
                && !is_usual(subject)
                && !is_usual(object)
                && below.iter().any(|row| row[0] == *subject || row[0] == *object);
            (is_about_one && all.iter().all(|row| is_predicate(&row[1])))
                .then(|| grid(["subject", "predicate", "object"].map(str::to_owned).to_vec(), all))
        }
        _ => None,
    }
}
