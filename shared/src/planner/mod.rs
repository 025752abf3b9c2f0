//! From facts to a plan.

mod learned;
mod random;
mod top_frequent;

pub use learned::LearnedPlanner;
pub use random::random_plan;
pub use top_frequent::TopFrequent;
