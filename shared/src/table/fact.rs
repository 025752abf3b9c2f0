//! What applying a style makes of one cell, or why it cannot.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{cells::Cell, style::Mistake};
use crate::{
    facts::{FactsError, excerpt},
    plan::PlanError,
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StyleError {
    #[error("in the style, {0}")]
    Mistake(#[from] Mistake),
    #[error("\"{0}\" is empty, and it holds the subject")]
    NoSubject(String),
    #[error("under \"{column}\", {cause}")]
    Cell { column: String, cause: String },
    #[error(transparent)]
    Facts(#[from] FactsError),
    #[error(transparent)]
    Plan(#[from] PlanError),
}

/// The figures behind a fact that a formula or a message gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Derived {
    /// From 1.
    pub fact: usize,
    pub field: String,
    /// The style's key that derives it.
    pub kind: String,
    pub figures: IndexMap<String, f64>,
}

/// One value under its column's name, with its subject in a triple.
pub(super) struct Fact<'a> {
    pub subject: &'a str,
    pub name: String,
    pub cell: Cell,
}

pub(super) fn fault(name: &str, cause: String) -> StyleError {
    StyleError::Cell { column: excerpt(name), cause }
}
