//! The formats that Sayso reads.

use super::FileError;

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
