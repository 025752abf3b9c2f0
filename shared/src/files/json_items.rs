//! One item of a JSON file: a request, one of GEM's E2E and WebNLG examples, or a record.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::{Value, value::RawValue};

use super::{grid::cleaned, row::Row};
use crate::{
    facts::{GivenFacts, Slot, Triple, json_values},
    generate::Request,
};

const REFERENCE_KEYS: [&str; 5] = ["references", "target", "human_reference", "ref", "text"];
/// How deep a record's objects may nest.
const MAX_DEPTH: usize = 8;

/// An object's members as they are written, so that `1.50` keeps its zero and a repeated key is seen.
pub struct Members<'a>(pub Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct MembersVisitor;

        impl<'de> Visitor<'de> for MembersVisitor {
            type Value = Members<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Members<'de>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Members)
            }
        }
        deserializer.deserialize_map(MembersVisitor)
    }
}

impl Members<'_> {
    fn raw(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.get())
    }

    fn get<T: serde::de::DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.raw(key)?).ok()
    }

    fn references(&self) -> Vec<String> {
        let texts = |key: &&str| self.get::<Vec<String>>(key).or_else(|| Some(vec![self.get(key)?]));
        let all: indexmap::IndexSet<String> = REFERENCE_KEYS.iter().filter_map(texts).flatten().collect();
        all.into_iter().filter(|text| !text.trim().is_empty()).collect()
    }

    /// The facts of one of GEM's examples.
    fn gem_facts(&self) -> Option<Result<GivenFacts, String>> {
        if let Some(record) = self.get("meaning_representation").or_else(|| self.get("mr")) {
            return Some(Ok(GivenFacts::Text(record)));
        }
        let triples = self.get::<Vec<String>>("input")?.into_iter().map(|line| super::webnlg::triple(&line));
        Some(
            triples
                .collect::<Result<indexmap::IndexSet<Triple>, _>>()
                .map(|triples| GivenFacts::Triples(triples.into_iter().collect()))
                .map_err(|error| error.to_string()),
        )
    }

    /// An inner object's members become the record's own: `"address": {"city": …}` gives "address city".
    fn slots(&self, prefix: &str, depth: usize) -> Result<Vec<Slot>, String> {
        let mut slots = Vec::new();
        for (name, value) in &self.0 {
            let name = format!("{prefix}{name}");
            match serde_json::from_str::<Members>(value.get()) {
                Ok(inner) if depth < MAX_DEPTH => slots.extend(inner.slots(&format!("{name} "), depth + 1)?),
                _ => slots
                    .extend(json_values(&name, value)?.iter().map(|value| Slot::new(&name, &cleaned(value)))),
            }
        }
        slots.retain(|slot| !slot.value.is_empty());
        Ok(slots)
    }

    fn record(&self) -> Result<Vec<Slot>, String> {
        if self
            .0
            .iter()
            .all(|(name, _)| ["id", "fact", "plan", "words", "seed", "style"].contains(&name.as_str()))
        {
            return Err("the request has no \"facts\"".to_owned());
        }
        self.slots("", 0)
    }

    fn request(&self) -> Result<Request, String> {
        let own = self.0.iter().filter(|(name, _)| !REFERENCE_KEYS.contains(&name.as_str()));
        let members: Vec<String> =
            own.map(|(name, value)| format!("{}:{value}", Value::from(name.as_str()))).collect();
        serde_json::from_str(&format!("{{{}}}", members.join(","))).map_err(malformed)
    }
}

/// Without the place, which counts from the start of the item and not of the file.
fn malformed(error: serde_json::Error) -> String {
    format!("the request is malformed: {}", error.to_string().split(" at line ").next().unwrap_or_default())
}

pub enum Item {
    Whole(Box<Row>),
    /// What its cells mean depends on the file's other records.
    Record {
        line: usize,
        id: Value,
        cells: Vec<Slot>,
    },
}

impl Item {
    pub fn of_facts(line: usize, facts: Result<GivenFacts, String>) -> Self {
        Self::Whole(Box::new(Row::new(line, Value::Null, facts)))
    }

    pub fn new(line: usize, json: &str) -> Self {
        if !json.starts_with('{') {
            return Self::of_facts(line, serde_json::from_str(json).map_err(malformed));
        }
        let members: Members = match serde_json::from_str(json) {
            Ok(members) => members,
            Err(error) => return Self::of_facts(line, Err(malformed(error))),
        };
        let id: Value = members.get("id").or_else(|| members.get("gem_id")).unwrap_or_default();
        let references = members.references();
        let row = if members.raw("facts").is_some() {
            members.request().map(|request| Row { line, request, references, ..Row::default() })
        } else if let Some(facts) = members.gem_facts() {
            let category = members.get("category").unwrap_or_default();
            Ok(Row {
                references,
                category,
                is_example: true,
                shares_text: true,
                ..Row::new(line, Value::Null, facts)
            })
        } else {
            match members.record() {
                Ok(cells) => return Self::Record { line, id, cells },
                Err(cause) => Err(cause),
            }
        };
        let mut row = row.unwrap_or_else(|cause| Row::new(line, Value::Null, Err(cause)));
        row.request.id = id;
        Self::Whole(Box::new(row))
    }
}
