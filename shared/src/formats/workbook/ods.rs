//! Reads an .ods. The libraries that do leave out its formats, and what is hidden, merged or raised.

use std::rc::Rc;

use super::{
    book::{Book, Cell, Content, Epoch, Format, MAX_CELLS, Run, Sheet, Tab, too_many_cells},
    ods_formats::{ANY_CURRENCY, Styles},
    xml::{Archive, Tag, Token},
};
use crate::{
    formats::error::FileError,
    value::{CURRENCIES, Date},
};

/// December 30, 1899, counted from January 1, 1970.
pub const FIRST_DAY: i64 = -25_569;
/// No sheet has more rows or columns.
const MAX_REPEATS: u32 = 1 << 24;

/// The days of a time such as `PT09H30M00S`.
fn days_of_time(time: &str) -> Option<f64> {
    let (hours, rest) = time.trim_start_matches('-').strip_prefix("PT")?.split_once('H')?;
    let (minutes, seconds) = rest.strip_suffix('S')?.split_once('M')?;
    let days = days_of_clock([hours, minutes, seconds].into_iter())?;
    Some(if time.starts_with('-') { -days } else { days })
}

fn days_of_clock<'a>(parts: impl Iterator<Item = &'a str>) -> Option<f64> {
    parts.zip([24.0, 1440.0, 86_400.0]).map(|(part, per_day)| Some(part.parse::<f64>().ok()? / per_day)).sum()
}

fn days_of_date(date: &str) -> Option<f64> {
    let (day, clock) = date.split_once('T').unwrap_or((date, "0"));
    Some(
        (Date::parse(day)?.epoch_day()? - FIRST_DAY) as f64
            + days_of_clock(clock.trim_end_matches('Z').split(':'))?,
    )
}

/// The cell that is being read.
#[derive(Default)]
struct Open {
    /// `None` where its text is its value.
    value: Option<Content>,
    format: Option<Rc<Format>>,
    is_error: bool,
    has_formula: bool,
    repeats: u32,
    runs: Vec<Run>,
    /// For each open paragraph and span, whether it is raised.
    spans: Vec<bool>,
}

#[derive(Default)]
struct Reader {
    styles: Styles,
    sheets: Vec<(Tab, Sheet)>,
    /// Where each run of columns ends, and its cells' style.
    column_styles: Vec<(u32, Option<String>)>,
    row: u32,
    row_repeats: u32,
    /// Where the row's cells start among the sheet's.
    row_start: usize,
    column: u32,
    cells: usize,
    open: Open,
    /// How many comments and drawings are open, whose text is no cell's.
    asides: usize,
}

fn repeats(tag: &Tag, name: &str) -> u32 {
    tag.number(name).unwrap_or(1).clamp(1, MAX_REPEATS)
}

impl Reader {
    fn open_cell(&mut self, tag: &Tag) {
        let number = |value: Option<f64>| value.filter(|value| value.is_finite()).map(Content::Number);
        let (date, time) =
            (tag.get("date-value").unwrap_or_default(), tag.get("time-value").unwrap_or_default());
        let (value, usual) = match tag.get("value-type").as_deref() {
            Some("float" | "currency") => (number(tag.number("value")), "General"),
            Some("percentage") => (number(tag.number("value")), "0.##%"),
            Some("date") => (
                number(days_of_date(&date)),
                if date.contains('T') { "yyyy-mm-dd hh:mm" } else { "yyyy-mm-dd" },
            ),
            Some("time") => {
                (number(days_of_time(&time)), if time.ends_with("M00S") { "[hh]:mm" } else { "[hh]:mm:ss" })
            }
            Some("boolean") => (Some(Content::Flag(tag.is_set("boolean-value"))), "General"),
            _ => (None, "General"),
        };
        let of_column = || {
            self.column_styles.get(self.column_styles.partition_point(|own| own.0 <= self.column))?.1.clone()
        };
        let format = tag.get("style-name").or_else(of_column).and_then(|style| self.styles.format_of(&style));
        self.open = Open {
            format: format.or_else(|| (usual != "General").then(|| Format::new(usual))),
            value,
            is_error: tag.get("calcext:value-type").as_deref() == Some("error"),
            has_formula: tag.get("formula").is_some() && tag.get("value-type").is_none(),
            repeats: repeats(tag, "number-columns-repeated"),
            ..Open::default()
        };
        let (rows, columns) = (repeats(tag, "number-rows-spanned"), repeats(tag, "number-columns-spanned"));
        if let Some((_, sheet)) = self.sheets.last_mut().filter(|_| rows > 1 || columns > 1) {
            sheet.merges.push((self.row..self.row + rows, self.column..self.column + columns));
        }
    }

    fn count(&mut self, cells: usize) -> Result<(), FileError> {
        self.cells = self.cells.saturating_add(cells);
        (self.cells <= MAX_CELLS).then_some(()).ok_or_else(too_many_cells)
    }

    fn close_cell(&mut self) -> Result<(), FileError> {
        let Open { value, format, is_error, has_formula, repeats, runs, .. } = std::mem::take(&mut self.open);
        let sign = || runs.iter().find_map(|run| run.0.matches(CURRENCIES).next()).unwrap_or_default();
        let format = format.map(|format| match format.code.contains(ANY_CURRENCY) {
            true => Format::new(&format.code.replace(ANY_CURRENCY, sign())),
            false => format,
        });
        let content = match value {
            _ if is_error => {
                Some(Content::Error(runs.into_iter().map(|run| run.0).collect::<String>().into()))
            }
            // The result of `=TRUE()` may be stored as a number.
            Some(Content::Number(number))
                if runs.iter().any(|run| ["TRUE", "FALSE"].contains(&run.0.as_str())) =>
            {
                Some(Content::Flag(number != 0.0))
            }
            None if runs.is_empty() => has_formula.then_some(Content::Unsaved),
            value => Some(value.unwrap_or_else(|| Content::of_runs(runs))),
        };
        let (row, columns, format) =
            (self.row, self.column..self.column + repeats, format.unwrap_or_default());
        self.column = columns.end.min(MAX_REPEATS);
        let Some(content) = content else { return Ok(()) };
        self.count(columns.len())?;
        let cells =
            columns.map(|column| Cell { row, column, content: content.clone(), format: Rc::clone(&format) });
        self.sheets.last_mut().into_iter().for_each(|(_, sheet)| sheet.cells.extend(cells.clone()));
        Ok(())
    }

    fn close_row(&mut self) -> Result<(), FileError> {
        let own: Vec<Cell> = self
            .sheets
            .last()
            .filter(|_| self.row_repeats > 1)
            .map_or_else(Vec::new, |(_, sheet)| sheet.cells[self.row_start..].to_vec());
        self.count(own.len().saturating_mul(self.row_repeats.saturating_sub(1) as usize))?;
        if let Some((_, sheet)) = self.sheets.last_mut().filter(|_| !own.is_empty()) {
            let rows = self.row + 1..self.row + self.row_repeats;
            sheet.cells.extend(rows.flat_map(|row| own.iter().map(move |cell| Cell { row, ..cell.clone() })));
        }
        self.row = (self.row + self.row_repeats).min(MAX_REPEATS);
        Ok(())
    }

    fn write(&mut self, text: &str) {
        self.open.runs.extend(self.open.spans.last().map(|&is_raised| (text.to_owned(), is_raised)));
    }

    fn read(&mut self, token: Token) -> Result<(), FileError> {
        let is_hidden = |tag: &Tag| tag.get("visibility").is_some_and(|visibility| visibility != "visible");
        match (&token, self.sheets.last_mut()) {
            (Token::Open("annotation" | "frame" | "custom-shape" | "shapes", _), _) => self.asides += 1,
            (Token::Close("annotation" | "frame" | "custom-shape" | "shapes"), _) => self.asides -= 1,
            _ if self.asides > 0 => {}
            (Token::Open("table", tag), _) => {
                let is_hidden =
                    tag.get("style-name").is_some_and(|style| self.styles.hidden.contains(&style));
                self.sheets.push((
                    Tab { name: tag.get("name").unwrap_or_default(), is_hidden },
                    Sheet { epoch: Epoch::OpenDocument, ..Sheet::default() },
                ));
                (self.row, self.row_start, self.column_styles) = (0, 0, Vec::new());
            }
            (_, None) => self.styles.read(&token),
            (Token::Open("table-column", tag), Some((_, sheet))) => {
                let start = self.column_styles.last().map_or(0, |last| last.0);
                let end = (start + repeats(tag, "number-columns-repeated")).min(MAX_REPEATS);
                sheet.hidden_columns.extend(is_hidden(tag).then_some(start..end));
                self.column_styles.push((end, tag.get("default-cell-style-name")));
            }
            (Token::Open("table-row", tag), Some((_, sheet))) => {
                (self.column, self.row_repeats, self.row_start) =
                    (0, repeats(tag, "number-rows-repeated"), sheet.cells.len());
                sheet.hidden_rows.extend(is_hidden(tag).then_some(self.row..self.row + self.row_repeats));
            }
            (Token::Close("table-row"), _) => self.close_row()?,
            (Token::Open("table-cell" | "covered-table-cell", tag), _) => self.open_cell(tag),
            (Token::Close("table-cell" | "covered-table-cell"), _) => self.close_cell()?,
            (Token::Open("p", _), _) => {
                let line_break = if self.open.runs.is_empty() { "" } else { "\n" };
                self.open.spans.push(false);
                self.write(line_break);
            }
            (Token::Open("span", tag), _) => self
                .open
                .spans
                .push(tag.get("style-name").is_some_and(|style| self.styles.raised.contains(&style))),
            (Token::Close("p" | "span"), _) => _ = self.open.spans.pop(),
            (Token::Open("s", tag), _) => self.write(&" ".repeat(tag.number("c").unwrap_or(1usize).min(100))),
            (Token::Open("tab", _), _) => self.write("\t"),
            (Token::Open("line-break", _), _) => self.write("\n"),
            (Token::Text(text), _) => self.write(text),
            _ => {}
        }
        Ok(())
    }
}

pub fn open(mut archive: Archive<'_>) -> Result<Book<'_>, FileError> {
    let mut reader = Reader::default();
    if archive.has("styles.xml") {
        archive.walk("styles.xml", &mut |token| {
            reader.styles.read(&token);
            Ok(())
        })?;
    }
    archive.walk("content.xml", &mut |token| reader.read(token))?;
    let (tabs, mut sheets): (Vec<Tab>, Vec<Sheet>) = reader.sheets.into_iter().unzip();
    Ok(Book { tabs, sheet: Box::new(move |place| Ok(std::mem::take(&mut sheets[place]))), note: None })
}
