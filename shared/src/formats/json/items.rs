//! One item of a JSON file: a request, one of GEM's E2E and WebNLG examples, or a record.

use serde_json::Value;

use crate::{
    facts::{GivenFacts, Members, Slot, Triple},
    formats::{grid::cleaned, row::Row, webnlg},
    generate::Request,
};

const REFERENCE_KEYS: [&str; 5] = ["references", "target", "human_reference", "ref", "text"];

/// What an item's members may be.
struct Object<'a>(Members<'a>);

impl<'a> std::ops::Deref for Object<'a> {
    type Target = Members<'a>;

    fn deref(&self) -> &Members<'a> {
        &self.0
    }
}

impl Object<'_> {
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
        let triples = self.get::<Vec<String>>("input")?.into_iter().map(|line| webnlg::triple(&line));
        Some(
            triples
                .collect::<Result<indexmap::IndexSet<Triple>, _>>()
                .map(|triples| GivenFacts::Triples(triples.into_iter().collect()))
                .map_err(|error| error.to_string()),
        )
    }

    fn record(&self) -> Result<Vec<Slot>, String> {
        if self.0.0.iter().all(|(name, _)| {
            ["id", "fact", "plan", "words", "seed", "style", "today"].contains(&name.as_str())
        }) {
            return Err("the request has no \"facts\"".to_owned());
        }
        let slots = self.slots()?.into_iter().map(|slot| Slot::new(&slot.name, &cleaned(&slot.value)));
        Ok(slots.filter(|slot| !slot.value.is_empty()).collect())
    }

    fn request(&self) -> Result<Request, String> {
        let own = self.0.0.iter().filter(|(name, _)| !REFERENCE_KEYS.contains(&name.as_str()));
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
        let members = match serde_json::from_str(json) {
            Ok(members) => Object(members),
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
