//! A grid's rows as requests: records, E2E's meaning representations or triples.

use super::{
    error::FileError,
    grid::{Grid, MR, Record, column_of},
    layout::{Layout, Survey},
    options::ReadOptions,
    row::Row,
    rows::Rows,
    triple_table::{self, TripleTable},
};
use crate::facts::{GivenFacts, Slot};

/// What a first reading of a grid has found.
pub enum Surveyed {
    Records(Layout),
    /// With the name of the column of facts.
    Corpus(Layout, String),
    Triples(Box<TripleTable>),
}

/// Files that were joined repeat their header.
fn body<'a>(grid: Grid<'a>) -> impl Iterator<Item = Result<Record, FileError>> + 'a {
    let header = grid.header;
    grid.records.filter(move |record| !record.as_ref().is_ok_and(|record| record.cells == header))
}

pub fn survey(grid: Grid, options: &ReadOptions) -> Result<Surveyed, FileError> {
    let (names, line, mut survey) = (grid.names(), grid.header_line, Survey::default());
    names.iter().for_each(|name| _ = survey.add_column(name));
    for record in body(grid) {
        record?.slots(&names).into_iter().for_each(|slots| survey.add(&slots));
    }
    let (mr, parts) = (column_of(&names, MR), triple_table::parts(&names));
    // The style of these speaks of their facts, and not of their columns.
    let unstyled = ReadOptions { style: None, ..options.clone() };
    let layout = match (mr, &parts) {
        (None, None) => Layout::new(survey, options, false),
        _ => Layout::new(survey, &unstyled, true),
    };
    let layout = layout.map_err(|error| {
        if let FileError::Whole(cause) = error { FileError::at(line, cause) } else { error }
    })?;
    Ok(match (parts, mr) {
        (Some(parts), _) => Surveyed::Triples(
            TripleTable::new(layout, parts, options).map_err(|cause| FileError::at(line, cause))?.into(),
        ),
        (None, Some(mr)) => Surveyed::Corpus(layout, names[mr].clone()),
        (None, None) => Surveyed::Records(layout),
    })
}

pub fn rows(grid: Grid, surveyed: Surveyed) -> Result<Rows, FileError> {
    let (names, header, separator) = (grid.names(), grid.header.clone(), grid.separator);
    let records = body(grid).map(move |record| record.map(|record| (record.slots(&names), record)));
    let (mut layout, mr) = match surveyed {
        Surveyed::Triples(table) => {
            return table
                .rows(records.map(|read| read.map(|(slots, record)| (record.line, slots))))
                .map(Rows::of_all);
        }
        Surveyed::Corpus(layout, mr) => (layout, Some(mr)),
        Surveyed::Records(layout) => (layout, None),
    };
    (layout.table.header, layout.table.separator) = (header, separator);
    let (whole, is_corpus, mut number) = (layout.clone(), mr.is_some(), 0);
    let mut row = move |(slots, Record { line, cells, .. }): (Result<Vec<Slot>, String>, Record)| {
        number += 1;
        let row = match (slots, &mr) {
            (Err(cause), _) => Row::new(line, Default::default(), Err(cause)),
            (Ok(slots), None) => layout.row(line, number, &slots),
            (Ok(slots), Some(mr)) => {
                let facts = slots.iter().find(|slot| slot.name == *mr).map_or("", |slot| &slot.value);
                Row {
                    is_example: true,
                    shares_text: true,
                    ..layout.row_of(line, &slots, GivenFacts::from(facts))
                }
            }
        };
        Row { cells, ..row }
    };
    let rows = Rows::new(records.map(move |record| record.map(&mut row)));
    Ok(if is_corpus { rows } else { rows.under(whole) })
}
