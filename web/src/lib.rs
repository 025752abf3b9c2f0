//! The playground: a page that edits facts and a plan, and a worker that runs the models.

pub mod board;
mod engine;
mod examples;
pub mod protocol;
pub mod view;
pub mod worker;
