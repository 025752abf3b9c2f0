//! From plain text back to the facts that it says and the plan that it follows.

mod clauses;
mod cues;
mod flags;
pub(crate) mod folded;
pub(crate) mod literal;
mod matches;
mod names;
mod namesakes;
mod triples;
pub(crate) mod words;

pub use cues::Cues;
pub use flags::{FindFlag, find_flag};
pub use literal::occurrences;
pub use matches::Form;
pub use triples::{EntityMention, TripleAlignment};

/// The longest text to align, in characters.
pub const MAX_TEXT_CHARS: usize = 20_000;
