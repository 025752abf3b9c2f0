//! Texts in tables that are safe to open in a spreadsheet.

mod converted;
mod csv;
mod new_xlsx;
mod same_xlsx;

pub use csv::{REPORT_HEADER, WithTexts, report_line};
use new_xlsx::NewXlsx;

use super::{
    error::{FileError, unwritable},
    layout::Table,
    origin::Origin,
    row::Row,
};

/// A workbook's cell holds no more characters.
const MAX_CELL_CHARS: usize = 32_767;
const NOT_KEPT: &str = "the workbook comes back as .xlsx with its sheets' values, types and number formats, and what is merged or hidden; \
    formulas become their results, and fonts, colours, widths, comments and charts are lost";

enum Target {
    New(Box<NewXlsx>),
    /// With each text by its row's line.
    Own(Origin, Vec<(usize, String)>),
}

/// The user's own workbook with one more column, or else a new one that holds their table.
pub struct Workbook {
    layout: WithTexts,
    target: Target,
}

fn is_too_long(text: &str) -> bool {
    text.len() > MAX_CELL_CHARS && text.encode_utf16().count() > MAX_CELL_CHARS
}

impl Workbook {
    pub fn new(table: Option<&Table>) -> Result<Self, FileError> {
        let layout = WithTexts::new(table);
        let target = match table.and_then(|table| table.origin.clone()) {
            Some(origin) => Target::Own(origin, Vec::new()),
            None => Target::New(NewXlsx::new(&layout.header, table).map_err(unwritable)?.into()),
        };
        Ok(Self { layout, target })
    }

    /// What the user should know of the workbook that this table gets.
    pub fn note(table: Option<&Table>) -> Option<&'static str> {
        table?.origin.as_ref().filter(|origin| !origin.is_xlsx).map(|_| NOT_KEPT)
    }

    /// Why a workbook cannot hold this row whole.
    pub fn fault<'a>(mut cells: impl Iterator<Item = &'a str>) -> Option<String> {
        cells.any(is_too_long).then(|| format!("a cell has more than the {MAX_CELL_CHARS} characters that a workbook can hold, and is cut; ask for CSV to have it whole"))
    }

    pub fn add(&mut self, row: &Row, text: &str) -> Result<(), FileError> {
        let cut = |cell: &str| {
            if is_too_long(cell) {
                cell[..cell.floor_char_boundary(MAX_CELL_CHARS - 3)].to_owned() + "…"
            } else {
                cell.to_owned()
            }
        };
        match &mut self.target {
            Target::New(new) => new
                .add(&self.layout.cells(row, text).iter().map(|cell| cut(cell)).collect::<Vec<String>>())
                .map_err(unwritable)?,
            Target::Own(_, texts) => texts.extend((!text.is_empty()).then(|| (row.line, cut(text)))),
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, FileError> {
        match self.target {
            Target::New(new) => new.finish().map_err(unwritable),
            Target::Own(origin, texts) => {
                let name = self.layout.header.last().cloned().unwrap_or_default();
                let column: Vec<(usize, String)> =
                    [(origin.header_line, name)].into_iter().chain(texts).collect();
                let converted = (!origin.is_xlsx).then(|| converted::to_xlsx(&origin.bytes)).transpose()?;
                same_xlsx::with_column(converted.as_deref().unwrap_or(&origin.bytes), origin.sheet, &column)
            }
        }
    }
}
