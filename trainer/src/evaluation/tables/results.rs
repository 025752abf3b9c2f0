//! Our figures beside a paper's, as JSON or Markdown.

use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use crate::evaluation::Measure;

#[derive(Debug, Serialize)]
pub struct ResultsTable {
    pub(super) title: &'static str,
    pub(super) inputs: usize,
    pub(super) columns: &'static [&'static str],
    pub(super) rows: Vec<Row>,
    /// Whether the user chose the models, so that a row's system does not tell which it has.
    #[serde(skip)]
    pub(super) names_models: bool,
}

#[derive(Debug, Serialize)]
pub(super) struct Row {
    pub(super) system: &'static str,
    pub(super) model: String,
    pub(super) references: &'static str,
    pub(super) texts: usize,
    pub(super) ours: IndexMap<&'static str, Measure>,
    pub(super) paper: IndexMap<&'static str, f64>,
}

/// A Markdown table, with the paper's row above ours.
impl fmt::Display for ResultsTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |system: &str, references: &str, cell: &dyn Fn(&str) -> Option<String>| {
            let cells = self.columns.iter().map(|column| cell(column).unwrap_or_default());
            [system.to_owned(), references.to_owned()].into_iter().chain(cells).collect::<Vec<String>>()
        };
        let mut lines = vec![line("system", "references", &|column| Some(column.replace('_', " ")))];
        for row in &self.rows {
            if !row.paper.is_empty() {
                let figure = |column: &str| row.paper.get(column).map(f64::to_string);
                lines.push(line(&format!("{} (paper)", row.system), row.references, &figure));
            }
            let figure = |column: &str| {
                let Measure { score, interval: [low, high], .. } = row.ours.get(column)?;
                Some(format!("{score:.2} ± {:.2}", (high - low) / 2.0))
            };
            let model = if self.names_models { format!(": {}", row.model) } else { String::new() };
            lines.push(line(&format!("{}{model}", row.system), row.references, &figure));
        }
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..lines[0].len()).map(width).collect();
        lines.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
        writeln!(f, "{} ({} inputs)\n", self.title, self.inputs)?;
        for line in lines {
            let cells: Vec<String> =
                line.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
            writeln!(f, "| {} |", cells.join(" | "))?;
        }
        writeln!(f, "\n± is half of the 95% bootstrap interval.")?;
        for (name, measure) in self.rows.first().into_iter().flat_map(|row| &row.ours) {
            writeln!(f, "{}: {}", name.replace('_', " "), measure.signature)?;
        }
        Ok(())
    }
}
