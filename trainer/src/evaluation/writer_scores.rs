//! What only the writer promises: values as they were given, and exact lengths.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use shared::{
    english::{capitalized, count_words},
    facts::Graph,
    generate::Response,
    plan::Script,
    writer::{Check, WordingSource},
};

use super::{experiment::Prediction, measures::percent};

#[derive(Debug, Serialize)]
pub struct WriterScores {
    pub values_intact: f64,
    pub plain_sentences: f64,
    /// The share of facts that the phrasebook words.
    pub from_phrasebook: f64,
    /// How many sentences each check refused.
    pub refusals: BTreeMap<Check, usize>,
}

#[derive(Debug, Serialize)]
pub struct Lengths {
    pub exact: f64,
    pub refused: f64,
}

impl WriterScores {
    pub(super) fn of(predictions: &[Prediction]) -> Self {
        let mut values: Vec<bool> = Vec::new();
        for Prediction { entry, plan, response: Response { text, .. }, .. } in predictions {
            let graph = Graph::new(&entry.facts);
            let planned: BTreeSet<usize> =
                Script::of(&graph, plan).iter().flat_map(Script::entities).collect();
            let copied = planned
                .into_iter()
                .map(|entity| &graph.entities[entity])
                .filter(|entity| entity.flag.is_none());
            values.extend(
                copied.map(|entity| text.contains(&entity.text) || text.contains(&capitalized(&entity.text))),
            );
        }
        let total = |size: fn(&Response) -> usize| {
            predictions.iter().map(|prediction| size(&prediction.response)).sum::<usize>()
        };
        let mut refusals = BTreeMap::from([(Check::Plan, 0), (Check::Wording, 0)]);
        for (check, count) in predictions.iter().flat_map(|prediction| &prediction.response.refusals) {
            *refusals.entry(*check).or_default() += count;
        }
        let from_phrasebook = total(|response| {
            response.wordings.iter().filter(|wording| wording.source == WordingSource::Phrasebook).count()
        });
        Self {
            refusals,
            from_phrasebook: percent(from_phrasebook, total(|response| response.wordings.len())),
            values_intact: percent(values.iter().filter(|&&intact| intact).count(), values.len()),
            plain_sentences: percent(
                total(|response| response.plain_sentences.len()),
                total(|response| response.sentences.len()),
            ),
        }
    }
}

impl Lengths {
    pub(super) fn of(predictions: &[Prediction]) -> Option<Self> {
        let resized: Vec<_> =
            predictions.iter().filter_map(|prediction| prediction.resized.as_ref()).collect();
        let met = resized.iter().filter(|(words, response)| {
            response.as_ref().is_some_and(|response| {
                count_words(&response.text) == *words && response.violations.is_empty()
            })
        });
        let refused = resized.iter().filter(|(_, response)| response.is_none());
        (!resized.is_empty()).then(|| Self {
            exact: percent(met.count(), resized.len()),
            refused: percent(refused.count(), resized.len()),
        })
    }
}
