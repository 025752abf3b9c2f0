//! Users' files, as rows of requests. The command line and the page both read them here.

mod inputs;
mod json;
mod layout;
mod lines;
mod rdf;
mod records;
pub mod spreadsheet;
mod table;
pub mod webnlg;

use std::io::Read;

pub use lines::{MAX_FILE_BYTES, decode, whole_text};
use serde_json::Value;

use crate::generate::{GivenFacts, Request};

/// What makes a whole file unreadable. The caller adds the file's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("{0}")]
    Whole(String),
    #[error("line {line}: {cause}")]
    At { line: usize, cause: String },
}

impl FileError {
    fn at(line: usize, cause: impl ToString) -> Self {
        Self::At { line, cause: cause.to_string() }
    }
}

impl From<std::io::Error> for FileError {
    fn from(error: std::io::Error) -> Self {
        Self::Whole(error.to_string())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table,
    Json,
    JsonLines,
    /// A request or bare facts on each line.
    Lines,
    Xml,
    /// N-Triples too, which is a part of it.
    Turtle,
}

impl Format {
    /// By the name's extension.
    pub fn of(name: &str) -> Result<Self, FileError> {
        Ok(match name.rsplit_once('.').unwrap_or_default().1.to_lowercase().as_str() {
            "csv" | "tsv" | "tab" => Self::Table,
            "json" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "xml" => Self::Xml,
            "ttl" | "nt" => Self::Turtle,
            "xlsx" | "xls" | "ods" | "numbers" => {
                return Err(FileError::Whole("it is a workbook; save the sheet as CSV".to_owned()));
            }
            _ => Self::Lines,
        })
    }
}

/// Columns of a table, or keys of flat JSON objects, that the user names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Columns {
    pub subject: Option<String>,
    /// Holds example texts.
    pub text: Option<String>,
}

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
    fn new(line: usize, id: Value, facts: Result<GivenFacts, String>) -> Self {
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
    rows: Box<dyn Iterator<Item = Result<Row, FileError>> + 'a>,
}

impl<'a> Rows<'a> {
    pub fn read(format: Format, file: impl Read + 'a, columns: &Columns) -> Result<Self, FileError> {
        let file = decode(file, matches!(format, Format::Table | Format::Lines | Format::Xml))?;
        let all = match format {
            Format::Table => return table::read(file, columns),
            Format::Lines | Format::JsonLines => return Ok(Self::new(json::lines(file, columns.clone()))),
            Format::Json => json::whole(&whole_text(file)?, columns)?,
            Format::Xml => webnlg::rows(&whole_text(file)?)?,
            Format::Turtle => rdf::rows(&whole_text(file)?)?,
        };
        Ok(Self::new(all.into_iter().map(Ok)))
    }

    fn new(rows: impl Iterator<Item = Result<Row, FileError>> + 'a) -> Self {
        Self { fact_columns: Vec::new(), text_column: None, rows: Box::new(rows) }
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rows.next()
    }
}

/// Tells which of a corpus's rows repeat an earlier input. It keeps 16 bytes of each.
#[derive(Default)]
pub struct Repeats(std::collections::HashSet<[u8; 16]>);

impl Repeats {
    pub fn has_seen(&mut self, row: &Row) -> bool {
        use sha2::Digest;
        let Some((facts, _)) = row.is_example.then(|| row.request.read().ok()).flatten() else {
            return false;
        };
        let digest = sha2::Sha256::digest(format!("{facts:?}"));
        !self.0.insert(*digest.first_chunk().expect("a digest has 32 bytes"))
    }
}
