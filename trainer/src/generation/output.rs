//! Writes each request's outcome to standard output, in one of `generate`'s formats, or as a page.

use std::io::{BufWriter, IsTerminal, Stdout, Write};

use anyhow::{Result, ensure};
use serde_json::json;
use shared::{
    formats::{
        Row, Table,
        output::{WithTexts, Workbook, report_header, report_line},
    },
    generate::{Response, Text},
};

use super::pages::Pages;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum OutputFormat {
    /// One text a line
    #[default]
    Text,
    /// One JSON object a line
    Jsonl,
    /// Each text with its line, plan, notes and error, as CSV
    Csv,
    /// Your own table with a column of texts, as CSV
    Table,
    /// Your own workbook, or else your table as one, with a column of texts
    Xlsx,
}

/// Standard error may be full or closed, which costs no row its text.
pub fn tell(note: String) {
    _ = writeln!(std::io::stderr(), "{note}");
}

pub struct Output {
    stdout: BufWriter<Stdout>,
    format: OutputFormat,
    inspects: bool,
    /// Known once the first file is open.
    table: Option<WithTexts>,
    workbook: Option<Workbook>,
    /// The names of the style's further texts.
    further: Vec<String>,
    /// They stand in place of any format.
    pages: Option<Pages>,
}

impl Output {
    pub fn new(
        format: OutputFormat,
        inspects: bool,
        further: Vec<String>,
        pages: Option<Pages>,
    ) -> Result<Self> {
        ensure!(
            format != OutputFormat::Xlsx || !std::io::stdout().is_terminal(),
            "a workbook cannot be shown here; add > texts.xlsx"
        );
        let stdout = BufWriter::with_capacity(1 << 16, std::io::stdout());
        Ok(Self { stdout, format, inspects, table: None, workbook: None, further, pages })
    }

    /// Whether it has a place for a text's violations and fallbacks.
    pub fn holds_notes(&self) -> bool {
        matches!(self.format, OutputFormat::Jsonl | OutputFormat::Csv)
    }

    /// Writes the header, unless an earlier file has.
    pub fn begin(&mut self, table: Option<&Table>) -> Result<()> {
        if let Some(pages) = &mut self.pages {
            pages.header = table.map(|table| table.header.clone()).unwrap_or_default();
        }
        if self.table.is_some() {
            return Ok(());
        }
        let layout = self.table.insert(WithTexts::new(table, &self.further));
        match self.format {
            OutputFormat::Text | OutputFormat::Jsonl => {}
            OutputFormat::Csv => write!(self.stdout, "{}", report_header(&self.further))?,
            OutputFormat::Table => write!(self.stdout, "{}", layout.csv_header())?,
            OutputFormat::Xlsx => {
                Workbook::note(table).into_iter().for_each(|note| tell(format!("note: {note}")));
                self.workbook = Some(Workbook::new(table, &self.further)?);
            }
        }
        Ok(())
    }

    /// Why this format cannot hold the row with its text. A workbook's own cells always fit.
    pub fn fault(&self, row: &Row, text: &str) -> Option<String> {
        self.workbook
            .as_ref()
            .and_then(|_| Workbook::fault(row.cells.iter().map(String::as_str).chain([text])))
    }

    /// A row that failed has an empty text, which keeps the later texts beside their rows.
    pub fn write(&mut self, row: &Row, outcome: Result<&Text, &str>) -> Result<()> {
        let (table, response) =
            (self.table.as_ref().expect("it has begun"), outcome.map(|text| &text.response));
        if let Some(pages) = &mut self.pages {
            return if row.aside.is_some() { Ok(()) } else { pages.write(row, response.ok()) };
        }
        let texts = || response.unwrap_or(&Response::default()).all_texts(&self.further);
        let line = match (self.format, outcome) {
            (OutputFormat::Text | OutputFormat::Jsonl | OutputFormat::Csv, _)
                if row.aside.is_some_and(|aside| !aside.is_row()) =>
            {
                return Ok(());
            }
            (OutputFormat::Text, _) => {
                self.stdout.write_all(response.map_or("", |response| &response.text).as_bytes())?;
                return Ok(self.stdout.write_all(b"\n")?);
            }
            (OutputFormat::Jsonl, Ok(Text { response, passes, questions, .. })) if self.inspects => {
                let mut all = serde_json::to_value(response)?;
                all["passes"] = serde_json::to_value(passes)?;
                all["questions"] = serde_json::to_value(questions)?;
                format!("{all}\n")
            }
            (OutputFormat::Jsonl, Ok(Text { response, .. })) => serde_json::to_string(response)? + "\n",
            (OutputFormat::Jsonl, Err(error)) => {
                format!("{}\n", json!({ "id": row.request.id, "error": error }))
            }
            (OutputFormat::Csv, _) => report_line(row, response, &texts()[1..]),
            (OutputFormat::Table, _) => table.csv_line(&table.cells(row, &texts())),
            (OutputFormat::Xlsx, _) => {
                return Ok(self.workbook.as_mut().expect("it has begun").add(row, &texts())?);
            }
        };
        Ok(self.stdout.write_all(line.as_bytes())?)
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.stdout.flush()?)
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        if let Some(count) = self.pages.map(|pages| pages.count) {
            tell(format!("{count} page{} written", if count == 1 { "" } else { "s" }));
        }
        let Some(workbook) = self.workbook else { return Ok(()) };
        Ok(std::io::stdout().write_all(&workbook.finish()?)?)
    }
}
