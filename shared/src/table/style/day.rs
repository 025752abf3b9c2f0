//! The day that a style, a request or an option gives as `today`.

use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::value::Date;

const EXPECTED: &str = "today must be a day, such as 2027-01-31";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "String")]
pub struct Day(pub Date);

/// TOML has dates without quotes, which reach serde as a map of one string.
#[derive(Deserialize)]
#[serde(untagged, expecting = "today must be a day, such as 2027-01-31")]
enum Written {
    Text(String),
    Toml(IndexMap<String, String>),
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Date::parse(text.trim()).filter(|date| date.iso().is_some()).map(Self).ok_or(EXPECTED)
    }
}

impl TryFrom<Written> for Day {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        match written {
            Written::Text(text) => text.parse(),
            Written::Toml(map) => map.into_values().next().ok_or(EXPECTED)?.parse(),
        }
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.0.iso().unwrap_or_default()
    }
}
