//! A file in memory, as the page shows it.

use std::{collections::HashSet, io::Cursor, sync::Arc};

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{
    error::FileError,
    format::Format,
    layout::Table,
    options::ReadOptions,
    output::{WithTexts, Workbook},
    repeats::Repeats,
    row::{Row, covering},
    rows::Rows,
};
use crate::{
    facts::{GivenFacts, Slot, slot_key},
    generate::Request,
    order::Order,
    table::{
        Column, KeptCells, Statistics, Styled,
        chat::{SURVEYED_ROWS, prompt},
        knowledge::Findings,
        style::Style,
    },
};

pub const MAX_SHEET_ROWS: usize = 500_000;
pub const MAX_SHEET_BYTES: usize = 64 << 20;
/// The page holds no more of them, and a download reads the file again.
const PREVIEW_ROWS: usize = 20_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    /// Above the rows' cells.
    pub header: Vec<String>,
    /// A table's columns, or any other file's slots and predicates.
    pub columns: Vec<Column>,
    /// How Sayso reads them.
    pub style: Style,
    /// What it makes of the table as a whole.
    pub findings: Findings,
    /// Whether its rows are records of one kind.
    pub is_table: bool,
    pub needs_subject: bool,
    pub notes: Vec<String>,
    /// What its download as a workbook cannot keep.
    pub workbook_notes: Vec<String>,
    pub sheets: Vec<String>,
    /// The first of them.
    pub rows: Vec<SheetRow>,
    pub row_count: usize,
    /// A table's typical cells, each after its column's name.
    pub typical: Vec<(String, String)>,
    /// Rows that between them have every column.
    pub sample: Vec<usize>,
    /// Each of the `rows`: first those with faults, then with odd values, then one for each set of gaps.
    pub worth_reading: Vec<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SheetRow {
    pub line: usize,
    /// It has a style only where that is not the sheet's.
    pub request: Request,
    pub fault: Option<String>,
    pub cells: Vec<String>,
    /// The columns in which it has no value.
    pub gaps: Vec<String>,
}

/// The file, its first rows, and the number of all.
fn first_rows<'a>(
    name: &str,
    bytes: &'a [u8],
    options: &ReadOptions,
) -> Result<(Rows<'a>, Vec<Row>, usize), FileError> {
    let too_large = || {
        let megabytes = MAX_SHEET_BYTES >> 20;
        FileError::Whole(format!(
            "the page takes {megabytes} MiB and {MAX_SHEET_ROWS} rows at most, and the sayso program takes more"
        ))
    };
    if bytes.len() > MAX_SHEET_BYTES {
        return Err(too_large());
    }
    let mut file = Rows::read(Format::of(name), Cursor::new(bytes), options)?;
    let mut repeats = Repeats::default();
    let distinct = file.by_ref().filter(|row| repeats.is_new(row));
    let (mut rows, mut count) = (Vec::new(), 0);
    for row in distinct {
        let row = row?;
        count += 1;
        if count > MAX_SHEET_ROWS {
            return Err(too_large());
        }
        rows.extend((count <= PREVIEW_ROWS).then_some(row));
    }
    Ok((file, rows, count))
}

fn styled(row: &Row) -> Result<Styled, String> {
    row.fault.clone().map_or_else(|| row.request.styled().map_err(|error| error.to_string()), Err)
}

impl Sheet {
    pub fn read(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Self, FileError> {
        let (Rows { table, notes, sheets, .. }, rows, row_count) = first_rows(name, bytes, options)?;
        let sample = covering(rows.iter());
        if sample.is_empty() {
            let fault = rows.first().and_then(|row| Some(FileError::at(row.line, styled(row).err()?)));
            return Err(fault.unwrap_or(FileError::Whole("it has no rows".to_owned())));
        }
        let (layout, expected) = (
            WithTexts::new(table.as_ref(), &[]),
            table.as_ref().map(|table: &Table| table.schema.fact_names()).unwrap_or_default(),
        );
        let shared = rows[sample[0]]
            .request
            .style
            .clone()
            .filter(|style| Arc::strong_count(style) > 1 || table.is_some());
        let too_long = rows.iter().filter_map(|row| {
            Some(format!("in line {}, {}", row.line, Workbook::fault(row.cells.iter().map(String::as_str))?))
        });
        let workbook_notes =
            Workbook::note(table.as_ref()).map(str::to_owned).into_iter().chain(too_long.take(3)).collect();
        let (mut fields, mut known_gaps, mut ranks) =
            (IndexSet::<String>::new(), HashSet::<Vec<String>>::new(), Vec::<u8>::new());
        let mut of_row = |row: Row| {
            let read = styled(&row);
            let names = read.as_ref().map(|styled| styled.facts.relations()).unwrap_or_default();
            let keys: HashSet<String> = names.iter().map(|name| slot_key(name)).collect();
            let in_subject: Vec<String> =
                shared.iter().flat_map(|style| style.subject_columns()).map(slot_key).collect();
            // A cell that another column's wording says is no fact of its own.
            let has_cell = |name: &str| {
                let GivenFacts::Slots(slots) = &row.request.facts else { return false };
                let markers =
                    shared.iter().filter_map(|style| style.column(name)).flat_map(|keys| &keys.missing);
                slots
                    .iter()
                    .any(|slot| slot.name == name && markers.clone().all(|marker| *marker != slot.value))
            };
            let is_gap = |name: &&String| {
                read.is_ok()
                    && !has_cell(name)
                    && !keys.contains(&slot_key(name))
                    && !in_subject.contains(&slot_key(name))
            };
            let gaps: Vec<String> = expected.iter().filter(is_gap).cloned().collect();
            fields.extend(names.into_iter().map(str::to_owned));
            ranks.push(match &read {
                Err(_) => 0,
                Ok(styled) if !styled.odd.is_empty() => 1,
                _ if !gaps.is_empty() && known_gaps.insert(gaps.clone()) => 2,
                _ => 3,
            });
            let mut cells = layout.cells(&row, &[]);
            cells.pop();
            let Row { line, mut request, fault, .. } = row;
            request.style.take_if(|own| {
                shared.as_ref().is_some_and(|shared| Arc::ptr_eq(own, shared) || own == shared)
            });
            SheetRow { line, request, fault, cells, gaps }
        };
        let rows: Vec<SheetRow> = rows.into_iter().map(&mut of_row).collect();
        let mut worth_reading: Vec<usize> = (0..rows.len()).collect();
        worth_reading.order_by_key(|&row| ranks[row]);
        let findings = table.as_ref().map(|table| table.schema.findings.clone()).unwrap_or_default();
        let of_fields =
            || fields.iter().map(|name| Column { name: name.clone(), ..Column::default() }).collect();
        Ok(Self {
            header: layout.header[..layout.header.len() - 1].to_vec(),
            style: table
                .as_ref()
                .map(|table| &table.schema.detected)
                .or(shared.as_deref())
                .cloned()
                .unwrap_or_default(),
            findings: findings.clone(),
            typical: table
                .iter()
                .flat_map(|table| &table.schema.style.sample)
                .flat_map(|slots| slots.iter())
                .map(|slot| (slot.name.clone(), slot.value.clone()))
                .collect(),
            is_table: table.is_some(),
            needs_subject: table.as_ref().is_some_and(|table| table.schema.needs_subject),
            columns: table.map_or_else(of_fields, |table| table.schema.columns),
            notes: notes.into_iter().filter(|note| !findings.notes().contains(note)).collect(),
            workbook_notes,
            sheets,
            rows,
            row_count,
            sample,
            worth_reading,
        })
    }

    fn table<'a>(name: &str, bytes: &'a [u8], options: &ReadOptions) -> Result<(Table, Rows<'a>), FileError> {
        let mut rows = Rows::read(Format::of(name), Cursor::new(bytes), options)?;
        Ok((rows.table.take().ok_or(FileError::Whole("it is no table".to_owned()))?, rows))
    }

    /// Those of a table that has been read before, under another style.
    pub fn findings(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Findings, FileError> {
        Ok(Self::table(name, bytes, options)?.0.schema.findings)
    }

    pub fn prompt(
        name: &str,
        bytes: &[u8],
        sheet: Option<String>,
        with_rows: bool,
    ) -> Result<String, FileError> {
        let (table, rows) = Self::table(name, bytes, &ReadOptions { sheet, ..ReadOptions::default() })?;
        let rows: Vec<Row> =
            rows.take(if with_rows { SURVEYED_ROWS } else { 0 }).collect::<Result<_, _>>()?;
        Ok(prompt(name, &table.schema, &rows.iter().map(|row| &row.request.facts).collect::<Vec<_>>()))
    }

    /// What a `style` needs to know of all of a table's rows, or why they cannot be compared.
    pub fn statistics(
        name: &str,
        bytes: &[u8],
        sheet: Option<String>,
        style: &Style,
    ) -> Result<Result<Statistics, String>, FileError> {
        let (_, rows) = Self::table(name, bytes, &ReadOptions { sheet, ..ReadOptions::default() })?;
        let mut kept = KeptCells::new(style);
        for row in rows {
            if let GivenFacts::Slots(slots) = row?.request.facts {
                kept.add(slots.iter().map(Slot::as_pair));
            }
        }
        Ok(kept.statistics(style).map(Option::unwrap_or_default).map_err(|mistake| mistake.cause))
    }

    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }
}
