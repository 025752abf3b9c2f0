//! From a record's cells to its row, under the schema of its file.

use std::{collections::HashMap, sync::Arc};

use serde_json::Value;

use super::{error::FileError, options::ReadOptions, origin::Origin, row::Row};
use crate::{
    facts::{GivenFacts, Slot, slot_key},
    table::{
        Role, Schema, Survey,
        style::{ROW_NUMBER, Style},
    },
};

/// What is known of a file of records.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    /// As it was written.
    pub header: Vec<String>,
    pub separator: char,
    pub schema: Schema,
    pub origin: Option<Origin>,
}

#[derive(Clone)]
pub struct Layout {
    pub table: Table,
    /// The schema's, to share among its rows.
    style: Arc<Style>,
    id: Option<String>,
    /// The keys of the columns of example texts.
    texts: Vec<String>,
    /// Each column's place, by its key.
    places: HashMap<String, usize>,
}

impl Layout {
    pub fn new(survey: Survey, options: &ReadOptions, is_corpus: bool) -> Result<Self, FileError> {
        let role = Role { text: options.text.as_deref(), wants_texts: options.wants_texts, is_corpus };
        let schema = Schema::new(
            survey,
            &options.style.clone().unwrap_or_default(),
            role,
            options.knowledge.as_ref(),
        )?;
        let header = schema.names();
        Ok(Self {
            style: Arc::new(schema.style.clone()),
            id: header.iter().find(|name| slot_key(name) == "id").cloned(),
            texts: schema.texts.iter().map(|name| slot_key(name)).collect(),
            places: header.iter().map(|name| slot_key(name)).zip(0..).collect(),
            table: Table { header, separator: ',', schema, origin: None },
        })
    }

    pub fn id(&self, cells: &[Slot]) -> Option<String> {
        cells.iter().find(|cell| Some(&cell.name) == self.id.as_ref()).map(|cell| cell.value.clone())
    }

    pub fn references(&self, cells: &[Slot]) -> Vec<String> {
        let is_text = |cell: &&Slot| !self.texts.is_empty() && self.texts.contains(&slot_key(&cell.name));
        cells.iter().filter(is_text).map(|cell| cell.value.clone()).collect()
    }

    /// A record that came without a header, in the table's columns.
    pub fn cells(&self, slots: &[Slot]) -> Vec<String> {
        let mut cells: Vec<Vec<&str>> = vec![Vec::new(); self.places.len()];
        for slot in slots {
            self.places
                .get(&slot_key(&slot.name))
                .into_iter()
                .for_each(|&place| cells[place].push(&slot.value));
        }
        cells.iter().map(|values| values.join(", ")).collect()
    }

    /// Without its facts.
    fn row_beside(&self, line: usize, cells: &[Slot]) -> Row {
        let row = Row::new(line, self.id(cells).map_or(Value::Null, Value::from), Ok(GivenFacts::default()));
        Row { references: self.references(cells), is_example: !self.texts.is_empty(), ..row }
    }

    /// With these facts in place of its cells'.
    pub fn row_of(&self, line: usize, cells: &[Slot], facts: GivenFacts) -> Row {
        let mut row = self.row_beside(line, cells);
        row.request.facts = facts;
        row
    }

    /// `cells` are those that are not empty, and `number` counts the rows from 1.
    pub fn row(&self, line: usize, number: usize, mut cells: Vec<Slot>) -> Row {
        let mut row = self.row_beside(line, &cells);
        if self.table.schema.is_numbered {
            cells.push(Slot { name: ROW_NUMBER.to_owned(), value: number.to_string() });
        }
        row.request.facts = GivenFacts::Slots(cells);
        row.request.style = Some(Arc::clone(&self.style));
        row
    }
}
