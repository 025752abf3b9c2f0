//! Texts in tables that are safe to open in a spreadsheet.

use std::io::Write;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, XlsxError};

use super::{layout::Table, row::Row};
use crate::{english::Date, facts::slot_key, generate::Response};

/// It makes Excel read UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
pub const REPORT_HEADER: &str = "\u{feff}line,id,subject,text,plan,notes,error\r\n";
/// In characters.
const TEXT_WIDTH: f64 = 100.0;

/// A cell that could be taken for a formula gets an apostrophe, and so stays text.
fn cell(text: &str) -> String {
    let is_figure = text == "-"
        || text
            .strip_prefix('-')
            .is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || ".,%".contains(c)));
    let is_formula =
        text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠']);
    format!("\"{}{}\"", if is_formula && !is_figure { "'" } else { "" }, text.replace('"', "\"\""))
}

/// One line under [`REPORT_HEADER`].
pub fn report_line(row: &Row, outcome: Result<&Response, &str>) -> String {
    let (text, plan, notes) = outcome.map_or(Default::default(), |response| {
        (response.text.as_str(), response.plan.as_str(), response.notes().collect::<Vec<String>>().join(" "))
    });
    let cells = [
        &row.id(),
        &row.subject().unwrap_or_default(),
        text,
        plan,
        &notes,
        outcome.err().unwrap_or_default(),
    ]
    .map(cell);
    format!("{},{}\r\n", row.line, cells.join(","))
}

/// The user's own table with a column of texts, or for any other file the rows' lines, ids and subjects.
pub struct WithTexts {
    pub header: Vec<String>,
    separator: char,
    is_table: bool,
}

impl WithTexts {
    pub fn new(table: Option<&Table>) -> Self {
        let mut header = table.map_or_else(
            || ["line", "id", "subject"].map(str::to_owned).to_vec(),
            |table| table.header.clone(),
        );
        let names = ["text".to_owned(), "generated text".to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("generated text {number}")));
        let name = names.into_iter().find(|name| header.iter().all(|own| slot_key(own) != slot_key(name)));
        header.extend(name);
        // Where decimals have commas, a spreadsheet expects its semicolons back.
        Self {
            header,
            separator: if table.is_some_and(|table| table.separator == ';') { ';' } else { ',' },
            is_table: table.is_some(),
        }
    }

    /// Cells past the header's stay in its last column, so that none is lost.
    pub fn cells(&self, row: &Row, text: &str) -> Vec<String> {
        let width = self.header.len() - 1;
        let mut cells = if self.is_table {
            row.cells.clone()
        } else {
            vec![row.line.to_string(), row.id(), row.subject().unwrap_or_default()]
        };
        while cells.len() > width
            && let Some(extra) = cells.pop()
        {
            if let Some(last) = cells.last_mut().filter(|_| !extra.is_empty()) {
                *last = format!("{last}{}{extra}", self.separator);
            }
        }
        cells.resize(width, String::new());
        cells.push(text.to_owned());
        cells
    }

    pub fn csv_header(&self) -> String {
        format!("{BYTE_ORDER_MARK}{}", self.csv_line(&self.header))
    }

    pub fn csv_line(&self, cells: &[String]) -> String {
        cells.iter().map(|text| cell(text)).collect::<Vec<String>>().join(&self.separator.to_string())
            + "\r\n"
    }
}

/// An .xlsx file of one sheet. A cell is a number or a date where that keeps its spelling, and never a formula.
pub struct Xlsx {
    workbook: Workbook,
    rows: u32,
}

impl Xlsx {
    pub fn new(header: &[String]) -> Result<Self, XlsxError> {
        let mut workbook = Workbook::new();
        #[cfg(not(target_arch = "wasm32"))]
        let sheet = workbook.add_worksheet_with_constant_memory()?;
        #[cfg(target_arch = "wasm32")]
        let sheet = workbook.add_worksheet();
        for (column, name) in (0..).zip(header) {
            let is_text = usize::from(column) + 1 == header.len();
            sheet.set_column_width(
                column,
                if is_text { TEXT_WIDTH } else { name.chars().count().clamp(14, 30) as f64 },
            )?;
            sheet.write_string_with_format(0, column, name, &Format::new().set_bold())?;
        }
        sheet.set_freeze_panes(1, 0)?;
        Ok(Self { workbook, rows: 1 })
    }

    pub fn add(&mut self, cells: &[String]) -> Result<(), XlsxError> {
        let (sheet, row) = (self.workbook.worksheet_from_index(0)?, self.rows);
        for (column, text) in (0..).zip(cells).filter(|(_, text)| !text.is_empty()) {
            let number = text
                .parse::<f64>()
                .ok()
                .filter(|number| number.is_finite() && text.len() <= 15 && number.to_string() == *text);
            let date = Date::from_iso(text)
                .filter(|_| text.len() == 10)
                .and_then(|_| ExcelDateTime::parse_from_str(text).ok());
            match (number, date) {
                (Some(number), _) => sheet.write_number(row, column, number),
                (_, Some(date)) => sheet.write_datetime_with_format(
                    row,
                    column,
                    date,
                    &Format::new().set_num_format("yyyy-mm-dd"),
                ),
                _ => sheet.write_string(row, column, text),
            }?;
        }
        self.rows += 1;
        Ok(())
    }

    pub fn finish(mut self, out: impl Write + Send) -> Result<(), XlsxError> {
        self.workbook.save_to_writer(out)
    }
}

#[test]
fn a_formula_stays_text_and_a_negative_number_a_number() {
    let row = Row::new(4, "@a".into(), Ok("name[=SUM(\"A1\")]".into()));
    assert_eq!(report_line(&row, Err("no")), "4,\"'@a\",\"'=SUM(\"\"A1\"\")\",\"\",\"\",\"\",\"no\"\r\n");
    assert_eq!(["-1.5", "-1+A1", "+44 20"].map(cell), ["\"-1.5\"", "\"'-1+A1\"", "\"'+44 20\""]);
}
