//! Facts as a request gives them, and their JSON.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
    ser::SerializeMap,
};
use serde_json::value::RawValue;

use super::{Facts, Members, Slot, Triple};

/// Facts as they were given, not yet validated.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GivenFacts {
    /// A JSON string: a record or triples, in any notation.
    Text(String),
    /// A JSON object of slots and their values or lists.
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
            Self::Slots(slots) => {
                let mut map = serializer.serialize_map(None)?;
                for list in slots.chunk_by(|a, b| a.name == b.name) {
                    match list {
                        [slot] => map.serialize_entry(&slot.name, &slot.value)?,
                        _ => {
                            let values: Vec<&String> = list.iter().map(|slot| &slot.value).collect();
                            map.serialize_entry(&list[0].name, &values)?
                        }
                    }
                }
                map.end()
            }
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
        let owned: Vec<(String, Box<RawValue>)> =
            std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>()?;
        let members = Members(owned.iter().map(|(name, value)| (name.clone(), &**value)).collect());
        members.slots().map(GivenFacts::Slots).map_err(A::Error::custom)
    }
}
