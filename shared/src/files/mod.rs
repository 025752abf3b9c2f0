//! Users' files, as rows of requests. The command line and the page both read them here.

mod dates;
mod delimited;
mod error;
mod format;
mod grid;
mod header_words;
mod json;
mod json_items;
mod kinds;
mod layout;
mod lines;
mod options;
mod pairs;
mod rdf;
mod rdf_terms;
mod records;
mod repeats;
mod row;
mod rows;
mod sheet;
pub mod spreadsheet;
mod statements;
mod subject;
mod table;
mod tally;
mod triple_table;
pub mod webnlg;
mod workbook;

use std::io::{Read, Seek};

pub use error::FileError;
pub use format::Format;
pub use layout::{Column, MAX_COLUMNS, Table};
pub use lines::{MAX_FILE_BYTES, decode, whole_text};
pub use options::ReadOptions;
pub use repeats::Repeats;
pub use row::{Row, covering};
pub use rows::Rows;
pub use sheet::{MAX_SHEET_BYTES, Sheet, SheetRow};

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
        mut file: impl Read + Seek + 'a,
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
                let survey = table::survey(delimited::grid(decode(&mut file, true)?)?, options)?;
                file.rewind()?;
                table::rows(delimited::grid(decode(file, true)?)?, survey)?
            }
            Format::Workbook => {
                let sheet = workbook::read(file, options.sheet.as_deref())?;
                let mut rows = table::rows(sheet.grid()?, table::survey(sheet.grid()?, options)?)?;
                rows.notes.extend(sheet.note().filter(|_| options.sheet.is_none()));
                rows.sheets = sheet.names;
                rows
            }
            Format::Lines | Format::JsonLines => {
                let may_be_legacy = format == Format::Lines;
                let layout = json::layout_of_lines(decode(&mut file, may_be_legacy)?, options)?;
                file.rewind()?;
                json::lines(decode(file, may_be_legacy)?, layout, options)
            }
            Format::Pairs => pairs::rows(&whole_text(decode(file, true)?)?, options)?,
            Format::Json => json::whole(&whole_text(decode(file, false)?)?, options)?,
            Format::Xml => Self::of_all(webnlg::rows(&whole_text(decode(file, true)?)?)?),
            Format::Turtle => Self::of_all(rdf::rows(&whole_text(decode(file, false)?)?)?),
        };
        Ok(rows.styled_by_default(options))
    }

    /// A request or bare facts on each line, each read as it comes and by itself.
    pub fn of_pipe(pipe: impl Read + 'a, options: &ReadOptions) -> Result<Self, FileError> {
        Ok(json::lines(decode(pipe, false)?, None, options).styled_by_default(options))
    }
}
