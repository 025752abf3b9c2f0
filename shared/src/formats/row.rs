//! What every format is read into.

use std::{collections::HashSet, sync::Arc};

use serde_json::Value;

use crate::{
    facts::{GivenFacts, slot_key},
    generate::Request,
    table::CompiledStyle,
};

/// So many rows stand for a file at most.
const MAX_COVERING: usize = 40;

/// A row of a table that gets no text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aside {
    Total,
    Hidden,
    /// The columns' units, under the header.
    Units,
    /// Words under the table.
    Note,
    /// A row of a second table under the first.
    Other,
}

impl Aside {
    /// Whether it lies among the table's rows, so that later texts stay beside theirs only if it has a line.
    pub fn is_row(self) -> bool {
        matches!(self, Self::Total | Self::Hidden)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    /// Where it starts, from 1.
    pub line: usize,
    /// If there is a `fault`, only its id means anything.
    pub request: Request,
    pub fault: Option<String>,
    /// With one, only its line and its cells mean anything.
    pub aside: Option<Aside>,
    /// In a table, as they were written.
    pub cells: Vec<String>,
    pub references: Vec<String>,
    /// WebNLG's field, such as `Airport`.
    pub category: String,
    /// Whether it has a place for example texts, which are then also those of any other row with its facts.
    pub is_example: bool,
    /// Whether it is a public corpus's row, which gets one text with any other that has its facts.
    pub shares_text: bool,
}

impl Row {
    pub(crate) fn new(line: usize, id: Value, facts: Result<GivenFacts, String>) -> Self {
        let fault = facts.as_ref().err().cloned();
        Self {
            line,
            request: Request { id, ..Request::new(facts.unwrap_or_default()) },
            fault,
            ..Self::default()
        }
    }

    /// The name of its first fact's subject.
    pub fn subject(&self) -> Option<String> {
        if let (GivenFacts::Slots(slots), Some(style)) = (&self.request.facts, &self.request.style)
            && style.subject.is_some()
        {
            let compiled = CompiledStyle::for_record(style, slots, self.request.overrides(false)).ok()?;
            let row = compiled.apply(slots).ok()?;
            return Some(row.facts[row.subject?].cell.value.text.clone());
        }
        let mut graph = crate::facts::Graph::new(&self.request.read().ok()?.0);
        Some(graph.entities.swap_remove(graph.edges[0].subject?).value.text)
    }

    pub fn id(&self) -> String {
        match &self.request.id {
            Value::Null => String::new(),
            id => id.as_str().map_or_else(|| id.to_string(), str::to_owned),
        }
    }
}

/// The places of a few rows which between them have a sound value of every field.
pub fn covering<'a>(rows: impl Iterator<Item = &'a Row>) -> Vec<usize> {
    let mut seen: HashSet<String> = HashSet::new();
    let mut adds_a_field = |row: &Row| {
        // A column that is not said by default may be later.
        let mut style = row.request.style.as_deref().cloned().unwrap_or_default();
        (style.plan, style.subject) = (None, None);
        style.columns.values_mut().for_each(|column| column.skip = None);
        let whole = Request { style: Some(Arc::new(style)), ..Request::new(row.request.facts.clone()) };
        let Ok(styled) = whole.styled().or_else(|_| row.request.styled()) else { return false };
        let (before, names) = (seen.len(), styled.facts.relations());
        seen.extend(
            (0..names.len()).filter(|fact| !styled.odd.contains(fact)).map(|fact| slot_key(names[fact])),
        );
        seen.len() > before
    };
    let places = rows.enumerate().filter(|(_, row)| row.fault.is_none() && adds_a_field(row));
    places.map(|(place, _)| place).take(MAX_COVERING).collect()
}
