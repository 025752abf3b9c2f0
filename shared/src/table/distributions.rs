//! A table's figures, for each group of its rows.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::message::Distribution;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    /// By their measure, the column that groups them and its value.
    pub(super) groups: IndexMap<String, Distribution>,
    /// For each column's key, the most decimals among its cells.
    pub(super) decimals: IndexMap<String, usize>,
}

// Every figure is finite.
impl Eq for Statistics {}
