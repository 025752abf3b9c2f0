//! Short tables that have no header above their values.

use super::{
    cells::{Grid, Record},
    header::column_of,
};
use crate::{english::is_function_word, facts::slot_key, table::Header};

/// One record with its names down the first column, or triples.
pub fn turned<'a>(line: usize, first: &[String], below: &[Vec<String>]) -> Option<Grid<'a>> {
    let grid = |header: Vec<String>, rows: Vec<Vec<String>>| {
        Grid::new(line, header, ',', (line..).zip(rows).map(|(line, cells)| Ok(Record::new(line, cells))))
    };
    let is_usual = |cell: &String| Header::new(cell).is_usual();
    let trimmed = |row: &[String]| row.iter().map(|cell| cell.trim().to_owned()).collect();
    let mut all: Vec<Vec<String>> =
        [first].into_iter().chain(below.iter().map(Vec::as_slice)).map(trimmed).collect();
    match &all[0].clone()[..] {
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
