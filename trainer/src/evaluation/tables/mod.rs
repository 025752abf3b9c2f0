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
    corpus::{self, Entry, Selection},
    models::{self, ModelArgs},
};

const E2E_TEST: &str = "e2e-dataset/testset_w_refs.csv";
const WEBNLG_3: &str = "webnlg-dataset-master/release_v3.0/en";
const WEBNLG_2020_TEST: &str = "test/rdf-to-text-generation-test-data-with-refs-en.xml";
const WEBNLG_2017_TEST: &str = "webnlg-dataset-master/webnlg_challenge_2017/test/testdata_with_lex.xml";
const LENGTH_PREDICTOR: &str = "transformer-aligned";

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
    fn test_set(self, data: &Path) -> Result<Vec<Entry>> {
        let webnlg = data.join(WEBNLG_3);
        let (path, selection) = match self {
            Self::Mehta3 | Self::Mehta4 => (data.join(E2E_TEST), Selection::default()),
            Self::Leng2 => (
                webnlg.join(WEBNLG_2020_TEST),
                Selection { category: Some("Company".to_owned()), ..Selection::default() },
            ),
            Self::Leng3 | Self::Leng4 => (
                data.join(WEBNLG_2017_TEST),
                Selection { without: vec![webnlg.join("train"), webnlg.join("dev")], ..Selection::default() },
            ),
        };
        selection.apply(corpus::read_with_references(&[path], &Default::default())?)
    }

    /// `data` holds the corpora, and `selection` may narrow the table's own test set.
    pub fn rebuild(self, data: &Path, selection: &Selection) -> Result<Rebuilt> {
        let entries = self
            .test_set(data)
            .with_context(|| format!("the table needs its corpus unpacked in {}", data.display()))?;
        let (entries, layout) = (selection.apply(entries)?, self.layout());
        let predictor = (self == Self::Leng4).then(|| models::generator(LENGTH_PREDICTOR)).transpose()?;
        let mut rows = Vec::new();
        for system in &layout.systems {
            eprintln!("{}", system.label);
            let generator = ModelArgs::named(system.model).load()?;
            let outcomes =
                system.trial.run(&generator, predictor.as_ref().unwrap_or(&generator), &entries)?;
            for &references in layout.references {
                let mut ours = Scores::of_outcomes(&generator, &outcomes, references).measures.0;
                ours.retain(|name, _| layout.columns.contains(name));
                for Measure { score, interval: [low, high], .. } in ours.values_mut() {
                    [score, low, high]
                        .into_iter()
                        .for_each(|figure| *figure = (*figure * 100.0).round() / 100.0);
                }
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
