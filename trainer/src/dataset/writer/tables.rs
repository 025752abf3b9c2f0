//! What the writer counts from the corpus instead of learning by gradient: its planner and cues.

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::{align::plan_of, constraint::Cues, facts::Graph, plan::Plan, planner::LearnedPlanner};

use super::references;
use crate::corpus::Entry;

pub fn tables(entries: &[Entry], seed: u64) -> (LearnedPlanner, Cues) {
    let whole_plans = |entry: &Entry| {
        let plans = entry.references.iter().filter_map(|text| plan_of(&entry.facts, text));
        plans
            .filter(|plan| plan.steps().count() == entry.facts.count())
            .map(|plan| (Graph::new(&entry.facts), plan))
            .collect::<Vec<(Graph, Plan)>>()
    };
    let mut plans: Vec<(Graph, Plan)> = entries.par_iter().flat_map_iter(whole_plans).collect();
    plans.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let sentences = entries.par_iter().flat_map_iter(references::sentences).flatten();
    let sentences: Vec<_> = sentences
        .map(|worded| (worded.predicates(), worded.words().map(str::to_lowercase).collect()))
        .collect();
    rayon::join(|| LearnedPlanner::learn(&plans), || Cues::learn(&sentences))
}
