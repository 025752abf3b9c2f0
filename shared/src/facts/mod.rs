//! What is said.

mod error;
mod given;
mod graph;
mod json;
mod person;
mod record;
mod to_graph;
mod triples;

use std::{fmt, str::FromStr};

pub use error::{FactsError, MAX_FACTS, MAX_VALUE_CHARS};
pub(crate) use error::{check_part, excerpt};
pub use given::GivenFacts;
pub use graph::{Edge, Entity, Graph};
pub use json::Members;
pub(crate) use person::has_title;
pub use record::{Record, Slot, can_name_subject, has_key, slot_key, usual_subject};
pub use triples::{Triple, Triples, without_markup};

use crate::value::Value;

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

    /// With a typed value for each fact and, for a record, perhaps a chosen `subject`.
    pub fn with_values(mut self, subject: Option<usize>, values: Vec<Value>) -> Self {
        match &mut self {
            Self::Record(record) => (record.subject, record.values) = (subject, Some(values)),
            Self::Triples(triples) => triples.values = Some(values),
        }
        self
    }

    /// `None` until a schema or a style has read them.
    pub fn typed_values(&self) -> Option<&[Value]> {
        match self {
            Self::Record(record) => record.values.as_deref(),
            Self::Triples(triples) => triples.values.as_deref(),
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
