//! A grid's rows as requests: records, E2E's meaning representations or triples.

use std::collections::BTreeMap;

use super::{
    asides::Sorter,
    cells::{Grid, Record},
    header::{MR, column_of},
    sparql,
    triples::{self, TripleTable},
};
use crate::{
    facts::GivenFacts,
    formats::{
        error::FileError,
        layout::Layout,
        options::ReadOptions,
        row::{Aside, Row},
        rows::Rows,
    },
    table::{Hint, Survey},
};

enum Content {
    Records(Layout),
    /// With the name of the column of facts.
    Corpus(Layout, String),
    Triples(TripleTable),
}

/// What a first reading of a grid has found.
pub struct Surveyed {
    content: Content,
    /// By line.
    asides: BTreeMap<usize, Aside>,
    notes: Vec<String>,
}

/// Files that were joined repeat their header.
fn body<'a>(grid: Grid<'a>) -> impl Iterator<Item = Result<Record, FileError>> + Send + 'a {
    let header = grid.header;
    grid.records.filter(move |record| !record.as_ref().is_ok_and(|record| record.cells == header))
}

pub fn survey(grid: Grid, options: &ReadOptions) -> Result<Surveyed, FileError> {
    let grid = sparql::labelled(grid);
    let (names, hints, line, mut survey) =
        (grid.names(), grid.hints.clone(), grid.header_line, Survey::for_style(options.style.as_ref()));
    let (mr, parts) = (column_of(&names, MR), triples::parts(&names));
    let is_of_records = mr.is_none() && parts.is_none();
    let mut sorter = Sorter::new(names.len(), line, grid.separator);
    names.iter().for_each(|name| survey.add_column(name, Hint::default()));
    let mut add =
        |record: Record| record.named(&names, false).into_iter().for_each(|cells| survey.add_named(&cells));
    for record in body(grid) {
        match record? {
            record if is_of_records || record.is_hidden => sorter.add(record, &mut add),
            record => add(record),
        }
    }
    sorter.finish(&mut add);
    for (place, (name, hint)) in names.iter().zip(hints).enumerate() {
        survey.add_column(name, Hint { unit: sorter.units.get(place).cloned().flatten(), ..hint });
    }
    // The style of a corpus or of triples speaks of their facts, and not of their columns.
    let options_of_columns =
        ReadOptions { style: options.style.clone().filter(|_| is_of_records), ..options.clone() };
    let layout = Layout::new(survey, &options_of_columns, !is_of_records).map_err(|error| {
        if let FileError::Whole(cause) = error { FileError::at(line, cause) } else { error }
    })?;
    let content = match (parts, mr) {
        (Some(parts), _) => {
            Content::Triples(TripleTable::new(layout, parts).map_err(|cause| FileError::at(line, cause))?)
        }
        (None, Some(mr)) => Content::Corpus(layout, names[mr].clone()),
        (None, None) => Content::Records(layout),
    };
    Ok(Surveyed { content, notes: sorter.notes(), asides: sorter.asides })
}

pub fn rows<'a>(grid: Grid<'a>, surveyed: Surveyed, options: &ReadOptions) -> Result<Rows<'a>, FileError> {
    let (grid, Surveyed { content, asides, notes }) = (sparql::labelled(grid), surveyed);
    let (names, header, separator) = (grid.names(), grid.header.clone(), grid.separator);
    let keeps_asides = options.keeps_asides && matches!(content, Content::Records(_));
    let records =
        body(grid).map(move |record| record.map(|record| (asides.get(&record.line).copied(), record)));
    let records = records.filter(move |record| keeps_asides || !matches!(record, Ok((Some(_), _))));
    let (mut layout, mr) = match content {
        Content::Triples(table) => {
            let records =
                records.map(|record| record.map(|(_, record)| (record.line, record.slots(&names, false))));
            return Ok(Rows::of_all(table.rows(records, options)?).noting(notes));
        }
        Content::Corpus(layout, mr) => (layout, Some(mr)),
        Content::Records(layout) => (layout, None),
    };
    (layout.table.header, layout.table.separator) = (header, separator);
    let (whole, is_corpus, mut number) = (layout.clone(), mr.is_some(), 0);
    let mut row = move |(aside, record): (Option<Aside>, Record)| {
        number += usize::from(aside.is_none());
        let row = match (record.slots(&names, true), &mr) {
            _ if aside.is_some() => Row { line: record.line, aside, ..Row::default() },
            (Err(cause), _) => Row::new(record.line, Default::default(), Err(cause)),
            (Ok(slots), None) => layout.row(record.line, number, slots),
            (Ok(slots), Some(mr)) => {
                let facts = slots.iter().find(|slot| slot.name == *mr).map_or("", |slot| &slot.value);
                Row {
                    is_example: true,
                    shares_text: true,
                    ..layout.row_of(record.line, &slots, GivenFacts::from(facts))
                }
            }
        };
        Row {
            cells: if record.shown.is_empty() { record.cells } else { record.cells_with(&record.shown) },
            ..row
        }
    };
    let rows = Rows::new(records.map(move |record| record.map(&mut row))).noting(notes);
    Ok(if is_corpus { rows } else { rows.under(whole) })
}
