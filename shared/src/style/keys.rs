//! A style's keys, as TOML and JSON hold them.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::facts::slot_key;

/// The format version that this release writes.
pub const FORMAT: u64 = 1;
/// The column that a table gains for a subject such as "penguin {row}".
pub const ROW_NUMBER: &str = "row";

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<u64>,
    /// A column, or a pattern with columns in braces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pronoun: Option<PronounChoice>,
    /// Each sentence's columns. The others are not said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Vec<Vec<String>>>,
    /// Each text takes the nearest length that it can have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<usize>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub columns: IndexMap<String, ColumnStyle>,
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
    Text,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LetterCase {
    Lower,
    Title,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ColumnStyle {
    /// With `{}` for the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub say: Option<String>,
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
}

impl ColumnStyle {
    pub fn is_yes_no(&self) -> bool {
        self.kind.map_or(self.yes.is_some() || self.no.is_some(), |kind| kind == Kind::YesNo)
    }

    /// These keys, and those of `detected` that they do not contradict.
    pub fn over(&self, detected: &Self) -> Self {
        let has_value = self.say.is_some() || self.number.is_some();
        let kind = match () {
            () if self.kind.is_some() => self.kind,
            () if self.is_yes_no() => Some(Kind::YesNo),
            () if self.date.is_some() => Some(Kind::Date),
            () if self.list.is_some() => Some(Kind::List),
            () if has_value && detected.is_yes_no() => Some(Kind::Text),
            () => detected.kind,
        };
        let agreed = |own: &Option<String>, theirs: &Option<String>| {
            own.clone().or_else(|| theirs.clone().filter(|_| kind == detected.kind))
        };
        let (mut missing, mut values) = (self.missing.clone(), detected.values.clone());
        missing.extend(detected.missing.iter().filter(|marker| !self.missing.contains(marker)).cloned());
        values.extend(self.values.clone());
        Self {
            say: agreed(&self.say, &detected.say),
            // Another's no would not be the opposite of this yes.
            no: agreed(&self.no, &detected.no.clone().filter(|_| self.yes.is_none())),
            yes: agreed(&self.yes, &detected.yes),
            name: self.name.clone().or_else(|| detected.name.clone()),
            kind,
            date: agreed(&self.date, &detected.date),
            decimal: self
                .decimal
                .or(detected.decimal.filter(|_| !matches!(kind, Some(Kind::Text | Kind::List)))),
            number: agreed(&self.number, &detected.number),
            case: self.case.or(detected.case),
            list: agreed(&self.list, &detected.list),
            values,
            missing,
            skip: self.skip.or(detected.skip.filter(|_| !has_value)),
        }
    }
}

impl Style {
    /// Its place among the `columns`. Case, spaces and underscores do not matter.
    fn place(&self, name: &str) -> Option<usize> {
        self.columns.get_index_of(name).or_else(|| {
            let key = slot_key(name);
            self.columns.keys().position(|own| slot_key(own) == key)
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

    /// This style, with what it leaves open taken from the one `detected` in a file.
    pub fn over(&self, detected: &Self) -> Self {
        let mut all = Self {
            subject: self.subject.clone().or_else(|| detected.subject.clone()),
            pronoun: self.pronoun.clone().or_else(|| detected.pronoun.clone()),
            plan: self.plan.clone().or_else(|| detected.plan.clone()),
            words: self.words.or(detected.words),
            columns: detected.columns.clone(),
            format: self.format,
        };
        for (name, own) in &self.columns {
            let column = all.column_mut(name);
            *column = own.over(column);
        }
        all
    }

    /// The columns that the subject is made of.
    pub fn subject_columns(&self) -> Vec<&str> {
        match self.subject.as_deref() {
            Some(pattern) if pattern.contains('{') => {
                pattern.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
            }
            column => column.into_iter().collect(),
        }
    }
}
