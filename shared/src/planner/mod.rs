//! From facts to a plan.

mod consensus;
mod depth_first;
mod learned;
mod length;
mod random;
mod seq2seq;
mod top_frequent;

pub use depth_first::depth_first_plan;
pub use learned::LearnedPlanner;
pub use length::LengthPredictor;
pub use random::random_plan;
pub use seq2seq::Seq2seqPlanner;
pub use top_frequent::TopFrequent;

/// The name of the shipped bundle that holds the seq2seq planner.
pub const SEQ2SEQ_MODEL: &str = "seq2seq-planner";

/// The writer's `planner.json`.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct WriterPlanners {
    pub learned: LearnedPlanner,
    /// For restaurant records; `None` if training had none.
    pub top_frequent: Option<TopFrequent>,
}
