//! From plain text back to the facts that it says and the plan that it follows.

mod adherence;
mod candidates;
mod countries;
mod flags;
mod folded;
mod literal;
mod record;
mod restaurant;
mod triples;

pub use adherence::{Adherence, Departure, Fault};
pub use candidates::Form;
pub use flags::is_negation;
pub use literal::occurrences;
pub use record::{Reading, RecordAlignment, SlotMention, align_record};
pub use restaurant::restaurant_schema;
pub use triples::{EntityMention, TripleAlignment, align_triples};

use crate::{
    facts::{Facts, Graph, Record},
    plan::Plan,
};

/// The longest text to align, in characters.
pub const MAX_TEXT_CHARS: usize = 20_000;

/// The facts as a record with restaurants' slots alone, which has an aligner of its own.
pub fn as_restaurant(facts: &Facts) -> Option<&Record> {
    facts.as_record().filter(|record| restaurant_schema().has_slots_of(record))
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
