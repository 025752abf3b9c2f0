//! A file in memory, whose rows go out a batch at a time and whose texts come back into a table.

use std::{io::Cursor, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    error::FileError,
    format::Format,
    options::ReadOptions,
    output::{WithTexts, Workbook},
    repeats::Repeats,
    row::Row,
    rows::Rows,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    Csv,
    Xlsx,
}

enum Target {
    Csv(String),
    Workbook(Workbook),
}

pub struct Export {
    rows: Rows<'static>,
    repeats: Repeats,
    layout: WithTexts,
    target: Option<Target>,
    /// The last batch, with the totals and notes among it.
    batch: Vec<Row>,
}

impl Export {
    /// `further` names the texts after the first. Without a `format`, it only gives the rows.
    pub fn new(
        name: &str,
        bytes: Vec<u8>,
        options: ReadOptions,
        further: &[String],
        format: Option<ExportFormat>,
    ) -> Result<Self, FileError> {
        let rows =
            Rows::read(Format::of(name), Cursor::new(bytes), &ReadOptions { keeps_asides: true, ..options })?;
        let layout = WithTexts::new(rows.table.as_ref(), further);
        let target = match format {
            Some(ExportFormat::Csv) => Some(Target::Csv(layout.csv_header())),
            Some(ExportFormat::Xlsx) => Some(Target::Workbook(Workbook::new(rows.table.as_ref(), further)?)),
            None => None,
        };
        Ok(Self { rows, repeats: Repeats::default(), layout, target, batch: Vec::new() })
    }

    pub fn notes(&self) -> &[String] {
        &self.rows.notes
    }

    /// Reads the next batch, unless the file has ended. Its [rows](Self::rows) then need their [texts](Self::add).
    pub fn advance(&mut self, count: usize) -> Result<bool, FileError> {
        let distinct = self.rows.by_ref().filter(|row| self.repeats.is_new(row));
        self.batch = distinct.take(count).collect::<Result<_, _>>()?;
        Ok(!self.batch.is_empty())
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.batch.iter().filter(|row| row.aside.is_none())
    }

    /// Takes the table's own style off the batch's requests, for a caller that has another.
    pub fn without_style(&mut self) {
        let Some(table) = &self.rows.table else { return };
        let mut last = None;
        for row in &mut self.batch {
            let is_tables = |own: &mut Arc<_>| {
                last.as_ref().is_some_and(|last| Arc::ptr_eq(last, own)) || **own == table.schema.style
            };
            last = row.request.style.take_if(is_tables).or(last);
        }
    }

    /// A row's cells, each after its header.
    pub fn cells<'a>(&'a self, row: &Row) -> impl Iterator<Item = (&'a String, String)> {
        self.layout.header.iter().zip(self.layout.cells(row, &[])).take(self.layout.width)
    }

    /// A row that has none gets empty cells.
    pub fn add(&mut self, texts: &[Vec<String>]) -> Result<(), FileError> {
        let mut texts = texts.iter();
        for row in self.batch.drain(..) {
            let own = row.aside.is_none().then(|| texts.next()).flatten().map_or(&[][..], Vec::as_slice);
            match &mut self.target {
                Some(Target::Csv(csv)) => *csv += &self.layout.csv_line(&self.layout.cells(&row, own)),
                Some(Target::Workbook(workbook)) => workbook.add(&row, own)?,
                None => {}
            }
        }
        Ok(())
    }

    /// `None` without a format, and after the first call.
    pub fn finish(&mut self) -> Result<Option<Vec<u8>>, FileError> {
        let bytes = |target: Target| match target {
            Target::Csv(csv) => Ok(csv.into_bytes()),
            Target::Workbook(workbook) => workbook.finish(),
        };
        self.target.take().map(bytes).transpose()
    }
}
