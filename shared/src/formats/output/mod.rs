//! Texts in tables that are safe to open in a spreadsheet.

mod converted;
mod csv;
mod markdown;
mod new_xlsx;
mod same_xlsx;

pub use csv::{WithTexts, report_header, report_line};
pub use markdown::{PageNames, page};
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
    /// For each new column, its header and then its texts, by their rows' lines.
    Own(Origin, Vec<Vec<(usize, String)>>),
}

/// The user's own workbook with its columns of texts, or else a new one that holds their table.
pub struct Workbook {
    layout: WithTexts,
    target: Target,
}

fn is_too_long(text: &str) -> bool {
    text.len() > MAX_CELL_CHARS && text.encode_utf16().count() > MAX_CELL_CHARS
}

impl Workbook {
    /// `further` names the style's further texts.
    pub fn new(table: Option<&Table>, further: &[String]) -> Result<Self, FileError> {
        let layout = WithTexts::new(table, further);
        let target = match table.and_then(|table| table.origin.clone()) {
            Some(origin) => {
                let columns = layout.header[layout.width..]
                    .iter()
                    .map(|name| vec![(origin.header_line, name.clone())])
                    .collect();
                Target::Own(origin, columns)
            }
            None => Target::New(NewXlsx::new(&layout, table).map_err(unwritable)?.into()),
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

    pub fn add(&mut self, row: &Row, texts: &[String]) -> Result<(), FileError> {
        let cut = |cell: &str| {
            if is_too_long(cell) {
                cell[..cell.floor_char_boundary(MAX_CELL_CHARS - 3)].to_owned() + "…"
            } else {
                cell.to_owned()
            }
        };
        match &mut self.target {
            Target::New(new) => new
                .add(&self.layout.cells(row, texts).iter().map(|cell| cut(cell)).collect::<Vec<String>>())
                .map_err(unwritable)?,
            Target::Own(_, columns) => {
                for (column, text) in columns.iter_mut().zip(texts).filter(|(_, text)| !text.is_empty()) {
                    column.push((row.line, cut(text)));
                }
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, FileError> {
        match self.target {
            Target::New(new) => new.finish().map_err(unwritable),
            Target::Own(origin, columns) => {
                let bytes =
                    if origin.is_xlsx { origin.bytes.to_vec() } else { converted::to_xlsx(&origin.bytes)? };
                columns
                    .iter()
                    .try_fold(bytes, |bytes, column| same_xlsx::with_column(&bytes, origin.sheet, column))
            }
        }
    }
}
