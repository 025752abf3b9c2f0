//! What Sayso makes of a table that has no style: by the kind that it is, or else by what holds of any table.

mod beside;
mod borrowing;
mod figures;
mod findings;
mod general;
mod joining;
mod kind;
mod matching;
mod planning;
mod questions;
mod respelling;
mod roles;
mod surveyed;
mod tense;
mod unsaid;
mod vocabulary;
mod wordings;

pub use findings::{Findings, Knowledge};
pub use kind::{TABLES_FILE, TableKind, TableKinds};
pub use questions::Question;
pub(super) use surveyed::Surveyed;
