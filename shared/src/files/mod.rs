//! Users' files, as rows of requests. The command line and the page both read them here.

mod error;
mod format;
mod json;
mod layout;
mod lines;
mod rdf;
mod records;
mod repeats;
mod rows;
pub mod spreadsheet;
mod statements;
mod table;
pub mod webnlg;

use std::io::Read;

pub use error::FileError;
pub use format::Format;
pub use layout::Columns;
pub use lines::{MAX_FILE_BYTES, decode, whole_text};
pub use repeats::Repeats;
pub use rows::{Row, Rows};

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
}
