//! The unit of a corpus.

use shared::facts::{Facts, Record};

/// One input and all its references.
#[derive(Debug, Clone)]
pub struct Entry {
    pub facts: Facts,
    pub references: Vec<String>,
    /// WebNLG's field, such as `Airport`; empty in other corpora.
    pub category: String,
    /// Such as WebNLG's `Id7`, or empty.
    pub id: String,
    /// Of its first row.
    pub line: usize,
}

impl Entry {
    pub fn record(&self) -> Option<&Record> {
        self.facts.as_record()
    }
}
