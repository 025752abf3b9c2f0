//! From facts to a plan.

mod consensus;
mod learned;
mod random;
mod top_frequent;

pub use learned::LearnedPlanner;
pub use random::random_plan;
pub use top_frequent::TopFrequent;

/// The writer's `planner.json`.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct WriterPlanners {
    pub learned: LearnedPlanner,
    /// For restaurant records, where its plans read better; `None` if training had none.
    pub top_frequent: Option<TopFrequent>,
}
