//! From facts to a plan.

mod top_frequent;

pub use top_frequent::TopFrequent;
