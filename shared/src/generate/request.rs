//! What the user asks for.

use std::{fmt, str::FromStr};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};

use super::GenerateError;
use crate::{
    facts::{Record, Slot},
    notation::identifiers,
    plan::Plan,
};

pub const MAX_BEAM: usize = 32;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// Comes back in the response, untouched.
    #[serde(default)]
    pub id: serde_json::Value,
    pub facts: GivenFacts,
    /// The plan string. Without one, the planner decides.
    pub plan: Option<String>,
    pub planner: Option<Planner>,
    pub words: Option<usize>,
    /// Asks for a sampled wording in place of the likeliest.
    pub seed: Option<u64>,
    /// 1 is greedy search.
    pub beam: Option<usize>,
}

impl Request {
    pub fn new(facts: impl Into<GivenFacts>) -> Self {
        Self { facts: facts.into(), ..Self::default() }
    }

    /// The validated facts, and the plan if the request gives one.
    pub fn read(&self) -> Result<(Record, Option<Plan>), GenerateError> {
        let (record, written) = match &self.facts {
            GivenFacts::Text(text) => identifiers::read(text)?,
            GivenFacts::Slots(slots) => (Record::new(slots.clone())?, None),
        };
        let plan = match (written, &self.plan) {
            (Some(_), Some(_)) => return Err(GenerateError::TwoPlans),
            (None, Some(text)) => Some(Plan::parse(text, record.slots().len())?),
            (written, None) => written,
        };
        if let Some(step) = plan.iter().flat_map(Plan::steps).find(|step| step.value_first) {
            return Err(GenerateError::ValueFirstSlot(step.fact + 1));
        }
        Ok((record, plan))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Planner {
    TopFrequent,
}

impl FromStr for Planner {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(name))
    }
}

/// Facts as they were given, not yet validated.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GivenFacts {
    /// A JSON string: a record, with or without identifiers.
    Text(String),
    /// A JSON object of slots and values.
    Slots(Vec<Slot>),
}

impl Default for GivenFacts {
    fn default() -> Self {
        Self::Slots(Vec::new())
    }
}

impl From<&str> for GivenFacts {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&Record> for GivenFacts {
    fn from(record: &Record) -> Self {
        Self::Slots(record.slots().to_vec())
    }
}

impl Serialize for GivenFacts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => serializer.serialize_str(text),
            Self::Slots(slots) => serializer.collect_map(slots.iter().map(|slot| (&slot.name, &slot.value))),
        }
    }
}

// By hand, because a derived map would drop a repeated slot in silence.
impl<'de> Deserialize<'de> for GivenFacts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FactsVisitor)
    }
}

struct FactsVisitor;

impl<'de> Visitor<'de> for FactsVisitor {
    type Value = GivenFacts;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("facts as a string like \"name[The Kiln], food[Indian]\", or as an object of slots")
    }

    fn visit_str<E>(self, text: &str) -> Result<GivenFacts, E> {
        Ok(text.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<GivenFacts, A::Error> {
        let mut slots = Vec::new();
        while let Some((name, value)) = map.next_entry::<String, String>()? {
            slots.push(Slot::new(&name, &value));
        }
        Ok(GivenFacts::Slots(slots))
    }
}
