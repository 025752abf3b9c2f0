//! A table's schema, decided once: the subject, and what each column holds. It has a style's keys.

use std::{borrow::Cow, sync::Arc};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{
    detection::{Detected, Hint, detect, name_american_states},
    header::{Header, MAX_COLUMNS, unnamed_column},
    knowledge::{Findings, Knowledge, Surveyed},
    statistics::KeptCells,
    style::{Kind, Mistake, ROW_NUMBER, Style},
    subject,
    tally::Tally,
};
use crate::{
    facts::{Slot, can_name_subject, excerpt, slot_key},
    hash::RandomState,
    value::{is_missing_marker, is_sentinel},
};

/// These hold example texts only where their cells read like prose.
const MAYBE_TEXT: [&str; 6] = ["ref", "reference", "references", "humanreference", "target", "description"];
const PROSE_WORDS: usize = 4;
/// A column with more distinct values has no list of them.
const MAX_LISTED_VALUES: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SchemaError {
    #[error("there is no column called \"{name}\", only {columns}")]
    NoTextColumn { name: String, columns: String },
    #[error(transparent)]
    Style(#[from] Mistake),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// All its distinct values, where they are few.
    pub values: Vec<String>,
    /// Where its dates can be read in several ways, or lack their century.
    pub date_patterns: Vec<String>,
    /// Number or date, where a spreadsheet could store every cell as one and show it as it was typed.
    pub stored_as: Option<Kind>,
}

/// What the caller wants of a table's example texts, and of its rows.
#[derive(Debug, Clone, Copy, Default)]
pub struct Role<'a> {
    /// The column of example texts.
    pub text: Option<&'a str>,
    /// Whether any prose under a usual name is taken for them.
    pub wants_texts: bool,
    /// A corpus has its facts in one column, and its texts under any usual name.
    pub is_corpus: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Schema {
    pub columns: Vec<Column>,
    /// How Sayso reads the columns, with the user's style over it.
    pub style: Style,
    /// What its cells show, and what Sayso knows of such a table. The `style` has both.
    pub detected: Style,
    pub findings: Findings,
    /// Whether no column names the rows, so that the user must choose.
    pub needs_subject: bool,
    /// Whether each row gains its number as a last cell, which only a subject's pattern says.
    pub is_numbered: bool,
    /// Whether most rows have the subject's column.
    pub is_uniform: bool,
    /// The columns of example texts.
    pub texts: Vec<String>,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
}

/// Counts the cells of a file's records.
#[derive(Default)]
pub struct Survey {
    /// By key, each with its name as it was first spelled.
    columns: IndexMap<String, (String, Tally, Hint)>,
    pub rows: usize,
    kept: KeptCells,
}

impl Survey {
    /// One that also gathers what the `style`'s statistics need.
    pub fn for_style(style: Option<&Style>) -> Self {
        Self { kept: style.map(KeptCells::new).unwrap_or_default(), ..Self::default() }
    }

    fn column(&mut self, name: &str) -> Option<&mut (String, Tally, Hint)> {
        let key = slot_key(name);
        let has_room = self.columns.len() < MAX_COLUMNS || self.columns.contains_key(&key);
        has_room.then(|| {
            self.columns.entry(key).or_insert_with(|| (name.to_owned(), Tally::default(), Hint::default()))
        })
    }

    pub fn add_column(&mut self, name: &str, hint: Hint) {
        self.column(name).into_iter().for_each(|column| column.2 = hint.clone());
    }

    pub fn add(&mut self, cells: &[Slot]) {
        let named = cells.iter().map(|cell| (&cell.name[..], Cow::from(&cell.value)));
        self.add_named(&named.collect::<Vec<(&str, Cow<str>)>>());
    }

    pub fn add_named(&mut self, cells: &[(&str, Cow<str>)]) {
        self.rows += 1;
        self.kept.add(cells.iter().map(|(name, cell)| (*name, &cell[..])));
        // A table's cells come in their columns' order, which saves looking for them.
        let (mut columns, mut rest) = (self.columns.values_mut(), cells);
        while let [(name, cell), later @ ..] = rest
            && later.first().is_none_or(|next| next.0 != *name)
            && let Some(column) = columns.find(|column| column.0 == *name)
        {
            column.1.add(&[cell]);
            rest = later;
        }
        let mut by_name: IndexMap<&str, Vec<&str>, RandomState> = IndexMap::default();
        rest.iter().for_each(|(name, cell)| by_name.entry(name).or_default().push(cell));
        for (name, values) in by_name {
            self.column(name).into_iter().for_each(|column| column.1.add(&values));
        }
    }

    fn detect(self) -> IndexMap<String, Detected> {
        let of_column = |(name, tally, hint): (String, Tally, Hint)| {
            let mut column = detect(&name, tally, &hint);
            column.style.skip = hint.is_unsaid.then_some(true);
            (name, column)
        };
        let mut columns = self.columns.into_values().map(of_column).collect();
        name_american_states(&mut columns);
        columns
    }

    /// For triples, whose predicates are read as columns are.
    pub fn style(self) -> Style {
        Style {
            columns: self.detect().into_iter().map(|(name, column)| (name, column.style)).collect(),
            ..Style::default()
        }
    }
}

fn is_unnamed(name: &str) -> bool {
    name.strip_prefix("column ").is_some_and(|number| number.parse::<usize>().is_ok())
}

/// What pandas, R and databases put before the user's own columns.
fn is_row_index(name: &str, column: &Detected) -> bool {
    let is_named_so = name == unnamed_column(0)
        || ["unnamed0", "index", "rowid", "rownames", "x", "1"].contains(&slot_key(name).as_str());
    let start: Option<usize> = column.tally.values().next().and_then(|first| first.parse().ok());
    let counts_up = start.is_some_and(|start| {
        start <= 1 && (start..).zip(column.tally.values()).all(|(number, cell)| cell == number.to_string())
    });
    is_named_so && (counts_up || name == unnamed_column(0) && !column.style.kind.is_some_and(Kind::is_words))
}

fn text_columns(columns: &IndexMap<String, Detected>, role: Role) -> Result<Vec<String>, SchemaError> {
    let find = |name: &str| columns.keys().find(|own| slot_key(own) == slot_key(name)).cloned();
    if let Some(name) = role.text {
        let all = || excerpt(&columns.keys().map(String::as_str).collect::<Vec<&str>>().join(", "));
        return Ok(vec![
            find(name).ok_or_else(|| SchemaError::NoTextColumn { name: name.to_owned(), columns: all() })?,
        ]);
    }
    // A description that is no sentence is a fact, unless texts are what the caller came for.
    let is_prose = |name: &str, tally: &Tally| {
        let is_text = |cell: &str| {
            cell.split(' ').count() >= PROSE_WORDS
                && (role.wants_texts
                    || slot_key(name) != "description"
                    || cell.contains(". ")
                    || cell.ends_with('.'))
        };
        tally.filled == 0 || tally.share(&is_text) > 0.5
    };
    let usual = columns.iter().filter(|(name, column)| {
        MAYBE_TEXT.contains(&slot_key(name).as_str()) && (role.is_corpus || is_prose(name, &column.tally))
    });
    Ok(find("text").map_or_else(|| usual.map(|(name, _)| name.clone()).collect(), |text| vec![text]))
}

/// Leaves unsaid what is no fact, and gives each such column that the user should hear of, with its note.
fn skip_columns(columns: &mut IndexMap<String, Detected>, texts: &[String]) -> Vec<(String, String)> {
    let mut notes = Vec::new();
    for (place, (name, column)) in columns.iter_mut().enumerate() {
        let note = match () {
            () if column.tally.filled == 0 && texts.contains(name)
                || place == 0 && is_row_index(name, column) =>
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
        notes.extend(note.map(|note| (name.clone(), note)));
    }
    notes
}

/// What a column's cells leave open, and the `own` style does too.
fn doubt(name: &str, column: &Detected, own: &Style, style: &Style) -> Option<String> {
    let settled = style.column(name).filter(|settled| settled.skip != Some(true))?;
    let sentinel = column.style.missing.iter().find(|marker| is_sentinel(marker));
    match column.date_patterns[..] {
        [pattern, ..] if settled.date.is_none() && settled.kind == Some(Kind::Date) => {
            let lack = if column.date_patterns.len() > 1 { "which is the day" } else { "their century" };
            Some(format!("the dates under \"{name}\" do not show {lack}, and are said as typed unless a style gives date = \"{pattern}\""))
        }
        _ if column.has_unsure_figures && own.column(name).is_none_or(|own| own.decimal.is_none() && own.kind.is_none() && own.list.is_none()) => {
            Some(format!("the figures under \"{name}\" do not show their decimal mark, and are said as typed unless a style gives decimal = \",\" or \".\""))
        }
        _ => sentinel
            .filter(|marker| settled.missing.contains(marker) && own.column(name).is_none_or(|own| !own.missing.contains(marker)))
            .map(|marker| format!("{marker} under \"{name}\" is taken for a missing value, unless a style gives kind = \"text\"")),
    }
}

impl Schema {
    pub fn new(
        mut survey: Survey,
        own: &Style,
        role: Role,
        knowledge: Option<&Knowledge>,
    ) -> Result<Self, SchemaError> {
        let (rows, kept) = (survey.rows, std::mem::take(&mut survey.kept));
        let mut columns = survey.detect();
        columns.retain(|name, column| column.tally.filled > 0 || !is_unnamed(name));
        let texts = text_columns(&columns, role)?;
        let is_unplanned = |(name, _): &(String, String)| {
            own.plan.is_none() && own.column(name).is_none() && !role.wants_texts
        };
        let mut notes: Vec<String> = skip_columns(&mut columns, &texts)
            .into_iter()
            .filter(is_unplanned)
            .map(|(_, note)| note)
            .collect();
        own.check_columns(&columns.keys().cloned().collect::<Vec<String>>())?;

        let may_be_subject =
            |(name, column): &(&String, &Detected)| column.style.skip.is_none() || slot_key(name) == "id";
        let candidates: IndexMap<&str, &Detected> =
            columns.iter().filter(may_be_subject).map(|(name, column)| (name.as_str(), column)).collect();
        // A restaurant's record may do without a name, and is then "it".
        let is_nameless =
            role.is_corpus || candidates.keys().next().is_none_or(|first| !can_name_subject(first));
        let mut detected = Style {
            subject: subject::detect(&candidates, rows).filter(|_| !role.is_corpus),
            columns: columns.iter().map(|(name, column)| (name.clone(), column.style.clone())).collect(),
            ..Style::default()
        };
        let is_numbered = detected.column(ROW_NUMBER).is_none();
        if is_numbered {
            let number = detected.column_mut(ROW_NUMBER);
            (number.skip, number.kind) = (Some(true), Some(Kind::Identifier));
        }
        let subject_columns: Vec<String> =
            own.over(&detected).subject_columns().into_iter().map(slot_key).collect();
        for (name, column) in
            detected.columns.iter_mut().filter(|(name, _)| subject_columns.contains(&slot_key(name)))
        {
            // A band may be called None.
            column.missing.retain(|marker| is_missing_marker(marker));
            column.name = column.name.take().or((*name == unnamed_column(0)).then(|| "name".to_owned()));
        }
        // A city that comes in many rows is not what each of them is.
        let naming =
            detected.subject.as_ref().filter(|name| columns.get(*name).is_some_and(subject::is_distinct));
        detected.noun = naming.and_then(|name| Header::new(name).subject_noun().map(str::to_owned));
        let findings = knowledge.filter(|_| !role.is_corpus && own.takes_knowledge()).map(|knowledge| {
            let table = Surveyed {
                columns: &columns,
                detected: &detected,
                own: &own.hints(),
                file_name: &knowledge.file_name,
            };
            Findings::new(&knowledge.kinds, &table, is_nameless)
        });
        let findings = findings.unwrap_or_default();
        notes.extend(findings.notes().into_iter().filter(|_| own.plan.is_none()));
        let mut style = own.layered(&findings.style, &detected);
        style.check_operands()?;
        style.statistics = kept.statistics(&style)?.map(Arc::new);
        let typical = columns.iter().map(|(name, column)| Slot::new(name, column.tally.typical()));
        style.sample =
            Some(Arc::new(typical.chain(is_numbered.then(|| Slot::new(ROW_NUMBER, "1"))).collect()));
        notes.extend(columns.iter().filter_map(|(name, column)| doubt(name, column, own, &style)));

        let listed = |(name, column): (&String, &Detected)| Column {
            name: name.clone(),
            values: match column.tally.values().count() <= MAX_LISTED_VALUES {
                true => column.tally.values().map(str::to_owned).collect(),
                false => Vec::new(),
            },
            date_patterns: column.date_patterns.iter().map(|&pattern| pattern.to_owned()).collect(),
            stored_as: match style.column(name).and_then(|column| column.kind) {
                Some(Kind::Identifier | Kind::Text) => None,
                _ if column.tally.numbers == column.tally.filled => Some(Kind::Number),
                _ => (column.tally.days == column.tally.filled).then_some(Kind::Date),
            },
        };
        let is_filled = |key: &String| {
            columns.iter().any(|(name, column)| slot_key(name) == *key && 2 * column.tally.filled >= rows)
        };
        Ok(Self {
            is_uniform: columns.len() < MAX_COLUMNS
                && !subject_columns.is_empty()
                && subject_columns.iter().all(|key| is_filled(key) || key == ROW_NUMBER),
            columns: columns.iter().map(listed).collect(),
            needs_subject: style.subject.is_none() && !is_nameless,
            is_numbered,
            style,
            detected,
            findings,
            texts,
            notes,
        })
    }

    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    /// The columns that a plan in numbers counts.
    pub fn fact_names(&self) -> Vec<String> {
        let subject = self.style.subject.as_deref().map(slot_key);
        let is_fact = |name: &String| {
            self.style.column(name).and_then(|column| column.skip) != Some(true)
                || subject == Some(slot_key(name))
        };
        self.style.with_added_columns(self.names()).into_iter().filter(is_fact).collect()
    }
}
