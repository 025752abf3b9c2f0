//! Why a notation cannot be read.

use crate::{facts::FactsError, plan::PlanError};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error(transparent)]
    Facts(#[from] FactsError),
    #[error(transparent)]
    Plan(#[from] PlanError),
    #[error("\"{0}\" does not have as many identifiers as the first slot")]
    MixedIdentifiers(String),
    #[error("\"{0}\" mixes 0 with another identifier; an unsaid slot has 0 0")]
    HalfUnsaid(String),
    #[error("the positions in sentence {0} must count 1, 2, 3… with none missing or repeated")]
    BadPositions(usize),
    #[error("the bracket notation needs {what} at {at}")]
    Expected { what: &'static str, at: String },
}
