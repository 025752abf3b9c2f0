//! A `say`, which is written as one wording or as a list of them.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::Value;

pub fn serialize<S: Serializer>(phrases: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    if let [only] = phrases { only.serialize(serializer) } else { phrases.serialize(serializer) }
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let items = match Value::deserialize(deserializer)? {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        only => vec![only],
    };
    let phrases: Option<Vec<String>> = items.iter().map(|item| item.as_str().map(str::to_owned)).collect();
    phrases.ok_or_else(|| D::Error::custom("say must be a wording in quotes, or a list of them"))
}
