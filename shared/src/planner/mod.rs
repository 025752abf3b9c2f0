//! From facts to a plan.

mod random;
mod top_frequent;

pub use random::random_plan;
pub use top_frequent::TopFrequent;
