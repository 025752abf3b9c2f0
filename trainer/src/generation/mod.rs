//! Texts for a whole file: its rows in batches, the style to start from, and where the texts go.

pub mod batch;
pub mod chunks;
pub mod output;
pub(crate) mod pages;
pub(crate) mod starter;
