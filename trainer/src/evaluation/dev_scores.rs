//! The scores that a bundle's manifest records.

use std::collections::BTreeMap;

use anyhow::Result;
use shared::{
    generate::Generator,
    papers::{
        mehta::{SEQ2SEQ_MODEL, Seq2seqPlanner},
        plan_of,
    },
    runtime::bundle::Bundle,
};

use super::{experiment::Experiment, scores::headline};
use crate::{
    corpus::{Entry, Selection},
    models,
    recipe::{Data, Model},
};

/// How many inputs of each dev corpus the manifest's scores come from.
const DEV_INPUTS: usize = 100;

/// Scores on each dev corpus under the planner's plans, keyed like `devset_bleu`.
pub fn dev_scores(bundle: &Bundle, model: &Model, data: &Data) -> Result<BTreeMap<String, f64>> {
    let generator = (!matches!(model, Model::Planner { .. })).then(|| Generator::new(bundle)).transpose()?;
    if let Some(generator) = &generator {
        models::add_seq2seq(generator, SEQ2SEQ_MODEL)?;
    }
    let mut all = BTreeMap::new();
    for path in &data.dev {
        let entries = Selection { limit: Some(DEV_INPUTS), ..Selection::default() }
            .apply(data.read(std::slice::from_ref(path))?)?;
        let scores = match &generator {
            None => vec![(
                "plan_of_a_reference",
                share_like_a_reference(&Seq2seqPlanner::new(bundle)?, &entries)?,
            )],
            Some(generator) => {
                let [bleu, _, followed] =
                    headline(&Experiment::default().run(generator, generator, &entries)?);
                vec![("bleu", bleu), ("plan_followed", followed)]
            }
        };
        for (measure, score) in scores {
            let key = format!("{}_{measure}", path.file_stem().unwrap_or_default().display());
            eprintln!("{key} {score:.2}");
            all.insert(key, (score * 100.0).round() / 100.0);
        }
    }
    Ok(all)
}

/// The percentage of records whose best plan is one that a reference follows.
fn share_like_a_reference(planner: &Seq2seqPlanner, entries: &[Entry]) -> Result<f64> {
    let mut alike = 0;
    for (entry, record) in entries.iter().filter_map(|entry| Some((entry, entry.record()?))) {
        let best = planner.best(record, 1)?.pop().map(|(plan, _)| plan);
        alike += usize::from(entry.references.iter().any(|text| plan_of(&entry.facts, text) == best));
    }
    Ok(100.0 * alike as f64 / entries.len() as f64)
}
