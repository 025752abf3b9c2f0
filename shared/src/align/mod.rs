//! From plain text back to the facts that it says and the plan that it follows.

mod folded;
mod literal;
mod record;
mod restaurant;

pub use record::{Reading, RecordAlignment, SlotMention, align_record};
pub use restaurant::restaurant_schema;
