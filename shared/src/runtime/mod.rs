//! Runs models: token ids go in, and token ids come out. It knows no English, and nothing of facts or plans.

pub mod backend;
pub mod bundle;
pub mod model;
pub mod search;
pub mod tasks;
pub mod tokenizer;
