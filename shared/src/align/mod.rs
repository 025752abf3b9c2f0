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
