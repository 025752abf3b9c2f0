//! What a sentence must pass. Each check has a name, under which a response counts its refusals.

use serde::{Deserialize, Serialize};

use super::read_back::Adherence;
use crate::{
    plan::Script,
    writer::{lattice::Lattice, lexicalization::Lexicalization},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    /// Its plain text mentions just the planned facts, in order, and keeps each yes or no.
    Plan,
    /// Each fact has its own wording beside its own value and subject, and nothing else is said.
    Wording,
}

/// The first check that a sentence's text fails.
pub fn refusal(lexicon: &Lexicalization, script: &Script, lattice: &Lattice, text: &str) -> Option<Check> {
    let scripts = std::slice::from_ref(script);
    if !Adherence::new(lexicon, scripts, text).is_exact(scripts) {
        Some(Check::Plan)
    } else {
        lattice.parse(text).is_none().then_some(Check::Wording)
    }
}
