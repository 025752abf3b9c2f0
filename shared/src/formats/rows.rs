//! A file's rows, with what is known of the whole file.

use std::sync::Arc;

use super::{
    error::FileError,
    layout::{Layout, Table},
    options::ReadOptions,
    row::Row,
};

/// A file's rows, in order. Tables of records and files of lines are read as they are needed.
pub struct Rows<'a> {
    /// What is known of a file of records.
    pub table: Option<Table>,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
    /// Of a workbook.
    pub sheets: Vec<String>,
    rows: Box<dyn Iterator<Item = Result<Row, FileError>> + Send + 'a>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(rows: impl Iterator<Item = Result<Row, FileError>> + Send + 'a) -> Self {
        Self { table: None, notes: Vec::new(), sheets: Vec::new(), rows: Box::new(rows) }
    }

    pub(super) fn of_all(rows: Vec<Row>) -> Self {
        Self::new(rows.into_iter().map(Ok))
    }

    pub(super) fn under(self, layout: Layout) -> Self {
        let notes = layout.table.schema.notes.clone();
        Self { table: Some(layout.table), ..self.noting(notes) }
    }

    pub(super) fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    pub(super) fn styled_by_default(self, options: &ReadOptions) -> Self {
        let Some(style) = options.style.clone().map(Arc::new) else { return self };
        let styled = move |mut row: Row| {
            row.request.style.get_or_insert_with(|| Arc::clone(&style));
            row
        };
        Self { rows: Box::new(self.rows.map(move |row| row.map(&styled))), ..self }
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rows.next()
    }
}
