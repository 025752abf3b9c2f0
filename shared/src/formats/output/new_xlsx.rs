//! A new .xlsx of one sheet, for a table that came as text.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, XlsxError};

use super::{csv::WithTexts, same_xlsx::TEXT_WIDTH};
use crate::{facts::slot_key, formats::layout::Table, table::style::Kind, value::Number};

/// A column is numbers or dates only if all of it can be, with its spelling kept. No cell is a formula.
pub struct NewXlsx {
    workbook: Workbook,
    kinds: Vec<Option<Kind>>,
    rows: u32,
}

impl NewXlsx {
    pub fn new(
        WithTexts { header, width, .. }: &WithTexts,
        table: Option<&Table>,
    ) -> Result<Self, XlsxError> {
        let mut workbook = Workbook::new();
        #[cfg(not(target_arch = "wasm32"))]
        let sheet = workbook.add_worksheet_with_constant_memory()?;
        #[cfg(target_arch = "wasm32")]
        let sheet = workbook.add_worksheet();
        for (column, name) in (0..).zip(header) {
            let is_text = usize::from(column) >= *width;
            sheet.set_column_width(
                column,
                if is_text { TEXT_WIDTH } else { name.chars().count().clamp(14, 30) as u32 },
            )?;
            sheet.write_string_with_format(0, column, name, &Format::new().set_bold())?;
        }
        sheet.set_freeze_panes(1, 0)?;
        let columns = table.iter().flat_map(|table| &table.schema.columns);
        let stored: std::collections::HashMap<String, Kind> =
            columns.filter_map(|column| Some((slot_key(&column.name), column.stored_as?))).collect();
        // Any other file's rows start with their lines.
        let kind = |name: &String| {
            stored
                .get(&slot_key(name))
                .copied()
                .or((table.is_none() && name == "line").then_some(Kind::Number))
        };
        Ok(Self { workbook, kinds: header.iter().map(kind).collect(), rows: 1 })
    }

    pub fn add(&mut self, cells: &[String]) -> Result<(), XlsxError> {
        let (sheet, row) = (self.workbook.worksheet_from_index(0)?, self.rows);
        for ((column, text), kind) in
            (0..).zip(cells).zip(&self.kinds).filter(|((_, text), _)| !text.is_empty())
        {
            let shown_as = |code: &str| Format::new().set_num_format(code);
            match kind {
                Some(Kind::Number)
                    if let Some((decimals, number)) =
                        Number::plain_decimals(text.trim()).zip(text.trim().parse::<f64>().ok()) =>
                {
                    match decimals > 0 && text.ends_with('0') || text.len() > 11 {
                        true => sheet.write_number_with_format(
                            row,
                            column,
                            number,
                            &shown_as(format!("0.{}", "0".repeat(decimals)).trim_end_matches('.')),
                        ),
                        false => sheet.write_number(row, column, number),
                    }
                }
                Some(Kind::Date) if let Ok(date) = ExcelDateTime::parse_from_str(text.trim()) => {
                    sheet.write_datetime_with_format(row, column, date, &shown_as("yyyy-mm-dd"))
                }
                _ => sheet.write_string(row, column, text),
            }?;
        }
        self.rows += 1;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, XlsxError> {
        self.workbook.save_to_buffer()
    }
}
