//! What the columns of a table, or the keys of a file's flat objects, mean.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    error::FileError,
    kinds::{self, Detected},
    options::ReadOptions,
    row::Row,
    subject,
    tally::{Tally, is_marker},
};
use crate::{
    english::ATTRIBUTE_NAMES,
    facts::{GivenFacts, Slot, excerpt, slot_key},
    style::{Kind, ROW_NUMBER, Style},
};

pub const MAX_COLUMNS: usize = 2000;
/// These hold example texts only where their cells read like prose.
const MAYBE_TEXT: [&str; 6] = ["ref", "reference", "references", "humanreference", "target", "description"];
const PROSE_WORDS: usize = 4;
/// A column with more distinct values has no list of them.
const MAX_LISTED_VALUES: usize = 12;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    /// As it was written.
    pub header: Vec<String>,
    pub separator: char,
    pub columns: Vec<Column>,
    /// How Sayso reads the columns, with the user's style over it.
    pub style: Style,
    /// Whether no column names the rows, so that the user must choose.
    pub needs_subject: bool,
    /// Whether each row gains its number as a last cell, which only a subject's pattern says.
    pub is_numbered: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// All its distinct values, where they are few.
    pub values: Vec<String>,
    /// Where its dates can be read in several ways, or lack their century.
    pub date_patterns: Vec<String>,
}

impl Table {
    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    /// The columns that a plan in numbers counts.
    pub fn fact_names(&self) -> Vec<String> {
        let is_fact = |name: &String| {
            self.style.column(name).and_then(|column| column.skip) != Some(true)
                || self.style.subject.as_deref().is_some_and(|subject| slot_key(subject) == slot_key(name))
        };
        self.names().into_iter().filter(is_fact).collect()
    }
}

/// Counts the cells of a file's records.
#[derive(Default)]
pub struct Survey {
    /// By key, each with its name as it was first spelled.
    tallies: IndexMap<String, (String, Tally)>,
    pub rows: usize,
}

impl Survey {
    pub fn add_column(&mut self, name: &str) -> Option<&mut Tally> {
        let key = slot_key(name);
        let has_room = self.tallies.len() < MAX_COLUMNS || self.tallies.contains_key(&key);
        has_room
            .then(|| &mut self.tallies.entry(key).or_insert_with(|| (name.to_owned(), Tally::default())).1)
    }

    pub fn add(&mut self, cells: &[Slot]) {
        self.rows += 1;
        let mut by_name: IndexMap<&str, Vec<&str>> = IndexMap::new();
        cells.iter().for_each(|cell| by_name.entry(&cell.name).or_default().push(&cell.value));
        for (name, values) in by_name {
            self.add_column(name).into_iter().for_each(|tally| tally.add(&values));
        }
    }

    pub fn detect(self) -> IndexMap<String, Detected> {
        kinds::detect(self.tallies.into_values().collect())
    }
}

/// The name of a column that has none in the header.
pub fn unnamed_column(place: usize) -> String {
    format!("column {}", place + 1)
}

fn is_unnamed(name: &str) -> bool {
    name.strip_prefix("column ").is_some_and(|number| number.parse::<usize>().is_ok())
}

/// What pandas, R and databases put before the user's own columns.
fn is_row_index(place: usize, name: &str, column: &Detected) -> bool {
    let is_named_so = name == unnamed_column(0)
        || ["unnamed0", "index", "rowid", "rownames", "x", "1"].contains(&slot_key(name).as_str());
    let start: Option<usize> = column.tally.values().next().and_then(|first| first.parse().ok());
    let counts_up = start.is_some_and(|start| {
        start <= 1 && (start..).zip(column.tally.values()).all(|(number, cell)| cell == number.to_string())
    });
    place == 0
        && is_named_so
        && (counts_up || name == unnamed_column(0) && column.style.kind != Some(Kind::Text))
}

fn text_columns(
    columns: &IndexMap<String, Detected>,
    options: &ReadOptions,
    is_corpus: bool,
) -> Result<Vec<String>, String> {
    let find = |name: &str| columns.keys().find(|own| slot_key(own) == slot_key(name)).cloned();
    if let Some(name) = &options.text {
        let names = || columns.keys().map(String::as_str).collect::<Vec<&str>>().join(", ");
        return Ok(vec![
            find(name)
                .ok_or_else(|| format!("there is no column called \"{name}\", only {}", excerpt(&names())))?,
        ]);
    }
    // A description that is no sentence is a fact, unless texts are what the caller came for.
    let is_prose = |name: &str, tally: &Tally| {
        let is_text = |cell: &str| {
            cell.split(' ').count() >= PROSE_WORDS
                && (options.wants_texts
                    || slot_key(name) != "description"
                    || cell.contains(". ")
                    || cell.ends_with('.'))
        };
        tally.filled == 0 || tally.share(is_text) > 0.5
    };
    let usual = columns.iter().filter(|(name, column)| {
        MAYBE_TEXT.contains(&slot_key(name).as_str()) && (is_corpus || is_prose(name, &column.tally))
    });
    Ok(find("text").map_or_else(|| usual.map(|(name, _)| name.clone()).collect(), |text| vec![text]))
}

#[derive(Clone)]
pub struct Layout {
    pub table: Table,
    pub notes: Vec<String>,
    /// The table's, to share among its rows.
    style: Arc<Style>,
    id: Option<String>,
    /// The keys of the columns of example texts.
    texts: Vec<String>,
    /// Whether most rows have the subject's column.
    pub is_uniform: bool,
}

impl Layout {
    /// A corpus has its facts in one column, and its texts under any usual name.
    pub fn new(survey: Survey, options: &ReadOptions, is_corpus: bool) -> Result<Self, FileError> {
        let (rows, mut columns) = (survey.rows, survey.detect());
        columns.retain(|name, column| column.tally.filled > 0 || !is_unnamed(name));
        let texts = text_columns(&columns, options, is_corpus).map_err(FileError::Whole)?;
        let own = options.style.clone().unwrap_or_default();
        let mut notes: Vec<String> = Vec::new();
        for (place, (name, column)) in columns.iter_mut().enumerate() {
            let cause = match () {
                () if column.tally.filled == 0 && texts.contains(name)
                    || is_row_index(place, name, column) =>
                {
                    None
                }
                () if texts.contains(name) => {
                    Some(format!("the column \"{name}\" holds example texts, and is not said"))
                }
                () if is_unnamed(name) && *name != unnamed_column(0) => {
                    Some(format!("{name} has no name in the header, and is not said"))
                }
                () if slot_key(name) == "id" => None,
                () => continue,
            };
            column.style.skip = Some(true);
            notes.extend(
                cause.filter(|_| own.plan.is_none() && own.column(name).is_none() && !options.wants_texts),
            );
        }
        let may_be_subject =
            |(name, column): &(&String, &Detected)| column.style.skip.is_none() || slot_key(name) == "id";
        let candidates: IndexMap<&str, &Detected> =
            columns.iter().filter(may_be_subject).map(|(name, column)| (name.as_str(), column)).collect();
        let subject = subject::detect(&candidates, rows).filter(|_| !is_corpus);
        // A restaurant's record may do without a name, and is then "it".
        let is_nameless = is_corpus
            || candidates.keys().next().is_none_or(|first| ATTRIBUTE_NAMES.contains(&slot_key(first)));
        let mut detected = Style { subject, ..Style::default() };
        detected.columns =
            columns.iter().map(|(name, column)| (name.clone(), column.style.clone())).collect();
        own.check_columns(&columns.keys().cloned().collect::<Vec<String>>())?;
        let subject_columns: Vec<String> =
            own.over(&detected).subject_columns().into_iter().map(slot_key).collect();
        for (name, column) in
            detected.columns.iter_mut().filter(|(name, _)| subject_columns.contains(&slot_key(name)))
        {
            // A band may be called None.
            column.missing.retain(|marker| is_marker(marker));
            column.name = (*name == unnamed_column(0)).then(|| "name".to_owned());
        }
        let is_numbered = detected.column(ROW_NUMBER).is_none();
        if is_numbered {
            detected.column_mut(ROW_NUMBER).skip = Some(true);
        }
        let style = own.over(&detected);
        for (name, column) in &columns {
            let is_open =
                style.column(name).is_some_and(|own| own.date.is_none() && own.kind == Some(Kind::Date));
            if let (Some(pattern), true) = (column.date_patterns.first(), is_open) {
                let cause = if column.date_patterns.len() > 1 {
                    "do not show which is the day"
                } else {
                    "do not show their century"
                };
                notes.push(format!("the dates under \"{name}\" {cause}, and are said as typed unless a style gives date = \"{pattern}\""));
            }
        }
        let listed = |(name, column): (&String, &Detected)| Column {
            name: name.clone(),
            values: column
                .tally
                .values()
                .filter(|_| column.tally.values().count() <= MAX_LISTED_VALUES)
                .map(str::to_owned)
                .collect(),
            date_patterns: column.date_patterns.iter().map(|&pattern| pattern.to_owned()).collect(),
        };
        let is_filled = |key: &String| {
            columns.iter().any(|(name, column)| slot_key(name) == *key && 2 * column.tally.filled >= rows)
        };
        Ok(Self {
            is_uniform: columns.len() < MAX_COLUMNS
                && !subject_columns.is_empty()
                && subject_columns.iter().all(|key| is_filled(key) || key == ROW_NUMBER),
            table: Table {
                header: columns.keys().cloned().collect(),
                separator: ',',
                columns: columns.iter().map(listed).collect(),
                needs_subject: style.subject.is_none() && !is_nameless,
                is_numbered,
                style: style.clone(),
            },
            notes,
            style: Arc::new(style),
            id: columns.keys().find(|name| slot_key(name) == "id").cloned(),
            texts: texts.iter().map(|name| slot_key(name)).collect(),
        })
    }

    pub fn id(&self, cells: &[Slot]) -> Option<String> {
        cells.iter().find(|cell| Some(&cell.name) == self.id.as_ref()).map(|cell| cell.value.clone())
    }

    pub fn is_text(&self, name: &str) -> bool {
        !self.texts.is_empty() && self.texts.contains(&slot_key(name))
    }

    pub fn references(&self, cells: &[Slot]) -> Vec<String> {
        cells.iter().filter(|cell| self.is_text(&cell.name)).map(|cell| cell.value.clone()).collect()
    }

    /// A record that came without a header, in the table's columns.
    pub fn cells(&self, slots: &[Slot]) -> Vec<String> {
        let keys: Vec<String> = slots.iter().map(|slot| slot_key(&slot.name)).collect();
        let cell = |column: &Column| {
            let key = slot_key(&column.name);
            slots
                .iter()
                .zip(&keys)
                .filter(|(_, own)| **own == key)
                .map(|(slot, _)| slot.value.as_str())
                .collect::<Vec<&str>>()
                .join(", ")
        };
        self.table.columns.iter().map(cell).collect()
    }

    /// With these facts in place of its cells'.
    pub fn row_of(&self, line: usize, cells: &[Slot], facts: GivenFacts) -> Row {
        let row = Row::new(line, self.id(cells).map_or(Value::Null, Value::from), Ok(facts));
        Row { references: self.references(cells), is_example: !self.texts.is_empty(), ..row }
    }

    /// `cells` are those that are not empty, and `number` counts the rows from 1.
    pub fn row(&self, line: usize, number: usize, cells: &[Slot]) -> Row {
        let mut facts = cells.to_vec();
        if self.table.is_numbered {
            facts.push(Slot::new(ROW_NUMBER, &number.to_string()));
        }
        let mut row = self.row_of(line, cells, GivenFacts::Slots(facts));
        row.request.style = Some(Arc::clone(&self.style));
        row
    }
}
