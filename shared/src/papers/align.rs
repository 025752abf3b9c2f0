//! The general aligners, with the restaurants' paraphrases added.

use super::mehta::{align_record, as_restaurant, find_flag};
use crate::{
    align::TripleAlignment,
    facts::{Facts, Graph},
    plan::Plan,
};

/// Finds each entity in a text that may word it in any way.
pub fn align_triples(graph: &Graph, text: &str) -> TripleAlignment {
    TripleAlignment::new(graph, text, find_flag)
}

/// The plan that `text` follows, or `None` if it says no fact.
pub fn plan_of(facts: &Facts, text: &str) -> Option<Plan> {
    match as_restaurant(facts) {
        Some(record) => align_record(record, text).plan(record),
        None => {
            let graph = Graph::new(facts);
            align_triples(&graph, text).plan(&graph)
        }
    }
}
