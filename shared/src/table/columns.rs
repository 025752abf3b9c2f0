//! A style's columns and a table's, each with its place and its reader, so that a row need not look for them again.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
    sync::Arc,
};

use super::{
    cells::Reader,
    style::{ColumnStyle, Style},
};
use crate::{
    facts::slot_key,
    hash::HashMap,
    message::{Measure, PeerNames},
};

/// The rows that a derived column sets some of a table's among.
pub struct Group {
    /// In the table's statistics.
    pub place: usize,
    /// The most that its figures have.
    pub decimals: usize,
    pub names: PeerNames,
}

pub struct Column {
    /// As its cells have it, or else as the style does.
    pub name: String,
    pub key: String,
    pub is_said: bool,
    /// `None` where nothing reads its cells.
    pub reader: Option<Reader>,
    pub measure: OnceCell<Measure>,
    /// Its name in plain words, and whether its rows are "in" its values.
    pub words: OnceCell<(String, bool)>,
    /// The one that its name ends in.
    pub unit: OnceCell<Option<&'static str>>,
    /// Of a derived column, by the value that their rows share.
    pub groups: RefCell<HashMap<String, Rc<Group>>>,
}

pub struct Columns {
    pub style: Arc<Style>,
    /// The style's come first, in its order.
    pub all: Vec<Column>,
    /// By each column's key, and by the spellings that are likely to be asked for.
    places: HashMap<String, usize>,
}

impl Columns {
    pub fn new(style: Arc<Style>) -> Self {
        let mut columns = Self { style: Arc::clone(&style), all: Vec::new(), places: HashMap::default() };
        style.columns.keys().for_each(|name| _ = columns.push(name));
        columns
    }

    fn push(&mut self, name: &str) -> usize {
        let (key, place) = (slot_key(name), self.all.len());
        self.places.insert(key.clone(), place);
        self.places.insert(name.to_owned(), place);
        let (measure, words, unit, groups) = Default::default();
        self.all.push(Column {
            name: name.to_owned(),
            key,
            is_said: false,
            reader: None,
            measure,
            words,
            unit,
            groups,
        });
        place
    }

    /// Its place, which is a new one unless a column has that name.
    pub fn add(&mut self, name: &str) -> usize {
        let place = self.place(name).unwrap_or_else(|| self.push(name));
        self.places.insert(name.to_owned(), place);
        place
    }

    /// Case, spaces and underscores do not matter.
    pub fn place(&self, name: &str) -> Option<usize> {
        self.places.get(name).or_else(|| self.places.get(&slot_key(name))).copied()
    }

    /// Empty for a name that no column has.
    pub fn key(&self, name: &str) -> &str {
        self.place(name).map_or("", |place| &self.all[place].key)
    }

    /// The style's own.
    pub fn keys(&self, place: usize) -> Option<&ColumnStyle> {
        self.style.columns.get_index(place).map(|(_, keys)| keys)
    }

    pub fn reader(&self, place: usize) -> Option<&Reader> {
        self.all[place].reader.as_ref()
    }
}
