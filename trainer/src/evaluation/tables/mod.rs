//! Rebuilds a paper's table from the shipped models, or from a user's.

mod papers;
mod results;
mod stand_ins;

use std::path::Path;

use anyhow::{Context, Result};
pub use papers::Table;
pub use results::ResultsTable;
use results::Row;

use super::{Measure, References, scores::Scores};
use crate::{
    corpus::{self, Entry, Selection},
    models::{self, PlannerArgs},
};

const E2E_TEST: &str = "e2e-dataset/testset_w_refs.csv";
const WEBNLG_3: &str = "webnlg-dataset-master/release_v3.0/en";
const WEBNLG_2020_TEST: &str = "test/rdf-to-text-generation-test-data-with-refs-en.xml";
const WEBNLG_2017_TEST: &str = "webnlg-dataset-master/webnlg_challenge_2017/test/testdata_with_lex.xml";
const LENGTH_PREDICTOR: &str = "transformer-aligned";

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
    /// Any `own_models` take the place of the shipped ones.
    pub fn rebuild(
        self,
        data: &Path,
        selection: &Selection,
        own_models: &[String],
        planner: &PlannerArgs,
    ) -> Result<ResultsTable> {
        let mut layout = self.layout();
        if !own_models.is_empty() {
            layout.systems = stand_ins::systems(&layout.systems, own_models)?;
        }
        let entries = self
            .test_set(data)
            .with_context(|| format!("the table needs its corpus unpacked in {}", data.display()))?;
        let entries = selection.apply(entries)?;
        let predictor = (self == Self::Leng4).then(|| models::generator(LENGTH_PREDICTOR)).transpose()?;
        let mut rows = Vec::new();
        for system in &layout.systems {
            eprintln!("{}", system.label);
            let generator = planner.with_model(&system.model).load()?;
            let predictions =
                system.experiment.run(&generator, predictor.as_ref().unwrap_or(&generator), &entries)?;
            for &references in layout.references {
                let mut ours = Scores::of_predictions(&generator, &predictions, references).measures.0;
                ours.retain(|name, _| layout.columns.contains(name));
                for Measure { score, interval: [low, high], .. } in ours.values_mut() {
                    [score, low, high]
                        .into_iter()
                        .for_each(|figure| *figure = (*figure * 100.0).round() / 100.0);
                }
                let paper = if references == layout.references[0] { system.paper } else { &[] };
                rows.push(Row {
                    system: system.label,
                    model: system.model.clone(),
                    references: if references == References::All { "all" } else { "single" },
                    texts: predictions.len(),
                    ours,
                    paper: layout.columns.iter().copied().zip(paper.iter().copied()).collect(),
                });
            }
        }
        Ok(ResultsTable {
            title: layout.title,
            inputs: entries.len(),
            columns: layout.columns,
            rows,
            names_models: !own_models.is_empty(),
        })
    }
}
