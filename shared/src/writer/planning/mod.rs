//! Which facts a text says, in what order and in which sentences.

mod implied;
mod learned_planner;
mod openings;
mod planner;
mod splitting;

pub use implied::{implied, is_gender, is_idle, without_duplicates};
pub use learned_planner::LearnedPlanner;
pub use planner::best_plans;
pub use splitting::split_to_fit;
