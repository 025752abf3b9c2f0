//! Scores of texts against a corpus, and of a model through the same `generate` that users call.

use anyhow::{Context, Result};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde::Serialize;
use shared::{
    align::align_record,
    facts::Record,
    generate::{Generator, Request, Response},
    metrics::{
        bleu::Bleu,
        chrf::Chrf,
        slot_error::{SlotErrorCounts, content_errors, plan_errors},
    },
    plan::Plan,
};

use crate::corpus::Entry;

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
pub fn content(outputs: &[String], entries: &[Entry]) -> SlotErrors {
    let count = |(text, Entry { record, .. }): (&String, &Entry)| {
        SlotErrorCounts::of(
            &content_errors(record, &align_record(record, text), |_| true),
            record.slots().len(),
        )
    };
    outputs.par_iter().zip(entries).map(count).sum::<SlotErrorCounts>().into()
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
            let request = Request { plan: plan.as_ref().map(Plan::to_string), beam, ..Request::new(*record) };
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
    let reference_jobs = entries.par_iter().flat_map_iter(|Entry { record, references }| {
        references
            .iter()
            .filter_map(move |text| Some((record, Some(align_record(record, text).plan(record)?))))
    });
    let (_, reference_plans) = generate(reference_jobs.collect())?;
    let (texts, errors) = generate(entries.iter().map(|entry| (&entry.record, None)).collect())?;
    Ok(Evaluation {
        reference_plans,
        planner_plans: PlannerScores { overlap: overlap(&texts, entries, true), errors },
    })
}
