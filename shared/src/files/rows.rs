//! What every format is read into.

use serde_json::Value;

use super::FileError;
use crate::generate::{GivenFacts, Request};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    /// Where it starts, from 1.
    pub line: usize,
    /// If there is a `fault`, only its id means anything.
    pub request: Request,
    pub fault: Option<String>,
    pub references: Vec<String>,
    /// WebNLG's field, such as `Airport`.
    pub category: String,
    /// Whether it is a corpus's row, which makes one input with any other that has its facts.
    pub is_example: bool,
}

impl Row {
    pub(super) fn new(line: usize, id: Value, facts: Result<GivenFacts, String>) -> Self {
        let fault = facts.as_ref().err().cloned();
        Self {
            line,
            request: Request { id, ..Request::new(facts.unwrap_or_default()) },
            fault,
            ..Self::default()
        }
    }
}

/// A file's rows, in order. Tables of records and files of lines are read as they are needed.
pub struct Rows<'a> {
    /// In a table of records, the columns that hold facts.
    pub fact_columns: Vec<String>,
    /// The column that was taken for example texts.
    pub text_column: Option<String>,
    pub(super) rows: Box<dyn Iterator<Item = Result<Row, FileError>> + 'a>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(rows: impl Iterator<Item = Result<Row, FileError>> + 'a) -> Self {
        Self { fact_columns: Vec::new(), text_column: None, rows: Box::new(rows) }
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rows.next()
    }
}
