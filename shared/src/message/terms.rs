//! The words for what is measured, for the rows that it is measured among, and for a percentage.

use super::Distribution;
use crate::{
    english::{is_plural, number_word, plural},
    value::{NumberFormat, Type, Value},
};

/// A column of figures, as a sentence speaks of it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Measure {
    /// "murders", "daily circulation"
    pub name: String,
    pub year: Option<String>,
    pub is_past: bool,
    /// Whether its name is the plural of what it counts.
    pub is_count: bool,
}

impl Measure {
    /// "number of murders"
    pub fn noun(&self) -> String {
        [if self.is_count { "number of " } else { "" }, &self.name].concat()
    }

    /// " in 2015"
    pub fn when(&self) -> String {
        self.year.as_ref().map(|year| [" in ", year].concat()).unwrap_or_default()
    }

    pub fn in_tense<'a>(&self, present: &'a str, past: &'a str) -> &'a str {
        if self.is_past { past } else { present }
    }

    /// What attaches the figure to a message that has named the measure.
    pub fn link(&self) -> &'static str {
        if self.is_count { ", with" } else { ", at" }
    }

    /// "its population in 2007 was"
    pub fn opening(&self) -> String {
        let is_several = !self.is_count && is_plural(&self.name);
        let verb = if is_several { self.in_tense("are", "were") } else { self.in_tense("is", "was") };
        format!("its {}{} {verb}", self.noun(), self.when())
    }
}

/// The rows that one is compared with, itself included.
pub struct Peers<'a> {
    pub figures: &'a Distribution,
    pub names: &'a PeerNames,
}

pub struct PeerNames {
    /// "the 52 countries listed in Africa". They are only those "listed", since a table seldom has all that there are.
    rows: String,
    count: String,
}

impl PeerNames {
    /// `noun` is what a row is, and `setting` is such as "in Africa".
    pub fn new(count: usize, noun: Option<&str>, setting: Option<&str>) -> Self {
        let count = number_word(count).map_or_else(|| NumberFormat::rounded(count as f64, 0), str::to_owned);
        let noun = noun.map(plural);
        let rows = [Some("the"), Some(&count), noun.as_deref(), Some("listed"), setting];
        Self { rows: rows.into_iter().flatten().collect::<Vec<&str>>().join(" "), count }
    }
}

impl Peers<'_> {
    /// Their name and their number.
    pub fn parts(&self) -> Vec<(&'static str, Value)> {
        vec![("rows", words(self.names.rows.clone())), ("of", words(self.names.count.clone()))]
    }
}

/// A value that the writer neither inflects nor gives an article.
pub fn words(text: String) -> Value {
    Value::new(text, Type::Code)
}

/// A part that is neither none nor all never shows as either.
pub fn percentage(percent: f64, is_part: bool) -> String {
    match percent {
        ..0.05 => "less than 0.1%".to_owned(),
        99.5.. if is_part => "more than 99%".to_owned(),
        _ => format!("{}%", NumberFormat::rounded(percent, usize::from(percent < 10.0))),
    }
}
