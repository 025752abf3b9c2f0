//! Why a file cannot be read.

use crate::table::{SchemaError, style::Mistake};

/// What makes a whole file unreadable. The caller adds the file's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("{0}")]
    Whole(String),
    #[error("line {line}: {cause}")]
    At { line: usize, cause: String },
    /// The style does not suit the file.
    #[error(transparent)]
    Style(#[from] Mistake),
}

impl FileError {
    pub(super) fn at(line: usize, cause: impl ToString) -> Self {
        Self::At { line, cause: cause.to_string() }
    }
}

impl From<std::io::Error> for FileError {
    fn from(error: std::io::Error) -> Self {
        Self::Whole(error.to_string())
    }
}

impl From<SchemaError> for FileError {
    fn from(error: SchemaError) -> Self {
        match error {
            SchemaError::Style(mistake) => Self::Style(mistake),
            other => Self::Whole(other.to_string()),
        }
    }
}

pub(super) fn unwritable(error: impl std::fmt::Display) -> FileError {
    FileError::Whole(format!("the workbook cannot be written: {error}"))
}
