//! The general aligners, with the restaurants' paraphrases added.

use super::mehta::{align_record, as_restaurant, find_flag};
use crate::{
    align::{Cues, TripleAlignment},
    facts::{Facts, Graph},
    plan::Plan,
};

/// Finds each entity in a text that may word it in any way.
pub fn align_triples(graph: &Graph, text: &str) -> TripleAlignment {
    align_with_cues(graph, &Cues::default(), text)
}

pub fn align_with_cues(graph: &Graph, cues: &Cues, text: &str) -> TripleAlignment {
    TripleAlignment::new(graph, cues, text, find_flag)
}

/// The plan that `text` follows, or `None` if it says no fact.
pub fn plan_of(facts: &Facts, text: &str) -> Option<Plan> {
    plan_with_cues(facts, &Cues::default(), text)
}

pub fn plan_with_cues(facts: &Facts, cues: &Cues, text: &str) -> Option<Plan> {
    match as_restaurant(facts) {
        Some(record) => align_record(record, text).plan(record),
        None => {
            let graph = Graph::new(facts);
            align_with_cues(&graph, cues, text).plan(&graph)
        }
    }
}
