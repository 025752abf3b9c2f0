//! What the user asks for.

use std::{fmt, str::FromStr};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, SeqAccess, Visitor, value::StrDeserializer},
};

use super::GenerateError;
use crate::{
    facts::{Facts, Graph, Record, Slot, Triple, Triples},
    notation,
    papers::leng::LengthMethod,
    plan::{MAX_SENTENCE_FACTS, Plan, PlanError, Template},
};

pub const DEFAULT_BEAM: usize = 4;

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
    /// For the papers' Transformers. Without `words`, they predict the length.
    pub length_method: Option<LengthMethod>,
    /// Asks for a sampled wording in place of the likeliest.
    pub seed: Option<u64>,
    /// 1 is greedy search.
    pub beam: Option<usize>,
    /// Lets the writer decode freely, so that its departures show what the mask prevents.
    #[serde(default)]
    pub unmasked: bool,
    /// Has the writer join its wordings plainly, to show what its model adds.
    #[serde(default)]
    pub plain: bool,
}

impl Request {
    pub fn new(facts: impl Into<GivenFacts>) -> Self {
        Self { facts: facts.into(), ..Self::default() }
    }

    pub(super) fn beam(&self) -> usize {
        self.beam.unwrap_or(DEFAULT_BEAM)
    }

    /// The same request under a plan for many rows.
    pub fn planned_by(&self, template: &Template) -> Result<Self, GenerateError> {
        let (facts, _) = Self::new(self.facts.clone()).read()?;
        let plan = Some(template.plan_for(&facts)?.to_string());
        Ok(Self { facts: (&facts).into(), plan, ..self.clone() })
    }

    /// The validated facts, and the plan if the request gives one.
    pub fn read(&self) -> Result<(Facts, Option<Plan>), GenerateError> {
        let (facts, written) = match &self.facts {
            GivenFacts::Text(text) => notation::read(text)?,
            GivenFacts::Slots(slots) => (Facts::Record(Record::new(slots.clone())?), None),
            GivenFacts::Triples(triples) => (Facts::Triples(Triples::new(triples.clone())?), None),
        };
        let plan = match (written, &self.plan) {
            (Some(_), Some(_)) => return Err(GenerateError::TwoPlans),
            (None, Some(text)) => Some(Plan::parse(text, facts.count())?),
            (written, None) => written,
        };
        let mut sentences = plan.iter().flat_map(Plan::sentences);
        if let Some(long) = sentences.position(|steps| steps.len() > MAX_SENTENCE_FACTS) {
            return Err(PlanError::LongSentence(long + 1).into());
        }
        let graph = Graph::new(&facts);
        if let Some(step) =
            plan.iter().flat_map(Plan::steps).find(|step| step.value_first && !graph.can_flip(step.fact))
        {
            return Err(GenerateError::CannotFlip(step.fact + 1));
        }
        Ok((facts, plan))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Planner {
    Learned,
    TopFrequent,
    Seq2seq,
    DepthFirst,
    Random,
}

impl FromStr for Planner {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(StrDeserializer::new(name))
    }
}

/// Facts as they were given, not yet validated.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GivenFacts {
    /// A JSON string: a record or triples, in any notation.
    Text(String),
    /// A JSON object of slots and values.
    Slots(Vec<Slot>),
    /// A JSON array of `[subject, predicate, object]`.
    Triples(Vec<Triple>),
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

impl From<&Facts> for GivenFacts {
    fn from(facts: &Facts) -> Self {
        match facts {
            Facts::Record(record) => Self::Slots(record.slots().to_vec()),
            Facts::Triples(triples) => Self::Triples(triples.as_slice().to_vec()),
        }
    }
}

impl Serialize for GivenFacts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => serializer.serialize_str(text),
            Self::Triples(triples) => triples.serialize(serializer),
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
        f.write_str("facts as a string like \"name[The Kiln], food[Indian]\", an object of slots, or a list of triples")
    }

    fn visit_str<E>(self, text: &str) -> Result<GivenFacts, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, triples: A) -> Result<GivenFacts, A::Error> {
        Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(triples)).map(GivenFacts::Triples)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<GivenFacts, A::Error> {
        let mut slots = Vec::new();
        while let Some((name, value)) = map.next_entry::<String, String>()? {
            slots.push(Slot::new(&name, &value));
        }
        Ok(GivenFacts::Slots(slots))
    }
}
