//! What is said.

mod error;
mod given;
mod graph;
mod person;
mod record;
mod to_graph;
mod triples;

use std::{fmt, str::FromStr};

pub(crate) use error::excerpt;
pub use error::{FactsError, MAX_FACTS, MAX_VALUE_CHARS};
pub use given::{GivenFacts, json_values};
pub use graph::{Edge, Entity, Graph};
pub use record::{Record, Slot, slot_key};
pub use triples::{Triple, Triples, without_markup};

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

    /// Each fact's value or object.
    pub fn values(&self) -> Vec<&str> {
        match self {
            Self::Record(record) => record.slots().iter().map(|slot| slot.value.as_str()).collect(),
            Self::Triples(triples) => {
                triples.as_slice().iter().map(|triple| triple.object.as_str()).collect()
            }
        }
    }

    /// Settles what their spelling leaves open: a record's `subject`, and the `literals`, whose "yes" or "NO" is a name.
    pub fn settled(self, subject: Option<usize>, literals: Vec<usize>) -> Self {
        match self {
            Self::Record(mut record) => {
                (record.subject, record.literals) = (subject, literals);
                Self::Record(record)
            }
            Self::Triples(mut triples) => {
                triples.literals = literals;
                Self::Triples(triples)
            }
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
