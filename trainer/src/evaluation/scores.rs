//! Everything that is measured of a set of texts.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;
use shared::{
    align::{align_record, as_restaurant},
    facts::Graph,
    generate::{Generator, Response},
    metrics::{
        Mean, Pair,
        control::{self, Control, length_error},
        slot_error::{self, SlotErrorCounts, content_errors, plan_errors},
    },
    plan::Script,
    tokenizer::{capitalized, count_words},
};

use super::{Measures, overlap, percent, trial::Outcome};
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

/// What each text is compared with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum References {
    All,
    /// As Mehta et al. do: a text is scored once for each of its input's rows, against that row's reference alone.
    Single,
}

impl References {
    /// Each pair with its input's number.
    pub fn pair<'a>(
        self,
        outcomes: impl IntoIterator<Item = &'a Outcome<'a>>,
    ) -> (Vec<usize>, Vec<Pair<'a>>) {
        let pairs = |outcome: &'a Outcome| {
            let all = &outcome.entry.references[..];
            let sets: Vec<&[String]> = match (self, outcome.reference) {
                (Self::All, _) => vec![all],
                (Self::Single, Some(own)) => vec![&all[own..=own]],
                (Self::Single, None) => all.chunks(1).collect(),
            };
            sets.into_iter().map(|references| (outcome.input, (outcome.response.text.as_str(), references)))
        };
        outcomes.into_iter().flat_map(pairs).unzip()
    }

    /// Records are compared in lower case, as in the E2E challenge, and triples as they are.
    fn overlap(self, outcomes: &[&Outcome]) -> Measures {
        let (inputs, pairs) = self.pair(outcomes.iter().copied());
        overlap(&inputs, &pairs, outcomes.iter().all(|outcome| outcome.entry.record().is_some()))
    }
}

/// BLEU, chrF++ and the share of texts that follow their plans.
pub fn headline(outcomes: &[Outcome]) -> [f64; 3] {
    let measures = References::All.overlap(&outcomes.iter().collect::<Vec<_>>()).0;
    let followed = outcomes.iter().filter(|outcome| outcome.response.violations.is_empty());
    [measures["bleu"].score, measures["chrf"].score, percent(followed.count(), outcomes.len())]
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

    pub fn of_outcomes(generator: &Generator, outcomes: &[Outcome], references: References) -> Self {
        let measures = references.overlap(&outcomes.iter().collect::<Vec<_>>());
        let writer = generator.is_writer().then(|| WriterScores::of(outcomes));
        let mut scores = Self {
            texts: outcomes.len(),
            measures,
            writer,
            lengths: Lengths::of(outcomes),
            ..Self::default()
        };
        let followed = |outcome: &Outcome| {
            (outcome.input, Mean::from(100.0 * f64::from(outcome.response.violations.is_empty())))
        };
        scores.measures.add("plan_followed", "texts without a violation", outcomes.iter().map(followed));
        let count = |Outcome { input, entry, plan, response, .. }: &Outcome| {
            let record = as_restaurant(&entry.facts)?;
            let alignment = align_record(record, &response.text);
            Some((*input, SlotErrorCounts::of(&plan_errors(record, plan, &alignment), plan.steps().count())))
        };
        scores.add_slot_errors(outcomes.par_iter().map(count).collect());
        scores.add_control(outcomes);
        scores
    }

    /// `group_of` names the subset that an input belongs to, if any.
    pub fn add_groups(
        &mut self,
        outcomes: &[Outcome],
        references: References,
        group_of: impl Fn(&Entry) -> Option<String>,
    ) {
        let mut groups: BTreeMap<String, Vec<&Outcome>> = BTreeMap::new();
        for outcome in outcomes {
            if let Some(group) = group_of(outcome.entry) {
                groups.entry(group).or_default().push(outcome);
            }
        }
        self.groups =
            groups.into_iter().map(|(name, outcomes)| (name, references.overlap(&outcomes))).collect();
    }

    /// `None` unless every input is a restaurant record.
    fn add_slot_errors(&mut self, counts: Option<Vec<(usize, SlotErrorCounts)>>) {
        self.slots = counts.as_ref().map(|counts| counts.iter().map(|&(_, counts)| counts).sum());
        self.measures.add("slot_error_rate", slot_error::SIGNATURE, counts.unwrap_or_default());
    }

    fn add_control(&mut self, outcomes: &[Outcome]) {
        let of_triples = |Outcome { input, entry, plan, response, .. }: &Outcome| {
            entry
                .record()
                .is_none()
                .then(|| (*input, Control::of(&Graph::new(&entry.facts), plan, &response.text)))
        };
        let controls: Vec<(usize, Control)> = outcomes.par_iter().filter_map(of_triples).collect();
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
        let error = |outcome: &Outcome| {
            Some((outcome.input, length_error(&outcome.response.text, outcome.predicted_words?)))
        };
        self.measures.add("length_mse", control::LENGTH_SIGNATURE, outcomes.iter().filter_map(error));
    }
}

impl WriterScores {
    fn of(outcomes: &[Outcome]) -> Self {
        let mut values: Vec<bool> = Vec::new();
        for Outcome { entry, plan, response: Response { text, .. }, .. } in outcomes {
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
            outcomes.iter().map(|outcome| size(&outcome.response)).sum::<usize>()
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
    fn of(outcomes: &[Outcome]) -> Option<Self> {
        let resized: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.resized.as_ref()).collect();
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
