//! The systems of the two papers that Sayso reproduces, and all that knows about restaurants.

mod align;
pub mod leng;
pub mod mehta;
mod output;

pub use align::{align_triples, align_with_cues, plan_of, plan_with_cues};
pub(crate) use output::{Output, Refusal};
