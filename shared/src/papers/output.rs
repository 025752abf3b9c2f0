//! What the papers' models give back.

use crate::{facts::FactsError, inspect::Pass, runtime::search::Hypothesis};

/// A freely decoded text, not yet checked against its plan.
pub struct Output {
    pub text: String,
    pub hypothesis: Hypothesis,
    pub pass: Pass,
    /// The length that was asked for, or predicted.
    pub words: Option<usize>,
}

/// Why a model cannot take an input.
pub enum Refusal {
    Facts(FactsError),
    /// With the most that it can say.
    TooManyEntities(usize),
    TooLong,
    /// With what it cannot do, as a verb phrase.
    Unsupported(&'static str),
}
