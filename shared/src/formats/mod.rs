//! Users' files: bytes to rows of requests, and texts back into files. The command line and the page both come here.

mod csv;
mod error;
mod export;
mod format;
mod grid;
mod json;
mod layout;
mod options;
mod origin;
pub mod output;
mod pairs;
mod rdf;
mod repeats;
mod row;
mod rows;
mod sheet;
mod statements;
mod text;
pub mod webnlg;
mod workbook;

use std::io::{Read, Seek};

pub use error::FileError;
pub use export::{Export, ExportFormat};
pub use format::Format;
pub use layout::Table;
pub use options::ReadOptions;
pub use repeats::Repeats;
pub use row::{Aside, Row, covering};
pub use rows::Rows;
pub use sheet::{MAX_SHEET_BYTES, Sheet, SheetRow};
pub use text::{MAX_FILE_BYTES, decode, whole_text};

/// How much of a file's text shows its format.
const SNIFFED_BYTES: u64 = 16 << 10;

fn start_of(file: impl Read, bytes: u64) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(bytes).read_to_end(&mut start).map(|_| start)
}

impl<'a> Rows<'a> {
    /// A table is read twice: once to learn its columns, and then as its rows are needed.
    pub fn read(
        format: Format,
        mut file: impl Read + Seek + Send + 'a,
        options: &ReadOptions,
    ) -> Result<Self, FileError> {
        let mut format = format.or_signed(&start_of(&mut file, 4)?)?;
        file.rewind()?;
        if format == Format::Lines {
            let start = start_of(decode(&mut file, true)?, SNIFFED_BYTES)?;
            let whole_lines =
                start.iter().rposition(|&byte| byte == b'\n').filter(|_| start.len() as u64 == SNIFFED_BYTES);
            format = Format::of_text(&String::from_utf8_lossy(&start[..whole_lines.unwrap_or(start.len())]));
            file.rewind()?;
        }
        let rows = match format {
            Format::Table => {
                let survey = grid::survey(csv::grid(decode(&mut file, true)?)?, options)?;
                file.rewind()?;
                grid::rows(csv::grid(decode(file, true)?)?, survey, options)?
            }
            Format::Workbook => workbook::rows(file, options)?,
            Format::Lines | Format::JsonLines => {
                let may_be_legacy = format == Format::Lines;
                let layout = json::layout_of_lines(decode(&mut file, may_be_legacy)?, options)?;
                file.rewind()?;
                json::lines(decode(file, may_be_legacy)?, layout, options)
            }
            Format::Pairs => pairs::rows(&whole_text(decode(file, true)?)?, options)?,
            Format::Json => json::whole(&whole_text(decode(file, false)?)?, options)?,
            Format::Xml => Self::of_all(webnlg::rows(&whole_text(decode(file, true)?)?)?),
            Format::Turtle => rdf::turtle_rows(&whole_text(decode(file, false)?)?, options),
        };
        Ok(rows.styled_by_default(options))
    }

    /// A request or bare facts on each line, each read as it comes and by itself.
    pub fn of_pipe(pipe: impl Read + Send + 'a, options: &ReadOptions) -> Result<Self, FileError> {
        Ok(json::lines(decode(pipe, false)?, None, options).styled_by_default(options))
    }
}
