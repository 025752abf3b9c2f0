//! Mehta et al.: LSTMs that follow sentence and slot identifiers, on the E2E corpus of restaurant records.

mod aligner;
mod codec;
mod consensus;
mod model;
mod pattern;
mod phrases;
mod restaurant;
mod schema;
mod seq2seq;
pub mod slot_error;
mod top_frequent;

pub use aligner::{Reading, RecordAlignment, SlotMention, align_record};
pub use codec::{RecordCodec, placeholder};
pub(crate) use model::RecordModel;
pub use phrases::find_flag;
pub use restaurant::{as_restaurant, restaurant_schema};
pub use schema::{KnownSlot, Schema, SlotSpec, value_key};
pub use seq2seq::{SEQ2SEQ_MODEL, Seq2seqPlanner};
pub use top_frequent::{TOP_FREQUENT_MODEL, TopFrequent};
