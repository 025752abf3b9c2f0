//! A table as its survey has left it, for what judges it as a whole.

use indexmap::IndexMap;

use super::vocabulary::Words;
use crate::{
    english::{is_plural, name_words, singular},
    facts::slot_key,
    hash::HashMap,
    table::{
        FieldName,
        detection::Detected,
        header::Header,
        style::{ColumnStyle, Kind, Style},
    },
    value::{Date, DecimalMark, Number},
};

pub struct Surveyed<'a> {
    pub columns: &'a IndexMap<String, Detected>,
    pub detected: &'a Style,
    pub own: &'a Style,
    pub file_name: &'a str,
}

/// One of its columns that is said, or that can name a row.
pub struct Column<'a> {
    pub name: &'a str,
    /// Its header, or what stands for that.
    pub title: &'a str,
    /// The title in plain words, where it is not.
    pub spelled: Option<String>,
    pub header: Header,
    pub field: FieldName,
    /// The keys by which a role knows it: of its title, and then without its unit and year, spelled out in part and in full.
    pub spellings: [String; 3],
    /// Whether other columns have the same figure for other years.
    pub has_other_years: bool,
    /// Whether a reader would know each word of its header.
    pub is_clear: bool,
    pub found: &'a Detected,
    /// Whether it has dates after today.
    pub is_to_come: bool,
}

impl Column<'_> {
    pub fn keys(&self) -> &ColumnStyle {
        &self.found.style
    }

    pub fn is(&self, kinds: &[Kind]) -> bool {
        self.keys().kind.is_some_and(|kind| kinds.contains(&kind))
    }

    /// What stands for its value in another column's wording.
    pub fn insert(&self) -> String {
        format!("{{{}}}", self.name.replace(['{', '}', '.'], " ").trim())
    }

    pub fn is_said(&self, style: &Style) -> bool {
        self.keys().skip.is_none() && style.column(self.name).is_none_or(|keys| keys.skip.is_none())
    }

    /// Whether its cells are figures, and no labels.
    pub fn holds_quantities(&self) -> bool {
        self.keys().holds_figures() && !self.header.is_label() && !self.header.ends_in("year month day date")
            || self.keys().holds_figures() && self.header.is_plural()
    }

    /// Whether its figures may be shares of 1, whatever its header says of percentages.
    pub fn may_be_fractions(&self) -> bool {
        self.found.tally.values().all(|cell| self.figure(cell).is_some_and(|figure| figure.abs() <= 1.0))
    }

    /// That of its bare figures, by its header or the user's name for it. An empty one is none, whatever the header says.
    pub fn unit(&self) -> Option<&str> {
        let (found, is_renamed) = (self.keys().unit.as_deref(), self.title != self.name);
        match self.field.unit.as_ref().map(|unit| unit.0.as_str()) {
            _ if self.found.tally.values().all(|cell| self.figure(cell).is_none()) => None,
            _ if !is_renamed && found.is_some() => found,
            Some("%") if !is_renamed && self.may_be_fractions() => Some(""),
            unit => unit.or(found),
        }
    }

    pub fn holds_dates(&self) -> bool {
        self.is(&[Kind::Date, Kind::Year])
    }

    /// `None` unless it is a figure with no unit.
    pub fn figure(&self, cell: &str) -> Option<f64> {
        let mark = if self.keys().decimal == Some(',') { DecimalMark::Comma } else { DecimalMark::Point };
        Number::read(cell, mark).filter(Number::is_bare).map(|number| number.value())
    }

    pub fn has_bare_figures(&self) -> bool {
        self.found.tally.is_mostly(&|cell| self.figure(cell).is_some())
    }

    fn is_past(&self, today: &Date) -> bool {
        let date = |cell: &str| Date::parse(cell).or_else(|| Date::parse(cell.rsplit(['/', '.']).next()?));
        self.found.tally.values().filter_map(date).all(|date| !date.is_after(today))
    }
}

impl<'a> Surveyed<'a> {
    pub fn said(&self, words: &Words) -> Vec<Column<'a>> {
        let is_said = |(name, found): &(&String, &Detected)| {
            (found.style.skip.is_none() || slot_key(name) == "id") && found.tally.values().next().is_some()
        };
        let column = |(name, found): (&'a String, &'a Detected)| {
            let given =
                [self.own, self.detected].into_iter().find_map(|style| style.column(name)?.name.as_deref());
            let title = given.unwrap_or(name);
            let spelled =
                words.spelled(title).filter(|_| self.own.column(name).is_none_or(|own| own.name.is_none()));
            let plain = spelled.as_deref().unwrap_or(title);
            let field = FieldName::of_figures(plain);
            let is_known = |word: &str| {
                words.has(word)
                    || word.len() > 1 && word.contains(char::is_uppercase) && !title.contains(word)
                    || !word.contains(char::is_alphabetic)
            };
            let column = Column {
                name,
                title,
                header: Header::new(plain),
                spellings: [title, &FieldName::of_figures(title).words, &field.words].map(slot_key),
                has_other_years: false,
                is_clear: field.words.split([' ', '-', '/', '(', ')', ',']).all(is_known),
                field,
                spelled,
                found,
                is_to_come: false,
            };
            Column { is_to_come: column.holds_dates() && !column.is_past(&self.own.today()), ..column }
        };
        let mut columns: Vec<Column> = self.columns.iter().filter(is_said).map(column).collect();
        let mut counts: HashMap<String, usize> = HashMap::default();
        columns.iter().for_each(|column| *counts.entry(column.spellings[2].clone()).or_default() += 1);
        for column in &mut columns {
            column.has_other_years = column.field.year.is_some() && counts[&column.spellings[2]] > 1;
        }
        columns
    }

    /// The words of the file's name, in lower case.
    pub fn file_words(&self) -> Vec<String> {
        let name = self.file_name.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        name_words(&stem.replace(|c: char| !c.is_alphabetic(), " "))
            .iter()
            .map(|word| word.to_lowercase())
            .collect()
    }

    /// "loan" for `bank_loans_2021.csv`.
    pub fn file_noun(&self) -> Option<String> {
        self.file_words()
            .into_iter()
            .rfind(|word| !is_filler(word))
            .filter(|word| is_plural(word))
            .map(|word| singular(&word))
    }
}

/// Whether a word of a file's name says nothing of its rows.
pub fn is_filler(word: &str) -> bool {
    ["data", "dataset", "list", "table", "sample", "export", "all", "final", "copy", "full", "clean"]
        .contains(&word)
}
