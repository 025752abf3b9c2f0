//! What is said.

mod date;
mod graph;
mod person;
pub mod predicate;
mod record;
mod schema;
mod triples;

use std::{fmt, str::FromStr};

pub use date::{Date, MONTHS};
pub use graph::{Edge, Entity, Graph};
pub use record::{Record, Slot, slot_key};
pub use schema::{KnownSlot, Schema, SlotSpec, value_key};
pub use triples::{Triple, Triples, without_markup};

/// The most facts in one request.
pub const MAX_FACTS: usize = 200;
/// The most characters in one name or value.
pub const MAX_VALUE_CHARS: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Facts {
    Record(Record),
    Triples(Triples),
}

impl Facts {
    pub fn count(&self) -> usize {
        match self {
            Self::Record(record) => record.slots().len(),
            Self::Triples(triples) => triples.as_slice().len(),
        }
    }

    pub fn as_record(&self) -> Option<&Record> {
        match self {
            Self::Record(record) => Some(record),
            Self::Triples(_) => None,
        }
    }

    /// Each fact's slot name or predicate.
    pub fn relations(&self) -> Vec<&str> {
        match self {
            Self::Record(record) => record.slots().iter().map(|slot| slot.name.as_str()).collect(),
            Self::Triples(triples) => {
                triples.as_slice().iter().map(|triple| triple.predicate.as_str()).collect()
            }
        }
    }

    /// One fact, written as a user would type it.
    pub fn describe(&self, fact: usize) -> String {
        match self {
            Self::Record(record) => record.slots()[fact].to_string(),
            Self::Triples(triples) => triples.as_slice()[fact].to_string(),
        }
    }

    /// Whether `text` is triples: it has a bar, and not only inside a record's brackets.
    pub fn are_triples(text: &str) -> bool {
        text.contains('|')
            && !Slot::parse_all(text).is_ok_and(|slots| slots.iter().all(|slot| !slot.name.contains('|')))
    }
}

impl FromStr for Facts {
    type Err = FactsError;

    fn from_str(text: &str) -> Result<Self, FactsError> {
        if Self::are_triples(text) { text.parse().map(Self::Triples) } else { text.parse().map(Self::Record) }
    }
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts: Vec<String> = (0..self.count()).map(|fact| self.describe(fact)).collect();
        f.write_str(&facts.join(if self.as_record().is_some() { ", " } else { "; " }))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FactsError {
    #[error("there are no facts; write them like name[The Kiln], food[Indian]")]
    Empty,
    #[error("there are more than {MAX_FACTS} facts")]
    TooMany,
    #[error("\"{0}\" is not a fact; write it as slot[value], like food[Indian]")]
    NotASlot(String),
    #[error("\"{0}\" is not a triple; write it as subject | predicate | object")]
    NotATriple(String),
    #[error("fact {fact} has no {role}")]
    EmptyPart { fact: usize, role: &'static str },
    #[error("the value of \"{0}\" has no closing ]")]
    Unclosed(String),
    #[error("fact {0} has no slot name")]
    NoName(usize),
    #[error("\"{0}\" has no value")]
    NoValue(String),
    #[error("\"{0}\" is given twice")]
    Repeated(String),
    #[error("fact {0} is longer than {MAX_VALUE_CHARS} characters")]
    TooLong(usize),
    #[error("fact {0} holds a line break or another control character")]
    ControlCharacter(usize),
    #[error("this model does not know the slot \"{slot}\"; it knows {known}")]
    UnknownSlot { slot: String, known: String },
    #[error("this model does not know the value \"{value}\" for {slot}; it knows {known}")]
    UnknownValue { slot: String, value: String, known: String },
}

/// Checks one part of fact `number` (from 1) against the limits.
fn check_part(number: usize, part: &str) -> Result<(), FactsError> {
    if part.chars().nth(MAX_VALUE_CHARS).is_some() {
        Err(FactsError::TooLong(number))
    } else if part.chars().any(char::is_control) {
        Err(FactsError::ControlCharacter(number))
    } else {
        Ok(())
    }
}

/// The start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
