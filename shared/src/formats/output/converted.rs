//! An .xls or an .ods as an .xlsx, with its values, types and number formats, and what is merged or hidden.

use rust_xlsxwriter::{Format, FormatScript, Workbook, Worksheet, XlsxError};

use crate::formats::{
    error::{FileError, unwritable},
    workbook::{self, Content, Epoch, Sheet},
};

const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: u32 = 1 << 14;
/// In characters, so that no date shows as ####.
const WIDTH: f64 = 18.0;

fn write(sheet: &Sheet, out: &mut Worksheet) -> Result<(), XlsxError> {
    let column_of = |column: u32| u16::try_from(column).map_err(|_| XlsxError::RowColumnLimitError);
    for (rows, columns) in sheet.merges.iter().filter(|(rows, columns)| rows.len() * columns.len() > 1) {
        out.merge_range(
            rows.start,
            column_of(columns.start)?,
            rows.end - 1,
            column_of(columns.end - 1)?,
            "",
            &Format::new(),
        )?;
    }
    let (plain, raised) = (Format::new(), Format::new().set_font_script(FormatScript::Superscript));
    for cell in &sheet.cells {
        let (row, column) = (cell.row, column_of(cell.column)?);
        let format = Format::new().set_num_format(if cell.format.code.is_empty() {
            "General"
        } else {
            &cell.format.code
        });
        let is_mac_date = sheet.epoch == Epoch::Mac
            && cell.format.parsed.as_ref().is_some_and(|format| format.shown_of_date().month);
        match &cell.content {
            Content::Text(text) => out.write_string_with_format(row, column, &**text, &format),
            Content::Runs(runs) => {
                let runs = runs
                    .iter()
                    .filter(|run| !run.0.is_empty())
                    .map(|(text, is_raised)| (if *is_raised { &raised } else { &plain }, text.as_str()));
                out.write_rich_string_with_format(
                    row,
                    column,
                    &runs.collect::<Vec<(&Format, &str)>>(),
                    &format,
                )
            }
            Content::Number(value) => out.write_number_with_format(
                row,
                column,
                value + if is_mac_date { 1462.0 } else { 0.0 },
                &format,
            ),
            Content::Flag(holds) => out.write_boolean_with_format(row, column, *holds, &format),
            // Only a formula can hold an error, and an error's name is one.
            Content::Error(error)
                if ["#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"]
                    .contains(&&**error) =>
            {
                out.write_formula_with_format(
                    row,
                    column,
                    rust_xlsxwriter::Formula::new(&**error).set_result(&**error),
                    &format,
                )
            }
            Content::Error(error) => out.write_string_with_format(row, column, &**error, &format),
            Content::Unsaved => continue,
        }?;
    }
    let (rows, columns) = sheet
        .cells
        .iter()
        .fold((0, 0), |(rows, columns), cell| (rows.max(cell.row + 1), columns.max(cell.column + 1)));
    (0..columns.min(MAX_COLUMNS))
        .try_for_each(|column| out.set_column_width(column as u16, WIDTH).map(drop))?;
    let within = |range: &std::ops::Range<u32>, end: u32| range.start..range.end.min(end);
    sheet
        .hidden_rows
        .iter()
        .flat_map(|range| within(range, rows.min(MAX_ROWS)))
        .try_for_each(|row| out.set_row_hidden(row).map(drop))?;
    sheet
        .hidden_columns
        .iter()
        .flat_map(|range| within(range, columns.min(MAX_COLUMNS)))
        .try_for_each(|column| out.set_column_hidden(column as u16).map(drop))
}

pub fn to_xlsx(bytes: &[u8]) -> Result<Vec<u8>, FileError> {
    let ((_, mut book), mut workbook) = (workbook::open(bytes)?, Workbook::new());
    let first_shown = book.tabs.iter().position(|tab| !tab.is_hidden);
    for (place, tab) in book.tabs.iter().enumerate() {
        let out = workbook.add_worksheet();
        // Excel refuses some names that OpenDocument allows, and the sheet then keeps its number for a name.
        _ = out.set_name(&tab.name);
        out.set_active(Some(place) == first_shown).set_hidden(tab.is_hidden);
        write(&(book.sheet)(place)?, out).map_err(unwritable)?;
    }
    workbook.save_to_buffer().map_err(unwritable)
}
