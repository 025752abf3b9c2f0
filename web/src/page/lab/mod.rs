//! Lessons, experiments, a model in training, the student's report and the papers' results.

mod evidence;
pub mod experiment;
mod findings;
pub mod guide;
pub mod learning;
pub mod lessons;
mod notebook;
pub mod report;
pub mod results;
mod runner;
mod state;

pub use state::{Lab, LabState};
