//! Everything that is measured of a set of texts.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use shared::{
    facts::Graph,
    generate::Generator,
    metrics::{Mean, Pair},
    papers::{
        leng::control::{self, Control, length_error},
        mehta::{
            align_record, as_restaurant,
            slot_error::{self, SlotErrorCounts, content_errors, plan_errors},
        },
    },
};

use super::{
    Measures, References,
    experiment::Prediction,
    judge::Verdict,
    measures::percent,
    overlap,
    writer_scores::{Lengths, WriterScores},
};
use crate::corpus::Entry;

/// Shares are percentages.
#[derive(Debug, Default, Serialize)]
pub struct Scores {
    pub texts: usize,
    #[serde(flatten)]
    pub measures: Measures,
    #[serde(flatten)]
    pub slots: Option<SlotErrorCounts>,
    #[serde(flatten)]
    pub writer: Option<WriterScores>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lengths: Option<Lengths>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub groups: BTreeMap<String, Measures>,
}

/// BLEU, chrF++ and the share of texts that follow their plans.
pub fn headline(predictions: &[Prediction]) -> [f64; 3] {
    let measures = References::All.overlap(&predictions.iter().collect::<Vec<_>>()).0;
    let followed = predictions.iter().filter(|prediction| prediction.response.violations.is_empty());
    [measures["bleu"].score, measures["chrf"].score, percent(followed.count(), predictions.len())]
}

impl Scores {
    /// For one text an entry, each of which should say every fact in any order.
    pub fn of_texts(texts: &[String], entries: &[Entry], lowercase: bool) -> Self {
        let pairs: Vec<Pair> =
            texts.iter().zip(entries).map(|(text, entry)| (text.as_str(), &entry.references[..])).collect();
        let inputs: Vec<usize> = (0..pairs.len()).collect();
        let mut scores =
            Self { texts: texts.len(), measures: overlap(&inputs, &pairs, lowercase), ..Self::default() };
        let count = |(input, (text, entry)): (usize, (&String, &Entry))| {
            let record = as_restaurant(&entry.facts)?;
            let alignment = align_record(record, text);
            Some((
                input,
                SlotErrorCounts::of(&content_errors(record, &alignment, |_| true), record.slots().len()),
            ))
        };
        scores.add_slot_errors(texts.par_iter().zip(entries).enumerate().map(count).collect());
        scores
    }

    pub fn of_predictions(generator: &Generator, predictions: &[Prediction], references: References) -> Self {
        let measures = references.overlap(&predictions.iter().collect::<Vec<_>>());
        let writer = generator.is_writer().then(|| WriterScores::of(predictions));
        let mut scores = Self {
            texts: predictions.len(),
            measures,
            writer,
            lengths: Lengths::of(predictions),
            ..Self::default()
        };
        let followed = |prediction: &Prediction| {
            (prediction.input, Mean::from(100.0 * f64::from(prediction.response.violations.is_empty())))
        };
        scores.measures.add("plan_followed", "texts without a violation", predictions.iter().map(followed));
        let count = |Prediction { input, entry, plan, response, .. }: &Prediction| {
            let record = as_restaurant(&entry.facts)?;
            let alignment = align_record(record, &response.text);
            Some((*input, SlotErrorCounts::of(&plan_errors(record, plan, &alignment), plan.steps().count())))
        };
        scores.add_slot_errors(predictions.par_iter().map(count).collect());
        scores.add_control(predictions);
        scores
    }

    /// `group_of` names the subset that an input belongs to, if any.
    pub fn add_groups(
        &mut self,
        predictions: &[Prediction],
        references: References,
        group_of: impl Fn(&Entry) -> Option<String>,
    ) {
        let mut groups: BTreeMap<String, Vec<&Prediction>> = BTreeMap::new();
        for prediction in predictions {
            if let Some(group) = group_of(prediction.entry) {
                groups.entry(group).or_default().push(prediction);
            }
        }
        self.groups =
            groups.into_iter().map(|(name, predictions)| (name, references.overlap(&predictions))).collect();
    }

    /// `verdicts` has those of the model `judge` on each text.
    pub fn add_entailment(&mut self, judge: &str, predictions: &[Prediction], verdicts: &[Vec<Verdict>]) {
        let facts = predictions.iter().zip(verdicts).flat_map(|(prediction, verdicts)| {
            verdicts
                .iter()
                .map(|verdict| (prediction.input, Mean::from(100.0 * f64::from(verdict.is_entailed))))
        });
        let signature = format!("of {} facts, by {judge}", facts.clone().count());
        self.measures.add("facts_entailed", &signature, facts);
    }

    /// `None` unless every input is a restaurant record.
    fn add_slot_errors(&mut self, counts: Option<Vec<(usize, SlotErrorCounts)>>) {
        self.slots = counts.as_ref().map(|counts| counts.iter().map(|&(_, counts)| counts).sum());
        self.measures.add("slot_error_rate", slot_error::SIGNATURE, counts.unwrap_or_default());
    }

    fn add_control(&mut self, predictions: &[Prediction]) {
        let of_triples = |Prediction { input, entry, plan, response, .. }: &Prediction| {
            entry
                .record()
                .is_none()
                .then(|| (*input, Control::of(&Graph::new(&entry.facts), plan, &response.text)))
        };
        let controls: Vec<(usize, Control)> = predictions.par_iter().filter_map(of_triples).collect();
        let mut add = |name: &'static str, part: fn(&Control) -> Mean| {
            self.measures.add(
                name,
                control::SIGNATURE,
                controls.iter().map(|(input, control)| (*input, part(control))),
            );
        };
        add("sentence_count", |control| control.sentence_count);
        add("entity_distribution", |control| control.entity_distribution);
        add("entity_order", |control| control.entity_order);
        let error = |prediction: &Prediction| {
            Some((prediction.input, length_error(&prediction.response.text, prediction.predicted_words?)))
        };
        self.measures.add("length_mse", control::LENGTH_SIGNATURE, predictions.iter().filter_map(error));
    }
}
