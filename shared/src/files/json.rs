//! JSON and JSON Lines: requests, GEM's E2E and WebNLG examples, and flat objects as records.

use std::{fmt, io::Read};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::{Value, value::RawValue};

use super::{Columns, FileError, Row, layout::Layout, lines::Lines};
use crate::{
    facts::{Triple, excerpt},
    generate::{GivenFacts, Request},
};

const REFERENCE_KEYS: [&str; 5] = ["references", "target", "human_reference", "ref", "text"];

/// An object's members as they are written, so that `1.50` keeps its zero and a repeated key is seen.
struct Members<'a>(Vec<(String, &'a RawValue)>);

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

    fn record(&self, line: usize, columns: &Columns) -> Result<Row, String> {
        let cell = |(name, value): &(String, &RawValue)| match value.get() {
            "null" => Ok(String::new()),
            nested if nested.starts_with(['[', '{']) => {
                Err(format!("\"{}\" holds a list or an object, where a value is needed", excerpt(name)))
            }
            raw => Ok(serde_json::from_str::<String>(raw)
                .map_or_else(|_| raw.to_owned(), |text| text.trim().replace(['\n', '\r', '\t'], " "))),
        };
        if self.0.iter().all(|(name, _)| ["id", "fact", "plan", "words", "seed"].contains(&name.as_str())) {
            return Err("the request has no \"facts\"".to_owned());
        }
        let cells: Vec<String> = self.0.iter().map(cell).collect::<Result<_, _>>()?;
        let names: Vec<String> = self.0.iter().map(|(name, _)| name.clone()).collect();
        let layout = Layout::new(&names, std::slice::from_ref(&cells), columns, false)?;
        Ok(layout.row(line, &cells, layout.record(&cells)))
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

fn item(line: usize, json: &str, columns: &Columns) -> Row {
    if !json.starts_with('{') {
        return Row::new(line, Value::Null, serde_json::from_str(json).map_err(malformed));
    }
    let members: Members = match serde_json::from_str(json) {
        Ok(members) => members,
        Err(error) => return Row::new(line, Value::Null, Err(malformed(error))),
    };
    let id: Value = members.get("id").or_else(|| members.get("gem_id")).unwrap_or_default();
    let references = members.references();
    let row = if members.raw("facts").is_some() {
        members.request().map(|request| Row { line, request, references, ..Row::default() })
    } else if let Some(facts) = members.gem_facts() {
        let category = members.get("category").unwrap_or_default();
        Ok(Row { references, category, is_example: true, ..Row::new(line, Value::Null, facts) })
    } else {
        members.record(line, columns)
    };
    let mut row = row.unwrap_or_else(|cause| Row::new(line, Value::Null, Err(cause)));
    row.request.id = id;
    row
}

pub fn lines(file: impl Read, columns: Columns) -> impl Iterator<Item = Result<Row, FileError>> {
    let mut lines = Lines::new(file);
    let row = move |(line, text): super::lines::Line| match text.as_deref().map(str::trim) {
        Ok("") => None,
        Ok(json) if json.starts_with('{') || json.starts_with("[[\"") => Some(item(line, json, &columns)),
        Ok(facts) => Some(Row::new(line, Value::Null, Ok(facts.into()))),
        Err(cause) => Some(Row::new(line, Value::Null, Err(cause.clone()))),
    };
    std::iter::from_fn(move || lines.next_line().transpose())
        .filter_map(move |line| line.map(&row).transpose())
}

/// A list of items, an object that wraps one such list, or items one after another.
pub fn whole(text: &str, columns: &Columns) -> Result<Vec<Row>, FileError> {
    fn list(value: &RawValue) -> Option<Vec<&RawValue>> {
        let is_triples =
            serde_json::from_str::<Vec<[String; 3]>>(value.get()).is_ok_and(|triples| !triples.is_empty());
        serde_json::from_str(value.get()).ok().filter(|_| !is_triples)
    }
    let mut items: Vec<&RawValue> = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| FileError::at(error.line(), format!("it is not JSON: {error}")))?;
        let wrapped = || {
            let lists = serde_json::from_str::<Members>(value.get())
                .ok()?
                .0
                .into_iter()
                .filter_map(|(_, member)| list(member));
            lists.into_iter().find(|items| items.first().is_some_and(|first| first.get().starts_with('{')))
        };
        items.extend(list(value).or_else(wrapped).unwrap_or_else(|| vec![value]));
    }
    let (mut line, mut counted) = (1, 0);
    let row = |value: &RawValue| {
        let start = value.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        item(line, value.get(), columns)
    };
    Ok(items.into_iter().map(row).collect())
}
