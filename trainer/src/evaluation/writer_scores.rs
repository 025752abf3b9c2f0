//! What only the writer promises: values as they were given, and exact lengths.

use std::collections::BTreeSet;

use serde::Serialize;
use shared::{
    facts::Graph,
    generate::Response,
    plan::Script,
    tokenizer::{capitalized, count_words},
};

use super::{experiment::Prediction, measures::percent};

#[derive(Debug, Serialize)]
pub struct WriterScores {
    pub values_intact: f64,
    pub plain_sentences: f64,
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
        Self {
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
