//! A bundle's JSON files.

use serde::de::{DeserializeOwned, Error};

/// As a string, so that the page has one JSON parser for each type, and no second one for bytes.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    serde_json::from_str(str::from_utf8(bytes).map_err(serde_json::Error::custom)?)
}
