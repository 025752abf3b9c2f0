//! Rebuilds a paper's table from the shipped models.

mod papers;

use std::{fmt, path::Path};

use anyhow::{Context, Result};
use indexmap::IndexMap;
pub use papers::Table;
use serde::Serialize;

use super::{
    Measure,
    scores::{References, Scores},
};
use crate::{
    corpus::{self, Selection},
    models::ModelArgs,
};

const E2E_TEST: &str = "e2e-dataset/testset_w_refs.csv";

#[derive(Debug, Serialize)]
pub struct Rebuilt {
    title: &'static str,
    inputs: usize,
    columns: &'static [&'static str],
    rows: Vec<Row>,
}

#[derive(Debug, Serialize)]
struct Row {
    system: &'static str,
    model: &'static str,
    references: &'static str,
    texts: usize,
    ours: IndexMap<&'static str, Measure>,
    paper: IndexMap<&'static str, f64>,
}

impl Table {
    /// `data` holds the corpora, and `selection` may narrow the table's own test set.
    pub fn rebuild(self, data: &Path, selection: &Selection) -> Result<Rebuilt> {
        let entries = corpus::read_with_references(&[data.join(E2E_TEST)])
            .with_context(|| format!("the table needs its corpus unpacked in {}", data.display()))?;
        let (entries, layout) = (selection.apply(entries)?, self.layout());
        let mut rows = Vec::new();
        for system in &layout.systems {
            eprintln!("{}", system.label);
            let generator = ModelArgs::shipped(system.model).load()?;
            let outcomes = system.trial.run(&generator, &entries)?;
            for &references in layout.references {
                let mut ours = Scores::of_outcomes(&generator, &outcomes, references).measures.0;
                ours.retain(|name, _| layout.columns.contains(name));
                let paper = if references == layout.references[0] { system.paper } else { &[] };
                rows.push(Row {
                    system: system.label,
                    model: system.model,
                    references: if references == References::All { "all" } else { "single" },
                    texts: outcomes.len(),
                    ours,
                    paper: layout.columns.iter().copied().zip(paper.iter().copied()).collect(),
                });
            }
        }
        Ok(Rebuilt { title: layout.title, inputs: entries.len(), columns: layout.columns, rows })
    }
}

/// A Markdown table, with the paper's row above ours.
impl fmt::Display for Rebuilt {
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
            lines.push(line(row.system, row.references, &figure));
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
