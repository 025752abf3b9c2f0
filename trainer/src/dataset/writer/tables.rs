//! What the writer counts from the corpus instead of learning by gradient: its planner and cues.

use anyhow::Result;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::{
    align::plan_of,
    bundle::{CUES_FILE, PLANNER_FILE},
    constraint::Cues,
    facts::Graph,
    plan::Plan,
    planner::WriterPlanners,
};

use super::{references, worded::Worded};
use crate::{corpus::Entry, dataset::lstm, start::Start};

/// A writer that starts from another adds to that one's tables.
pub fn tables(entries: &[Entry], start: Option<&Start>, seed: u64) -> Result<(WriterPlanners, Cues)> {
    let (earlier, earlier_cues): (WriterPlanners, Option<Cues>) = match start {
        Some(Start::Bundle(bundle)) => (bundle.json(PLANNER_FILE)?, Some(bundle.json(CUES_FILE)?)),
        _ => Default::default(),
    };
    let whole_plans = |entry: &Entry| {
        let plans = entry.references.iter().filter_map(|text| plan_of(&entry.facts, text));
        plans
            .filter(|plan| plan.steps().count() == entry.facts.count())
            .map(|plan| (Graph::new(&entry.facts), plan))
            .collect::<Vec<(Graph, Plan)>>()
    };
    let mut plans: Vec<(Graph, Plan)> = entries.par_iter().flat_map_iter(whole_plans).collect();
    plans.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let sentences: Vec<Worded> = entries.par_iter().flat_map_iter(references::sentences).flatten().collect();
    let usages: Vec<_> = sentences
        .iter()
        .map(|worded| (worded.predicates(), worded.words().map(str::to_lowercase).collect()))
        .collect();
    let (learned, mut cues) = rayon::join(|| earlier.learned.learn(&plans), || Cues::learn(&usages));
    if let Some(mut extended) = earlier_cues {
        extended.extend(cues, sentences.iter().map(|worded| (&*worded.graph, &worded.script)));
        cues = extended;
    }
    Ok((WriterPlanners { learned, top_frequent: lstm::planner(entries)?.or(earlier.top_frequent) }, cues))
}
