//! The phrasebook's kinds of table. Each is a style for roles, with the evidence by which a table is known to be one.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, value::RawValue};

use super::vocabulary::Vocabulary;
use crate::{
    english::is_past,
    facts::slot_key,
    table::{
        FieldName,
        style::{ColumnStyle, Style, in_braces, is_phrase},
    },
};

/// In a writer's bundle.
pub const TABLES_FILE: &str = "tables.json";
/// The phrasebook's format. The first had no kinds of table.
const FORMAT: u64 = 2;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableKinds {
    format: u64,
    #[serde(default)]
    pub kinds: Vec<TableKind>,
    /// Roles that hold in any table, by the class of its subject: `people`, `areas` or `any`.
    #[serde(default)]
    pub general: IndexMap<String, TableKind>,
    #[serde(default)]
    pub vocabulary: Vocabulary,
}

// A range is never NaN.
impl Eq for TableKinds {}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TableKind {
    pub name: String,
    pub(super) called: String,
    pub(super) clues: Vec<String>,
    pub(super) subject: Vec<String>,
    pub(super) noun: String,
    pub(super) people: bool,
    pub(super) scene: Vec<String>,
    pub(super) plan: Vec<Vec<String>>,
    /// A table, as CSV.
    #[serde(skip_serializing)]
    pub example: String,
    pub(super) columns: IndexMap<String, Role>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holds {
    Words,
    Count,
    Number,
    Year,
    Date,
    YesNo,
    #[default]
    Any,
}

/// What most of a column's cells look like.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// "Tarn Valley"
    Names,
    /// "market town"
    Words,
    /// "B", "3" and "E2"
    Codes,
}

impl Shape {
    pub(super) fn of(cell: &str) -> Self {
        const CODE_LETTERS: usize = 4;
        let letters = cell.chars().filter(|letter| letter.is_alphabetic()).count();
        let is_capitals = !cell.contains(char::is_lowercase) && letters <= CODE_LETTERS;
        match () {
            () if !cell.contains(' ') && (is_capitals || letters < 2) => Self::Codes,
            () if cell.starts_with(char::is_lowercase) => Self::Words,
            () => Self::Names,
        }
    }
}

/// What a figure measures, where tables differ in its unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dimension {
    Money,
    Length,
    Distance,
    Area,
    Weight,
    Volume,
    Speed,
    Temperature,
    Duration,
    Other,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Role {
    /// Once it is read, their keys.
    pub headers: String,
    pub holds: Holds,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shaped: Option<Shape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measure: Option<Dimension>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub timeless: bool,
    /// Whether a column that has its header and does not suit it rules the kind out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub vital: bool,
    keys: Keys,
}

/// The fields of a [`Role`]. In a phrasebook's file, a column's keys stand beside them.
const EVIDENCE: [&str; 8] = ["headers", "holds", "range", "only", "shaped", "measure", "timeless", "vital"];

/// A column's keys as JSON, which is read only for a role whose header a table has.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Keys(Box<RawValue>);

impl PartialEq for Keys {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

/// Moves each role's keys into an object of their own.
fn part_keys(kind: &mut Json) {
    let roles = kind.get_mut("columns").and_then(Json::as_object_mut).into_iter().flat_map(Map::values_mut);
    for role in roles.filter_map(Json::as_object_mut) {
        let (evidence, keys): (Map<String, Json>, Map<String, Json>) =
            std::mem::take(role).into_iter().partition(|(key, _)| EVIDENCE.contains(&key.as_str()));
        *role = evidence;
        role.insert("keys".to_owned(), keys.into());
    }
}

pub fn items(list: &str) -> impl Iterator<Item = &str> + Clone {
    list.split(';').map(str::trim).filter(|item| !item.is_empty())
}

/// The roles that one of a kind's subjects needs.
pub fn roles_in<'a>(kind: &TableKind, subject: &'a str) -> Vec<&'a str> {
    if kind.columns.contains_key(subject) { vec![subject] } else { in_braces(subject) }
}

impl Role {
    pub fn keys(&self) -> Result<ColumnStyle, String> {
        serde_json::from_str(self.keys.0.get()).map_err(|error| error.to_string())
    }

    /// Whether it tells of something that has happened.
    pub fn is_past(&self) -> bool {
        self.keys().is_ok_and(|keys| {
            keys.phrases().any(|say| {
                say.split(' ').take(2).any(|word| word == "was" || is_past(word) && !say.starts_with("is "))
            })
        })
    }

    pub fn unit(&self) -> Option<String> {
        self.keys().ok()?.unit
    }

    pub fn is_fraction(&self) -> bool {
        self.keys().is_ok_and(|keys| keys.number.is_some_and(|format| format.ends_with('%')))
    }

    fn mistakes(&self, name: &str, kind: &TableKind) -> Vec<String> {
        let keys = match self.keys() {
            Ok(keys) => keys,
            Err(cause) => return vec![cause],
        };
        let sentence = kind.plan.iter().find(|roles| roles.iter().any(|role| role == name));
        let is_named = kind.subject.iter().any(|subject| roles_in(kind, subject).contains(&name));
        let is_used = kind
            .columns
            .values()
            .flat_map(Role::keys)
            .any(|other| other.names().iter().any(|used| used.1 == name));
        // General roles are said in their order.
        let is_general = kind.name.is_empty();
        let is_worded = keys.phrases().next().is_some() || keys.yes.is_some() || keys.derivation().is_some();
        let faults = [
            (self.headers.is_empty() && !keys.needs_no_cell(), "it has no headers"),
            (
                sentence.is_none()
                    && !is_general
                    && !is_named
                    && !is_used
                    && keys.skip.is_none()
                    && !self.vital,
                "it is not in the plan",
            ),
            (sentence.is_some() && !is_worded, "it is in the plan, and has no wording"),
            (keys.statistic().is_some(), "a kind cannot compare rows"),
            (keys.unit.is_some() && self.measure.is_some(), "it has both a unit and a measure"),
            (keys.phrases().any(|say| say.contains(['$', '£', '€'])), "a wording guesses a currency"),
        ];
        let mut causes: Vec<String> =
            faults.iter().filter(|fault| fault.0).map(|fault| fault.1.to_owned()).collect();
        causes.extend(keys.mistake().map(|(key, _, cause)| format!("its {key} {cause}")));
        let strangers = keys.names().into_iter().filter(|(_, other)| !kind.columns.contains_key(other));
        causes.extend(strangers.map(|(key, other)| format!("its {key} uses \"{other}\", which is no role")));
        let is_apart = |other: &&str| {
            !other.is_empty() && sentence.is_some_and(|roles| !roles.iter().any(|role| role == other))
        };
        let apart: IndexSet<&str> = keys.phrases().flat_map(|say| in_braces(say)).filter(is_apart).collect();
        causes.extend(
            apart
                .iter()
                .map(|other| format!("it says \"{other}\", which is not in its sentence of the plan")),
        );
        causes
    }
}

impl TableKind {
    /// Those that its syntax allows.
    pub fn mistakes(&self) -> Vec<String> {
        let clues = self.clues.iter().flat_map(|clue| items(clue));
        let subjects = self.subject.iter().flat_map(|subject| in_braces(subject));
        let named =
            self.plan.iter().flatten().chain(&self.scene).map(String::as_str).chain(clues).chain(subjects);
        let mut causes: Vec<String> = named
            .filter(|name| !self.columns.contains_key(*name))
            .map(|name| format!("\"{name}\" is no role"))
            .collect();
        let planned = self.plan.concat();
        let repeated = planned.iter().enumerate().filter(|(place, role)| planned[..*place].contains(role));
        causes.extend(repeated.map(|(_, role)| format!("the plan names \"{role}\" twice")));
        let is_bare = |subject: &&String| roles_in(self, subject).is_empty() && !is_phrase(subject);
        causes.extend(
            self.subject
                .iter()
                .filter(is_bare)
                .map(|own| format!("the subject \"{own}\" is neither a role nor a phrase")),
        );
        let noun = Style { noun: Some(self.noun.clone()), ..Style::default() };
        if !self.name.is_empty()
            && (noun.check().is_err() || self.subject.is_empty() || self.clues.is_empty())
        {
            causes.push("it needs a noun, a subject and clues".to_owned());
        }
        for (name, role) in &self.columns {
            causes.extend(role.mistakes(name, self).into_iter().map(|cause| format!("{name}: {cause}")));
        }
        causes
    }
}

impl TableKinds {
    pub fn empty() -> Self {
        Self { format: FORMAT, ..Self::default() }
    }

    /// Adds another of a phrasebook's files.
    pub fn extend(&mut self, other: Self) {
        self.kinds.extend(other.kinds);
        for (class, kind) in other.general {
            self.general.entry(class).or_default().columns.extend(kind.columns);
        }
        self.vocabulary.extend(other.vocabulary);
    }

    fn checked(self) -> Result<Self, String> {
        let format = self.format;
        (format == FORMAT).then_some(self).ok_or(format!(
            "the phrasebook has format version {format}, and this Sayso reads version {FORMAT}"
        ))
    }

    /// One of a phrasebook's files.
    pub fn from_toml(text: &str) -> Result<Self, String> {
        let mut file: Json = toml::from_str(text).map_err(|error| error.to_string())?;
        file.get_mut("kinds").and_then(Json::as_array_mut).into_iter().flatten().for_each(part_keys);
        file.get_mut("general")
            .and_then(Json::as_object_mut)
            .into_iter()
            .flat_map(Map::values_mut)
            .for_each(part_keys);
        let mut all = Self::from_json(&file.to_string())?;
        for role in
            all.kinds.iter_mut().chain(all.general.values_mut()).flat_map(|kind| kind.columns.values_mut())
        {
            let spelled = items(&role.headers)
                .map(FieldName::of_figures)
                .filter(|own| own.unit.is_none() && own.year.is_none());
            let keys: IndexSet<String> =
                items(&role.headers).map(slot_key).chain(spelled.map(|own| slot_key(&own.words))).collect();
            role.headers = Vec::from_iter(keys).join(";");
        }
        Ok(all)
    }

    /// As a bundle holds them.
    pub fn from_json(text: &str) -> Result<Self, String> {
        serde_json::from_str::<Self>(text).map_err(|error| error.to_string())?.checked()
    }
}
