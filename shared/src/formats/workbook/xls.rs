//! Reads Excel's binary workbooks, whose values calamine gives.

use std::{io::Cursor, rc::Rc};

use calamine::{Data, Dimensions, Range, Reader, SheetType, SheetVisible, Xls, Xlsb};

use super::{
    book::{Book, Cell, Content, Epoch, Format, Sheet, Tab, unreadable},
    xls_looks::{Looks, RunStarts, SheetLooks},
};
use crate::formats::error::FileError;

const WITHOUT_LOOKS: &str = "this kind of workbook is read without its number formats, and with what it hides; save it as .xlsx to have it read as it is shown";

fn runs_of(text: &str, starts: &RunStarts) -> Content {
    let units: Vec<u16> = text.encode_utf16().collect();
    let starts = || [(0, false)].into_iter().chain(starts.iter().copied());
    let ends = starts().skip(1).map(|start| start.0).chain([units.len()]);
    let run = |((start, is_raised), end)| {
        (String::from_utf16_lossy(units.get(start..end).unwrap_or_default()), is_raised)
    };
    Content::of_runs(starts().zip(ends).map(run).filter(|run| !run.0.is_empty()).collect())
}

fn sheet(range: &Range<Data>, merges: Vec<Dimensions>, looks: SheetLooks, is_mac: bool) -> Sheet {
    let (top, left) = range.start().unwrap_or_default();
    let [general, day, moment, duration] =
        ["General", "yyyy-mm-dd", "yyyy-mm-dd hh:mm", "[h]:mm:ss"].map(Format::new);
    let cell = |(row, column, data): (usize, usize, &Data)| {
        let place = (top + row as u32, left + column as u32);
        let (content, usual) = match data {
            Data::Int(number) => (Content::Number(*number as f64), &general),
            Data::Float(number) => (Content::Number(*number), &general),
            Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
                (Content::Number(time.as_f64()), &duration)
            }
            Data::DateTime(time) => {
                (Content::Number(time.as_f64()), if time.as_f64().fract() == 0.0 { &day } else { &moment })
            }
            Data::Bool(holds) => (Content::Flag(*holds), &general),
            Data::Error(error) => (Content::Error(error.to_string().into()), &general),
            text => (runs_of(&text.to_string(), looks.runs.get(&place).unwrap_or(&Vec::new())), &general),
        };
        Cell {
            row: place.0,
            column: place.1,
            content,
            format: Rc::clone(looks.formats.get(&place).unwrap_or(usual)),
        }
    };
    Sheet {
        cells: range.used_cells().map(cell).collect(),
        merges: merges
            .iter()
            .map(|merge| (merge.start.0..merge.end.0 + 1, merge.start.1..merge.end.1 + 1))
            .collect(),
        hidden_rows: looks.hidden_rows,
        hidden_columns: looks.hidden_columns,
        epoch: if is_mac { Epoch::Mac } else { Epoch::Windows },
    }
}

/// The worksheets' tabs, and their places among the charts and macros.
fn tabs(all: &[calamine::Sheet]) -> (Vec<Tab>, Vec<(usize, String)>) {
    let worksheets = all.iter().enumerate().filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet);
    worksheets
        .map(|(place, sheet)| {
            (
                Tab { name: sheet.name.clone(), is_hidden: sheet.visible != SheetVisible::Visible },
                (place, sheet.name.clone()),
            )
        })
        .unzip()
}

pub fn open(bytes: &[u8]) -> Result<Book<'_>, FileError> {
    if bytes.starts_with(b"PK") {
        let mut book = Xlsb::new(Cursor::new(bytes)).map_err(unreadable)?;
        let (tabs, places) = tabs(book.sheets_metadata());
        let sheet = move |index: usize| {
            let name = &places[index].1;
            let merges = book.merge_cells_by_sheet_name(name).map_err(unreadable)?;
            Ok(sheet(
                &book.worksheet_range(name).map_err(unreadable)?,
                merges,
                SheetLooks::default(),
                book.has_1904_epoch(),
            ))
        };
        return Ok(Book { tabs, sheet: Box::new(sheet), note: Some(WITHOUT_LOOKS) });
    }
    let (mut book, looks) = (Xls::new(Cursor::new(bytes)).map_err(unreadable)?, Looks::read(bytes));
    let ((tabs, places), note) = (tabs(book.sheets_metadata()), looks.is_none().then_some(WITHOUT_LOOKS));
    let sheet = move |index: usize| {
        let (place, name) = &places[index];
        let (merges, looks) = (
            book.merge_cells_by_sheet_name(name).map_err(unreadable)?,
            looks.as_ref().map(|looks| looks.of_sheet(*place)),
        );
        Ok(sheet(
            &book.worksheet_range(name).map_err(unreadable)?,
            merges,
            looks.unwrap_or_default(),
            book.has_1904_epoch(),
        ))
    };
    Ok(Book { tabs, sheet: Box::new(sheet), note })
}
