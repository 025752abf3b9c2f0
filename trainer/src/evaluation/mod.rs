//! Scores of texts against a corpus, and of a model through the same `generate` that users call.

mod aligner;

pub use aligner::score_aligner;
use anyhow::{Context, Result};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde::Serialize;
use shared::{
    align::{align_record, restaurant_schema},
    facts::{Facts, Record},
    generate::{Generator, Request, Response},
    metrics::{
        bleu::Bleu,
        chrf::Chrf,
        slot_error::{SlotErrorCounts, content_errors, plan_errors},
    },
    plan::Plan,
};

use crate::corpus::Entry;

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

#[derive(Debug, Serialize)]
pub struct Overlap {
    pub bleu: f64,
    pub chrf: f64,
}

/// `outputs` has a text for each entry.
pub fn overlap(outputs: &[String], entries: &[Entry], lowercase: bool) -> Overlap {
    let case = |text: &String| if lowercase { text.to_lowercase() } else { text.clone() };
    let statistics = |(output, entry): (&String, &Entry)| {
        let (output, references) = (case(output), entry.references.iter().map(case).collect::<Vec<_>>());
        (Bleu::of(&output, &references), Chrf::of(&output, &references))
    };
    let (bleu, chrf): (Vec<Bleu>, Vec<Chrf>) = outputs.par_iter().zip(entries).map(statistics).unzip();
    Overlap { bleu: bleu.into_iter().sum::<Bleu>().score(), chrf: chrf.into_iter().sum::<Chrf>().score() }
}

#[derive(Debug, Serialize)]
pub struct SlotErrors {
    /// Errors per hundred slots.
    pub slot_error_rate: f64,
    #[serde(flatten)]
    pub counts: SlotErrorCounts,
}

impl From<SlotErrorCounts> for SlotErrors {
    fn from(counts: SlotErrorCounts) -> Self {
        Self { slot_error_rate: counts.rate(), counts }
    }
}

/// Added, missing, wrong and repeated slots, in texts that should say every fact.
pub fn content(outputs: &[String], entries: &[Entry]) -> Option<SlotErrors> {
    let count = |(text, entry): (&String, &Entry)| {
        let record = entry.record().filter(|record| restaurant_schema().has_slots_of(record))?;
        Some(SlotErrorCounts::of(
            &content_errors(record, &align_record(record, text), |_| true),
            record.slots().len(),
        ))
    };
    outputs.par_iter().zip(entries).map(count).sum::<Option<SlotErrorCounts>>().map(Into::into)
}

#[derive(Debug, Serialize)]
pub struct Evaluation {
    /// One text for each reference, under the plan that the reference follows.
    pub reference_plans: SlotErrors,
    /// One text for each input, under the planner's plan.
    pub planner_plans: PlannerScores,
}

#[derive(Debug, Serialize)]
pub struct PlannerScores {
    /// Lowercased, against all references.
    #[serde(flatten)]
    pub overlap: Overlap,
    #[serde(flatten)]
    pub errors: SlotErrors,
}

pub fn evaluate(generator: &Generator, entries: &[Entry], beam: Option<usize>) -> Result<Evaluation> {
    let generate = |jobs: Vec<(&Record, Option<Plan>)>| -> Result<(Vec<String>, SlotErrors)> {
        let one = |(record, plan): &(&Record, Option<Plan>)| {
            let request = Request {
                plan: plan.as_ref().map(Plan::to_string),
                beam,
                ..Request::new(&Facts::Record((*record).clone()))
            };
            let Response { text, plan, .. } =
                generator.generate(&request).with_context(|| format!("cannot say {record}"))?;
            let plan = Plan::parse(&plan, record.slots().len())?;
            let counts = SlotErrorCounts::of(
                &plan_errors(record, &plan, &align_record(record, &text)),
                plan.steps().count(),
            );
            Ok((text, counts))
        };
        let (texts, counts): (Vec<String>, Vec<SlotErrorCounts>) =
            jobs.par_iter().progress().map(one).collect::<Result<_>>()?;
        Ok((texts, counts.into_iter().sum::<SlotErrorCounts>().into()))
    };
    let records: Vec<&Record> =
        entries.iter().map(Entry::record).collect::<Option<_>>().context("this model cannot read triples")?;
    let reference_jobs = records.par_iter().zip(entries).flat_map_iter(|(&record, entry)| {
        entry
            .references
            .iter()
            .filter_map(move |text| Some((record, Some(align_record(record, text).plan(record)?))))
    });
    let (_, reference_plans) = generate(reference_jobs.collect())?;
    let (texts, errors) = generate(records.iter().map(|&record| (record, None)).collect())?;
    Ok(Evaluation {
        reference_plans,
        planner_plans: PlannerScores { overlap: overlap(&texts, entries, true), errors },
    })
}
