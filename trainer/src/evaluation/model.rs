//! A model's scores, through the same `generate` that users call.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use indicatif::ParallelProgressIterator;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::Serialize;
use shared::{
    align::{align_record, plan_of, restaurant_schema},
    facts::Graph,
    generate::{GenerateError, Generator, Request, Response},
    metrics::slot_error::{SlotErrorCounts, plan_errors},
    plan::{Plan, Script},
    planner::random_plan,
    tokenizer::capitalized,
};

use super::{Overlap, SlotErrors, overlap, percent};
use crate::corpus::Entry;

/// Word counts to ask for, as multiples of the natural length.
const LENGTH_FACTORS: std::ops::RangeInclusive<f64> = 0.9..=1.25;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Plans {
    /// The model's own planner's, one for each input
    #[default]
    Planner,
    /// The plan that each reference follows
    References,
    /// Shuffled facts, random splits, and one triple in five value-first
    Random,
}

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Trial {
    /// Where the plans come from
    #[arg(long, value_enum, default_value_t)]
    pub plans: Plans,
    /// Hypotheses to keep; 1 is greedy search [default: 4]
    #[arg(long, value_name = "N")]
    pub beam: Option<usize>,
    /// Let the writer decode freely, to see what the model itself learned
    #[arg(long)]
    pub unmasked: bool,
    /// Also ask for each text in a word count from 0.9 to 1.25 times its natural length
    #[arg(long)]
    pub lengths: bool,
}

pub struct Outcome<'a> {
    pub entry: &'a Entry,
    pub response: Response,
    /// The count asked for, and the response unless it was refused.
    pub resized: Option<(usize, Option<Response>)>,
}

/// Shares are percentages.
#[derive(Debug, Serialize)]
pub struct Scores {
    pub texts: usize,
    /// Against all references: lowercased for records, as in the E2E challenge, and cased for triples.
    #[serde(flatten)]
    pub overlap: Overlap,
    pub plan_followed: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values_intact: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plain_sentences: Option<f64>,
    #[serde(flatten)]
    pub errors: Option<SlotErrors>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lengths: Option<Lengths>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub groups: BTreeMap<String, Overlap>,
}

#[derive(Debug, Serialize)]
pub struct Lengths {
    pub exact: f64,
    pub refused: f64,
}

pub fn run<'a>(generator: &Generator, entries: &'a [Entry], trial: Trial) -> Result<Vec<Outcome<'a>>> {
    let of_entry = |(index, entry): (usize, &'a Entry)| {
        let mut rng = ChaCha8Rng::seed_from_u64(index as u64);
        let plans: Vec<Option<Plan>> = match trial.plans {
            Plans::Planner => vec![None],
            Plans::References => {
                entry.references.iter().filter_map(|text| plan_of(&entry.facts, text)).map(Some).collect()
            }
            Plans::Random => vec![Some(random_plan(&Graph::new(&entry.facts), &mut rng))],
        };
        let mut outcome = |plan: Option<Plan>| {
            let plan = plan.as_ref().map(Plan::to_string);
            let request =
                Request { plan, beam: trial.beam, unmasked: trial.unmasked, ..Request::new(&entry.facts) };
            let response = generator.generate(&request)?;
            let words = (response.words as f64 * rng.random_range(LENGTH_FACTORS)).round() as usize;
            let resized =
                match trial.lengths.then(|| generator.generate(&Request { words: Some(words), ..request })) {
                    None => None,
                    Some(Err(GenerateError::Length { .. })) => Some((words, None)),
                    Some(resized) => Some((words, Some(resized?))),
                };
            Ok(Outcome { entry, response, resized })
        };
        plans
            .into_iter()
            .map(&mut outcome)
            .collect::<Result<Vec<Outcome>, GenerateError>>()
            .with_context(|| format!("cannot say {}", entry.facts))
    };
    Ok(entries
        .par_iter()
        .with_max_len(4)
        .enumerate()
        .progress()
        .map(of_entry)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect())
}

/// `group_of` names the subset that an input belongs to, if any.
pub fn score(
    generator: &Generator,
    outcomes: &[Outcome],
    group_of: impl Fn(&Entry) -> Option<String>,
) -> Result<Scores> {
    let overlap_of = |outcomes: &[&Outcome]| {
        let pairs: Vec<(&str, &Entry)> =
            outcomes.iter().map(|outcome| (outcome.response.text.as_str(), outcome.entry)).collect();
        overlap(&pairs, outcomes.iter().all(|outcome| outcome.entry.record().is_some()))
    };
    let mut groups: BTreeMap<String, Vec<&Outcome>> = BTreeMap::new();
    let (mut values, mut errors) = (Vec::new(), Vec::new());
    for outcome @ Outcome { entry, response: Response { text, plan, .. }, .. } in outcomes {
        if let Some(group) = group_of(entry) {
            groups.entry(group).or_default().push(outcome);
        }
        let (graph, plan) = (Graph::new(&entry.facts), Plan::parse(plan, entry.facts.count())?);
        let planned = Script::of(&graph, &plan)
            .iter()
            .flat_map(Script::entities)
            .collect::<std::collections::BTreeSet<usize>>();
        let copied =
            planned.into_iter().map(|entity| &graph.entities[entity]).filter(|entity| entity.flag.is_none());
        values.extend(
            copied.map(|entity| text.contains(&entity.text) || text.contains(&capitalized(&entity.text))),
        );
        let record = entry.record().filter(|record| restaurant_schema().has_slots_of(record));
        errors.push(record.map(|record| {
            SlotErrorCounts::of(
                &plan_errors(record, &plan, &align_record(record, text)),
                plan.steps().count(),
            )
        }));
    }
    let count = |test: fn(&Outcome) -> bool| {
        percent(outcomes.iter().filter(|outcome| test(outcome)).count(), outcomes.len())
    };
    let total =
        |size: fn(&Response) -> usize| outcomes.iter().map(|outcome| size(&outcome.response)).sum::<usize>();
    let copies_values = generator.schema().is_none();
    Ok(Scores {
        texts: outcomes.len(),
        overlap: overlap_of(&outcomes.iter().collect::<Vec<_>>()),
        plan_followed: count(|outcome| outcome.response.violations.is_empty()),
        values_intact: copies_values.then(|| percent(values.iter().filter(|&&intact| intact).count(), values.len())),
        plain_sentences: copies_values.then(|| percent(total(|response| response.plain_sentences.len()), total(|response| response.sentences.len()))),
        errors: errors.into_iter().sum::<Option<SlotErrorCounts>>().map(Into::into),
        lengths: outcomes.iter().any(|outcome| outcome.resized.is_some()).then(|| Lengths {
            exact: count(|outcome| matches!(&outcome.resized, Some((words, Some(response))) if response.text.split_whitespace().count() == *words && response.violations.is_empty())),
            refused: count(|outcome| matches!(outcome.resized, Some((_, None)))),
        }),
        groups: groups.into_iter().map(|(name, outcomes)| (name, overlap_of(&outcomes))).collect(),
    })
}

/// At most `count` entries, evenly spaced, since corpora are sorted by size or field.
pub fn spread(entries: Vec<Entry>, count: usize) -> Vec<Entry> {
    let total = entries.len();
    entries
        .into_iter()
        .enumerate()
        .filter(|(index, _)| count >= total || index * count % total < count)
        .map(|(_, entry)| entry)
        .collect()
}
