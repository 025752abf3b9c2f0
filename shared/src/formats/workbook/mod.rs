//! Excel's and OpenDocument's workbooks, which are read whole, and as they are shown.

mod book;
mod footnotes;
mod ods;
mod ods_formats;
mod shown;
mod table;
mod xls;
mod xls_looks;
mod xlsx;
pub mod xml;

use std::io::Read;

pub use book::{Book, Content, Epoch, Sheet};
pub use xlsx::{column_name, place_of, sheet_path};

use super::{
    error::FileError,
    grid,
    options::ReadOptions,
    origin::Origin,
    rows::Rows,
    text::{MAX_FILE_BYTES, too_large},
};

/// Whether it is an .xlsx, and its sheets.
pub fn open(bytes: &[u8]) -> Result<(bool, Book<'_>), FileError> {
    let Ok(mut archive) = xml::Archive::new(bytes) else { return Ok((false, xls::open(bytes)?)) };
    archive.check_size()?;
    match () {
        () if archive.has("content.xml") => Ok((false, ods::open(archive)?)),
        () if archive.has("xl/workbook.bin") => Ok((false, xls::open(bytes)?)),
        () => Ok((true, xlsx::open(archive)?)),
    }
}

/// Of the sheet that the options name, or else of the first that has a header and a row.
pub fn rows(file: impl Read, options: &ReadOptions) -> Result<Rows<'static>, FileError> {
    let mut bytes = Vec::new();
    if file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let (is_xlsx, mut book) = open(&bytes)?;
    let shown: Vec<(usize, String)> = book
        .tabs
        .iter()
        .enumerate()
        .filter(|(_, tab)| !tab.is_hidden)
        .map(|(place, tab)| (place, tab.name.clone()))
        .collect();
    let names: Vec<String> = shown.iter().map(|(_, name)| name.clone()).collect();
    let wanted = options.sheet.as_deref();
    for (place, name) in shown
        .iter()
        .filter(|(_, name)| wanted.is_none_or(|wanted| wanted.to_lowercase() == name.to_lowercase()))
    {
        let Some(table) = table::Table::find((book.sheet)(*place)?, wanted.is_some() || names.len() == 1)?
        else {
            continue;
        };
        let of_sheets = (names.len() > 1 && wanted.is_none())
            .then(|| format!("of the sheets {}, only \"{name}\" is read", names.join(", ")));
        let rows = grid::rows(table.grid(), grid::survey(table.grid(), options)?, options)?;
        let mut rows = rows.noting(table.notes).noting(book.note.map(str::to_owned)).noting(of_sheets);
        let origin =
            Origin { bytes: bytes[..].into(), sheet: *place, header_line: table.header_line, is_xlsx };
        rows.table.iter_mut().for_each(|table| table.origin = Some(origin.clone()));
        rows.sheets = names;
        return Ok(rows);
    }
    Err(FileError::Whole(match wanted {
        Some(wanted) => {
            format!("it has no sheet with rows called \"{wanted}\"; its sheets are {}", names.join(", "))
        }
        None => "it has no rows".to_owned(),
    }))
}
