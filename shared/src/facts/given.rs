//! Facts as a request gives them, and their JSON.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
    ser::SerializeMap,
};
use serde_json::value::RawValue;

use super::{Facts, Slot, Triple, excerpt};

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
        let mut slots = Vec::new();
        while let Some((name, value)) = map.next_entry::<String, Box<RawValue>>()? {
            let values = json_values(&name, &value).map_err(A::Error::custom)?;
            slots.extend(values.iter().map(|value| Slot::new(&name, value)));
        }
        Ok(GivenFacts::Slots(slots))
    }
}

/// A JSON value as it is written, so that `1.50` keeps its zero: none for a null, and several for a list.
pub fn json_values(name: &str, value: &RawValue) -> Result<Vec<String>, String> {
    let items: Vec<&RawValue> = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
    let text = |item: &RawValue| match item.get() {
        nested if nested.starts_with(['[', '{']) => {
            Err(format!("\"{}\" holds objects or lists, where values are needed", excerpt(name)))
        }
        raw => Ok(serde_json::from_str(raw).unwrap_or_else(|_| raw.to_owned())),
    };
    items.into_iter().filter(|item| item.get() != "null").map(text).collect()
}
