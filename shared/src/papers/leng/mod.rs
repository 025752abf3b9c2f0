//! Leng et al.: Transformers that follow a bracketed plan and a length, on WebNLG's triples.

mod codec;
pub mod control;
mod depth_first;
mod length;
mod model;

pub use codec::{
    Progress, TripleCodec, TripleNotation, TripleSource, UNKNOWN_WORD, entity_placeholder, entity_token,
    length_token,
};
pub use depth_first::depth_first_plan;
pub use length::{LengthMethod, LengthPredictor};
pub(crate) use model::{TripleModel, TripleOptions};
