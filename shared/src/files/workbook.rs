//! Excel's and OpenDocument's workbooks, which are read whole.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
    rc::Rc,
};

use calamine::{Data, Reader, SheetVisible, Sheets};

use super::{
    error::FileError,
    grid::{Grid, Record, SAMPLE_LINES, check_header, filled, find_header},
    layout::MAX_COLUMNS,
    lines::{MAX_FILE_BYTES, too_large},
};
use crate::unicode::{Form, normalized};

/// A small file may unpack to a huge one.
const MAX_UNPACKED_BYTES: u128 = 512 << 20;
const MAX_CELLS: usize = 20_000_000;

/// Rows that are not empty, by their number.
type Cells = BTreeMap<usize, Vec<String>>;

pub struct Sheet {
    name: String,
    /// Of all that are not hidden.
    pub names: Vec<String>,
    rows: Rc<Vec<(usize, Vec<String>)>>,
}

fn unreadable(error: impl std::fmt::Display) -> FileError {
    FileError::Whole(format!(
        "it is no Excel or OpenDocument workbook that can be read ({error}); save the sheet as .xlsx or CSV"
    ))
}

/// As a CSV would hold it. Spreadsheets show 15 digits, and so hide what binary fractions add.
fn text(cell: Data) -> String {
    match cell {
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let (date, seconds) = (
                format!("{year}-{month:02}-{day:02}"),
                if second == 0 { String::new() } else { format!(":{second:02}") },
            );
            match () {
                () if time.is_duration() || time.as_f64() < 1.0 => {
                    format!("{}:{minute:02}{seconds}", 24 * time.as_f64() as u64 + u64::from(hour))
                }
                () if (hour, minute, second) == (0, 0, 0) => date,
                () => format!("{date} {hour:02}:{minute:02}{seconds}"),
            }
        }
        other => normalized(&other.to_string(), Form::Nfc),
    }
}

fn cells_of(book: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Result<Cells, FileError> {
    let (mut rows, mut count) = (Cells::new(), 0);
    let mut put = |row: usize, column: usize, cell: Data| {
        let cell = text(cell);
        if cell.is_empty() {
            return Ok(());
        }
        let cells = rows.entry(row + 1).or_default();
        count += (column + 1).saturating_sub(cells.len());
        if column >= MAX_COLUMNS || count > MAX_CELLS {
            return Err(FileError::at(
                row + 1,
                format!("the sheet has more than {MAX_COLUMNS} columns or {MAX_CELLS} cells"),
            ));
        }
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = cell;
        Ok(())
    };
    // One stray cell far away would make a whole range huge.
    if let Sheets::Xlsx(book) = book {
        let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = reader.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            put(row as usize, column as usize, cell.get_value().clone().into())?;
        }
    } else {
        let range = book.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, cell)| {
            put(top as usize + row, left as usize + column, cell.clone())
        })?;
    }
    Ok(rows)
}

/// The sheet of that name, or else the first that has a header and a row.
pub fn read(file: impl Read, wanted: Option<&str>) -> Result<Sheet, FileError> {
    let mut bytes = Vec::new();
    if file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_FILE_BYTES {
        return Err(too_large());
    }
    if zip::ZipArchive::new(Cursor::new(&bytes))
        .is_ok_and(|archive| archive.decompressed_size() > Some(MAX_UNPACKED_BYTES))
    {
        return Err(FileError::Whole(format!(
            "it unpacks to more than {} MiB; save the sheet as CSV",
            MAX_UNPACKED_BYTES >> 20
        )));
    }
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(unreadable)?;
    let shown = book.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    });
    let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    for name in
        names.iter().filter(|name| wanted.is_none_or(|wanted| wanted.to_lowercase() == name.to_lowercase()))
    {
        let mut rows: Vec<(usize, Vec<String>)> = cells_of(&mut book, name)?.into_iter().collect();
        if rows.len() > 1
            && (wanted.is_some() || names.len() == 1 || rows.iter().any(|(_, cells)| filled(cells) > 1))
        {
            // A table need not start in the first column.
            let margin = rows
                .iter()
                .filter_map(|(_, cells)| cells.iter().position(|cell| !cell.is_empty()))
                .min()
                .unwrap_or(0);
            let width = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
            rows.iter_mut().for_each(|(_, cells)| _ = cells.drain(..margin));
            rows.iter_mut()
                .take(SAMPLE_LINES)
                .for_each(|(_, cells)| cells.resize(width - margin, String::new()));
            return Ok(Sheet { name: name.clone(), names: names.clone(), rows: Rc::new(rows) });
        }
    }
    Err(FileError::Whole(match wanted {
        Some(wanted) => {
            format!("it has no sheet with rows called \"{wanted}\"; its sheets are {}", names.join(", "))
        }
        None => "it has no rows".to_owned(),
    }))
}

impl Sheet {
    pub fn grid(&self) -> Result<Grid<'static>, FileError> {
        let sample: Vec<Vec<String>> =
            self.rows.iter().take(SAMPLE_LINES).map(|(_, cells)| cells.clone()).collect();
        let (index, rows) = (find_header(&sample), Rc::clone(&self.rows));
        let (header_line, header) = rows[index].clone();
        check_header(header_line, &header, &sample[index + 1..])?;
        let records = (index + 1..rows.len())
            .map(move |place| Ok(Record { line: rows[place].0, cells: rows[place].1.clone(), fault: None }));
        Ok(Grid { header_line, header, separator: ',', records: Box::new(records) })
    }

    pub fn note(&self) -> Option<String> {
        (self.names.len() > 1)
            .then(|| format!("of the sheets {}, only \"{}\" is read", self.names.join(", "), self.name))
    }
}
