//! The writer's planners.

mod learned;

pub use learned::LearnedPlanner;

pub use crate::moved::planner::*;
use crate::papers::mehta;

/// The writer's `planner.json`.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct WriterPlanners {
    pub learned: LearnedPlanner,
    /// For restaurant records; `None` if training had none.
    pub top_frequent: Option<mehta::TopFrequent>,
}
