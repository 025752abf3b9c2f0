//! The unit of a corpus.

use shared::{
    facts::{Facts, Record},
    generate::Request,
    table::{Styled, style::Style},
};

/// One input and all its references.
#[derive(Debug, Clone)]
pub struct Entry {
    pub facts: Facts,
    /// What is left of its row's style once that has made the facts.
    pub style: Style,
    pub references: Vec<String>,
    /// The line of each reference.
    pub reference_lines: Vec<usize>,
    /// WebNLG's field, such as `Airport`; empty in other corpora.
    pub category: String,
    /// Such as WebNLG's `Id7`, or empty.
    pub id: String,
    /// Of its first row.
    pub line: usize,
}

impl Entry {
    pub fn request(&self) -> Request {
        Request::of_styled(&Styled { style: self.style.clone(), ..Styled::of(self.facts.clone(), None) })
    }

    pub fn record(&self) -> Option<&Record> {
        self.facts.as_record()
    }
}
