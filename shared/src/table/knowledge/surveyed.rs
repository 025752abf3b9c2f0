//! A table as its survey has left it, for what judges it as a whole.

use indexmap::IndexMap;

use crate::{
    english::{is_plural, name_words, singular},
    facts::slot_key,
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
    pub header: Header,
    pub field: FieldName,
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
    pub fn said(&self) -> Vec<Column<'a>> {
        let is_said = |(name, found): &(&String, &Detected)| {
            (found.style.skip.is_none() || slot_key(name) == "id") && found.tally.values().next().is_some()
        };
        let column = |(name, found): (&'a String, &'a Detected)| {
            let given =
                [self.own, self.detected].into_iter().find_map(|style| style.column(name)?.name.as_deref());
            let title = given.unwrap_or(name);
            let column = Column {
                name,
                title,
                header: Header::new(title),
                field: FieldName::of_figures(title),
                found,
                is_to_come: false,
            };
            Column { is_to_come: column.holds_dates() && !column.is_past(&self.own.today()), ..column }
        };
        self.columns.iter().filter(is_said).map(column).collect()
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
