//! What applying a style makes of one cell, or why it cannot.

use std::{borrow::Cow, rc::Rc};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{
    cells::Cell,
    style::{Mistake, Placements},
};
use crate::{
    facts::{FactsError, excerpt},
    plan::PlanError,
    value::Value,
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
pub struct Fact<'a> {
    pub subject: &'a str,
    pub name: &'a str,
    /// Its place in the compiled style.
    pub column: usize,
    pub cell: Rc<Cell>,
}

/// A column's wording in one row. Without one, Sayso finds a wording itself.
#[derive(Default)]
pub struct Chosen<'a> {
    /// With marks for its `inserts`.
    pub say: Vec<Cow<'a, str>>,
    pub yes: Option<Cow<'a, str>>,
    pub no: Option<Cow<'a, str>>,
    pub inserts: Vec<Value>,
    pub placements: Option<Box<Placements>>,
}

/// The figures behind a derived column, by their names in a response.
pub(super) struct Evidence {
    pub column: usize,
    pub figures: Vec<(&'static str, f64)>,
}

/// What depends on the row.
#[derive(Default)]
pub(super) struct Resolved<'a> {
    /// Each after its column's place.
    pub wordings: Vec<(usize, Chosen<'a>)>,
    pub evidence: Vec<Evidence>,
}

pub(super) fn fault(name: &str, cause: String) -> StyleError {
    StyleError::Cell { column: excerpt(name), cause }
}
