//! Random plans: shuffled facts, random splits, and one fact in five value-first.

use rand::{Rng, seq::SliceRandom};

use super::{Plan, Step};
use crate::facts::Graph;

const VALUE_FIRST_SHARE: f64 = 0.2;
/// The chance that a fact starts a new sentence.
const SPLIT_SHARE: f64 = 0.5;

pub fn random_plan(graph: &Graph, rng: &mut impl Rng) -> Plan {
    let mut facts: Vec<usize> = (0..graph.edges.len()).collect();
    facts.shuffle(rng);
    let mut sentences: Vec<Vec<Step>> = Vec::new();
    for fact in facts {
        let step = Step { fact, value_first: rng.random_bool(VALUE_FIRST_SHARE) && graph.can_flip(fact) };
        match sentences.last_mut() {
            Some(sentence) if !rng.random_bool(SPLIT_SHARE) => sentence.push(step),
            _ => sentences.push(vec![step]),
        }
    }
    Plan::new(sentences, graph.edges.len()).expect("each fact is placed once")
}
