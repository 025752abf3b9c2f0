//! The papers' ways of writing facts and a plan as one string.

pub mod brackets;
pub mod identifiers;

use crate::{
    facts::{Facts, FactsError},
    plan::{Plan, PlanError},
};

/// Reads facts in any notation, with their plan if the notation gives one.
pub fn read(text: &str) -> Result<(Facts, Option<Plan>), NotationError> {
    if brackets::is_used_in(text) {
        brackets::read(text).map(|(triples, plan)| (Facts::Triples(triples), Some(plan)))
    } else if Facts::are_triples(text) {
        Ok((text.parse()?, None))
    } else {
        identifiers::read(text).map(|(record, plan)| (Facts::Record(record), plan))
    }
}

/// Writes planned facts in the notation of the paper that deals with their kind.
pub fn write(facts: &Facts, plan: &Plan) -> String {
    match facts {
        Facts::Record(record) => identifiers::write(record, plan, identifiers::Identifiers::SentenceAndSlot),
        Facts::Triples(triples) => brackets::write(triples, plan),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error(transparent)]
    Facts(#[from] FactsError),
    #[error(transparent)]
    Plan(#[from] PlanError),
    #[error("\"{0}\" does not have as many identifiers as the first slot")]
    MixedIdentifiers(String),
    #[error("\"{0}\" mixes 0 with another identifier; an unsaid slot has 0 0")]
    HalfUnsaid(String),
    #[error("the positions in sentence {0} must count 1, 2, 3… with none missing or repeated")]
    BadPositions(usize),
    #[error("the bracket notation needs {what} at {at}")]
    Expected { what: &'static str, at: String },
}
