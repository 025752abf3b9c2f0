//! The papers' ways of writing facts and a plan as one string.

pub mod brackets;
mod error;
pub mod identifiers;

pub use error::NotationError;

use crate::{facts::Facts, plan::Plan};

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
