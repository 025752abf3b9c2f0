//! Texts as CSV, in which no cell can be taken for a formula.

use crate::{
    facts::slot_key,
    formats::{layout::Table, row::Row},
    generate::Response,
    value::{DecimalMark, Number},
};

/// It makes Excel read UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const REPORT_COLUMNS: [&str; 7] = ["line", "id", "subject", "text", "plan", "notes", "error"];

fn is_figure(text: &str) -> bool {
    let is_amount =
        [DecimalMark::Point, DecimalMark::Comma].into_iter().any(|mark| Number::read(text, mark).is_some());
    // A spreadsheet would drop the plus of a telephone number.
    let is_phone = text
        .strip_prefix('+')
        .is_some_and(|rest| rest.len() > 6 && rest.chars().all(|c| c.is_ascii_digit() || c == ' '));
    is_amount && !is_phone
        || text
            .strip_prefix('-')
            .is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || ".,%".contains(c)))
}

/// A cell that could be taken for a formula gets an apostrophe, and so stays text.
fn add_cell(line: &mut String, text: &str) {
    let is_formula =
        text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠']);
    *line += if is_formula && !is_figure(text) { "\"'" } else { "\"" };
    for piece in text.split_inclusive('"') {
        line.extend([piece, if piece.ends_with('"') { "\"" } else { "" }]);
    }
    line.push('"');
}

fn cell(text: &str) -> String {
    let mut cell = String::new();
    add_cell(&mut cell, text);
    cell
}

/// Adds a column of texts under a name that the header does not have yet.
fn add_column(header: &mut Vec<String>, name: &str) {
    let numbered = (2..).map(|number| format!("generated {name} {number}"));
    let mut names = [name.to_owned(), format!("generated {name}")].into_iter().chain(numbered);
    let free = names.find(|name| header.iter().all(|own| slot_key(own) != slot_key(name)));
    header.extend(free);
}

/// `further` names the style's further texts, which come last.
pub fn report_header(further: &[String]) -> String {
    let mut header = REPORT_COLUMNS.map(str::to_owned).to_vec();
    further.iter().for_each(|name| add_column(&mut header, name));
    let added: String =
        header[REPORT_COLUMNS.len()..].iter().map(|name| format!(",{}", cell(name))).collect();
    format!("{BYTE_ORDER_MARK}{}{added}\r\n", REPORT_COLUMNS.join(","))
}

/// One line under the [`report_header`].
pub fn report_line(row: &Row, outcome: Result<&Response, &str>, further: &[String]) -> String {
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
    let added: String = further.iter().map(|text| format!(",{}", cell(text))).collect();
    format!("{},{}{added}\r\n", row.line, cells.join(","))
}

/// The user's own table with a column of texts, or for any other file the rows' lines, ids and subjects.
pub struct WithTexts {
    pub header: Vec<String>,
    /// How many columns come before the texts.
    pub width: usize,
    separator: char,
    is_table: bool,
}

impl WithTexts {
    pub fn new(table: Option<&Table>, further: &[String]) -> Self {
        let mut header = table.map_or_else(
            || ["line", "id", "subject"].map(str::to_owned).to_vec(),
            |table| table.header.clone(),
        );
        let width = header.len();
        ["text"]
            .into_iter()
            .chain(further.iter().map(String::as_str))
            .for_each(|name| add_column(&mut header, name));
        // Where decimals have commas, a spreadsheet expects its semicolons back.
        Self {
            header,
            width,
            separator: if table.is_some_and(|table| table.separator == ';') { ';' } else { ',' },
            is_table: table.is_some(),
        }
    }

    /// Cells past the header's stay in its last column, so that none is lost.
    pub fn cells(&self, row: &Row, texts: &[String]) -> Vec<String> {
        let width = self.width;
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
        cells.extend_from_slice(texts);
        cells.resize(self.header.len(), String::new());
        cells
    }

    pub fn csv_header(&self) -> String {
        format!("{BYTE_ORDER_MARK}{}", self.csv_line(&self.header))
    }

    pub fn csv_line(&self, cells: &[String]) -> String {
        let mut line = String::with_capacity(cells.iter().map(|text| text.len() + 4).sum());
        for (place, text) in cells.iter().enumerate() {
            line.extend((place > 0).then_some(self.separator));
            add_cell(&mut line, text);
        }
        line + "\r\n"
    }
}

#[test]
fn a_formula_stays_text_and_a_signed_amount_an_amount() {
    let row = Row::new(4, "@a".into(), Ok("name[=SUM(\"A1\")]".into()));
    assert_eq!(
        report_line(&row, Err("no"), &[]),
        "4,\"'@a\",\"'=SUM(\"\"A1\"\")\",\"\",\"\",\"\",\"no\"\r\n"
    );
    for (cells, guard) in
        [(["-1.5", "-$5.00", "+3%", "-1,5 €"], ""), (["-1+A1", "+44 20", "+442079460958", "@home"], "'")]
    {
        assert_eq!(cells.map(cell), cells.map(|text| format!("\"{guard}{text}\"")));
    }
}
