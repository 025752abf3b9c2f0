//! A JSON object as a record's slots.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{error::excerpt, record::Slot};
use crate::english::numbered_field;

/// How deep a record's objects and lists may nest.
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

impl<'a> Members<'a> {
    pub fn of(value: &'a RawValue) -> Option<Self> {
        value.get().starts_with('{').then(|| serde_json::from_str(value.get()).ok())?
    }

    /// A list's items, or else the value alone.
    pub fn items(value: &'a RawValue) -> Vec<&'a RawValue> {
        value
            .get()
            .starts_with('[')
            .then(|| serde_json::from_str(value.get()).ok())
            .flatten()
            .unwrap_or_else(|| vec![value])
    }

    /// A string without its quotes, and any other value as it is written.
    pub fn text(value: &RawValue) -> String {
        serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
    }

    pub fn raw(&self, key: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| *value)
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.raw(key)?.get()).ok()
    }

    /// A null is no slot, and a list is several. An inner object's members become the record's own:
    /// `"address": {"city": …}` gives "address city", and the objects of a list "first review stars" and so on.
    pub fn slots(&self) -> Result<Vec<Slot>, String> {
        let mut slots = Vec::new();
        for (name, value) in &self.0 {
            add_slots(if name == "@type" { "type" } else { name }, value, 0, &mut slots)?;
        }
        Ok(slots)
    }
}

fn add_slots(name: &str, value: &RawValue, depth: usize, slots: &mut Vec<Slot>) -> Result<(), String> {
    if depth > MAX_DEPTH {
        return Err(format!("\"{}\" nests more than {MAX_DEPTH} deep", excerpt(name)));
    }
    // JSON-LD's own keys say nothing of the thing.
    if ["@context", "@id", "@type", "@language"].iter().any(|keyword| name.ends_with(keyword)) {
        return Ok(());
    }
    if let Some(Members(members)) = Members::of(value) {
        let inner = |key: &str| {
            if key == "name" || key == "@value" { name.to_owned() } else { format!("{name} {key}") }
        };
        return members.iter().try_for_each(|(key, value)| add_slots(&inner(key), value, depth + 1, slots));
    }
    if !value.get().starts_with('[') {
        slots.extend((value.get() != "null").then(|| Slot::new(name, &Members::text(value))));
        return Ok(());
    }
    let items = Members::items(value);
    // Objects with several members are numbered, so that each value stays with its own.
    let are_numbered = items.len() > 1
        && items.iter().any(|item| Members::of(item).is_some_and(|members| members.0.len() > 1));
    items.iter().enumerate().try_for_each(|(place, item)| {
        let own = if are_numbered { numbered_field(name, place) } else { name.to_owned() };
        add_slots(&own, item, depth + 1, slots)
    })
}
