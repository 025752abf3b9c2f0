//! What every kind of workbook is read into.

use std::{ops::Range, rc::Rc};

use crate::{formats::error::FileError, value::NumberFormat};

pub const MAX_CELLS: usize = 20_000_000;

pub fn unreadable(error: impl std::fmt::Display) -> FileError {
    FileError::Whole(format!(
        "it is no Excel or OpenDocument workbook that can be read ({error}); save the sheet as .xlsx or CSV"
    ))
}

pub fn too_many_cells() -> FileError {
    FileError::Whole(format!("a sheet has more than {MAX_CELLS} cells"))
}

pub struct Tab {
    pub name: String,
    pub is_hidden: bool,
}

pub struct Book<'a> {
    pub tabs: Vec<Tab>,
    /// Reads the sheet at that place.
    pub sheet: Box<dyn FnMut(usize) -> Result<Sheet, FileError> + 'a>,
    /// What its format keeps from being read.
    pub note: Option<&'static str>,
}

/// The day that a date's serial number counts from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Epoch {
    /// Excel's, which has a February 29, 1900.
    #[default]
    Windows,
    Mac,
    OpenDocument,
}

#[derive(Debug, Default)]
pub struct Sheet {
    /// By row and then by column.
    pub cells: Vec<Cell>,
    /// These and all other places count from 0.
    pub hidden_rows: Vec<Range<u32>>,
    pub hidden_columns: Vec<Range<u32>>,
    /// Each one's rows and columns.
    pub merges: Vec<(Range<u32>, Range<u32>)>,
    pub epoch: Epoch,
}

#[derive(Debug, Clone)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
    pub content: Content,
    pub format: Rc<Format>,
}

/// A piece of text, and whether it is raised.
pub type Run = (String, bool);

#[derive(Debug, Clone)]
pub enum Content {
    Text(Rc<str>),
    /// Text of which some is raised.
    Runs(Rc<[Run]>),
    Number(f64),
    Flag(bool),
    Error(Rc<str>),
    /// A formula whose result the file does not hold.
    Unsaved,
}

impl Content {
    pub fn of_runs(runs: Vec<Run>) -> Self {
        match runs.iter().any(|(text, is_raised)| *is_raised && !text.trim().is_empty()) {
            true => Self::Runs(runs.into()),
            false => Self::Text(runs.into_iter().map(|run| run.0).collect::<String>().into()),
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim().is_empty())
    }
}

#[derive(Debug, Default)]
pub struct Format {
    pub code: String,
    /// `None` where a number is shown as it is stored.
    pub parsed: Option<NumberFormat>,
}

impl Format {
    pub fn new(code: &str) -> Rc<Self> {
        Rc::new(Self {
            code: code.to_owned(),
            parsed: NumberFormat::of_sheet(code).filter(|format| !format.is_general()),
        })
    }

    /// One of those that Excel knows by number. Its currency is that of the reader's computer, and is never guessed.
    pub fn built_in(id: u32) -> Rc<Self> {
        Self::new(match id {
            5 | 6 | 41 | 42 => "#,##0",
            7 | 8 | 43 | 44 => "#,##0.00",
            47 => "mm:ss.0",
            27..=31 | 34..=36 | 50..=58 => "yyyy-mm-dd",
            32 | 33 => "h:mm:ss",
            _ => ssfmt::format_code_from_id(id).unwrap_or("General"),
        })
    }
}
