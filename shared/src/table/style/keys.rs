//! A style's keys, as TOML and JSON hold them.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{alternatives, day::Day, inserts::in_braces, placements::Placements};
use crate::{
    facts::{Facts, Slot, has_key, slot_key},
    table::Statistics,
    value::{Date, Value},
};

/// The format version that this release writes.
pub const FORMAT: u64 = 2;
/// The column that a table gains for a subject such as "penguin {row}".
pub const ROW_NUMBER: &str = "row";

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<u64>,
    /// A column, a pattern with columns in braces, or a phrase such as "a loan".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// What a row is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub noun: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pronoun: Option<PronounChoice>,
    /// The column of years or dates that opens the text, and sets its tense.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<String>,
    /// Each sentence's columns. The others are not said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Vec<Vec<String>>>,
    /// Each text takes the nearest length that it can have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<usize>,
    /// The column that comes first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead: Option<String>,
    /// No sentence is longer, where its facts allow that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sentence_words: Option<usize>,
    /// No text is longer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub characters: Option<usize>,
    /// The columns that go, in this order, until a text fits.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub optional: Vec<String>,
    /// Whether each row takes its own of the best wordings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variety: Option<bool>,
    /// `false` has a table read by its headers and cells alone, as format 1 does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known: Option<bool>,
    /// Decides tense and centuries. The default is the clock's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub today: Option<Day>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub columns: IndexMap<String, ColumnStyle>,
    /// Further texts for each row, by the keys in which they differ.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub texts: IndexMap<String, Style>,
    /// Of the table that it is used on.
    #[serde(skip)]
    pub statistics: Option<Arc<Statistics>>,
    /// A typical cell of each of that table's columns.
    #[serde(skip)]
    pub sample: Option<Arc<Vec<Slot>>>,
    /// Once a style is applied: the sample's values, by their facts' names.
    #[serde(skip)]
    pub examples: Option<Arc<IndexMap<String, Value>>>,
}

/// A wording for the rows in which a condition holds.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    #[serde(rename = "if")]
    pub condition: String,
    #[serde(with = "alternatives")]
    pub say: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a pronoun is it, he, she, they, name or { column = \"gender\" }"
)]
pub enum PronounChoice {
    Fixed(Pronoun),
    By { column: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pronoun {
    It,
    He,
    She,
    They,
    /// None: the name comes again.
    Name,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Said exactly as it is typed.
    Text,
    /// Any words, without their markup.
    Words,
    /// Common nouns, which lose their capitals.
    Noun,
    /// People's names, which are said given name first.
    Person,
    YesNo,
    Count,
    Number,
    /// A number with its unit in the column's name or in the cell.
    Amount,
    Year,
    Date,
    List,
    Identifier,
}

/// Whether a subject describes its row, as "a loan" and "the 1999 Tarn Rover" do, and is no name.
pub fn is_phrase(subject: &str) -> bool {
    subject.split_once(' ').is_some_and(|(first, _)| matches!(first, "a" | "an" | "the"))
}

impl Pronoun {
    pub fn of_gender(gender: &str) -> Self {
        match gender.to_lowercase().split('/').next().unwrap_or_default() {
            "m" | "male" | "man" | "boy" | "he" => Self::He,
            "f" | "female" | "w" | "woman" | "girl" | "she" => Self::She,
            "they" | "non-binary" | "nonbinary" => Self::They,
            "it" => Self::It,
            _ => Self::Name,
        }
    }
}

impl Kind {
    /// Whether each cell is one name or phrase.
    pub fn is_words(self) -> bool {
        matches!(self, Self::Text | Self::Words | Self::Noun | Self::Person)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LetterCase {
    Lower,
    Title,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ColumnStyle {
    /// Arithmetic over other columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    /// The earlier column and the later.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub change: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versus: Option<String>,
    /// What `versus` compares with: `mean`, `median` or a figure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<String>,
    /// The column that groups the rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<String>,
    /// Alternatives, the best first, with `{}` for the value.
    #[serde(skip_serializing_if = "Vec::is_empty", with = "alternatives")]
    pub say: Vec<String>,
    /// The first that holds stands in place of `say`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<Case>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no: Option<String>,
    /// Stands for the header where Sayso finds the wording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// How the cells are written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// The cells' decimal mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<char>,
    /// How the text writes them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// Of its bare figures. An empty one is none, whatever the header says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<LetterCase>,
    /// The separator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<String>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub values: IndexMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
    /// Unsaid, unless the plan names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip: Option<bool>,
    /// Once a style is applied: the column before this one in its plan, or an empty name where it opens a sentence.
    #[serde(skip)]
    pub follows: Option<String>,
    /// Once a style is applied: the other columns' values in its wordings.
    #[serde(skip)]
    pub inserts: Vec<Value>,
    /// Once a style is applied to a message.
    #[serde(skip)]
    pub placements: Option<Placements>,
}

impl ColumnStyle {
    pub fn is_yes_no(&self) -> bool {
        self.kind.map_or(self.yes.is_some() || self.no.is_some(), |kind| kind == Kind::YesNo)
    }

    pub fn has_wording(&self) -> bool {
        !self.say.is_empty() || !self.when.is_empty() || self.yes.is_some() || self.no.is_some()
    }

    pub fn forget_wordings(&mut self) {
        (self.say, self.when, self.yes, self.no) = Default::default();
    }

    pub fn is_list(&self) -> bool {
        self.list.is_some() || self.kind == Some(Kind::List)
    }
}

impl Style {
    /// Its place among the `columns`. Case, spaces and underscores do not matter.
    pub(super) fn place(&self, name: &str) -> Option<usize> {
        self.columns.get_index_of(name).or_else(|| {
            let key = slot_key(name);
            self.columns.keys().position(|own| has_key(own, &key))
        })
    }

    pub fn column(&self, name: &str) -> Option<&ColumnStyle> {
        self.place(name).map(|place| &self.columns[place])
    }

    pub fn column_mut(&mut self, name: &str) -> &mut ColumnStyle {
        let place = self
            .place(name)
            .unwrap_or_else(|| self.columns.insert_full(name.to_owned(), Default::default()).0);
        &mut self.columns[place]
    }

    /// For looking up many columns at once.
    pub fn columns_by_key(&self) -> IndexMap<String, &ColumnStyle> {
        self.columns.iter().map(|(name, column)| (slot_key(name), column)).collect()
    }

    pub fn today(&self) -> Date {
        self.today.clone().map_or_else(Date::today, |day| day.0)
    }

    /// The one fact of a record that is its scene.
    pub fn scene_in(&self, facts: &Facts) -> Option<usize> {
        let (key, record) = (slot_key(self.scene.as_ref()?), facts.as_record()?);
        let names = facts.relations();
        let mut own =
            (0..names.len()).filter(|&fact| slot_key(names[fact]) == key && record.subject() != Some(fact));
        own.next().filter(|_| own.next().is_none())
    }

    pub fn takes_knowledge(&self) -> bool {
        self.format != Some(1) && self.known != Some(false)
    }

    pub fn pronoun_column(&self) -> Option<&str> {
        if let Some(PronounChoice::By { column }) = &self.pronoun { Some(column) } else { None }
    }

    /// The columns that the subject is made of.
    pub fn subject_columns(&self) -> Vec<&str> {
        match self.subject.as_deref() {
            Some(pattern) if pattern.contains('{') => in_braces(pattern),
            column => column.into_iter().collect(),
        }
    }
}
