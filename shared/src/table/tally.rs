//! What one column holds, in bounded memory.

use indexmap::IndexMap;

use crate::{
    english::has_given_name,
    facts::MAX_VALUE_CHARS,
    value::{Date, Number, Type, is_missing_marker, is_sentinel, is_word_for_missing},
};

/// A column with more distinct values is judged by these first ones.
const MAX_DISTINCT: usize = 1000;
/// So many distinct values show which is typical.
const SAMPLED: usize = 25;
/// A column is of a kind if this share of its values are.
const MOST: f32 = 0.7;

pub fn may_be_missing(cell: &str) -> bool {
    is_missing_marker(cell) || is_sentinel(cell) || is_word_for_missing(cell)
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    /// Rows with a cell, missing or not.
    pub filled: usize,
    /// Whether some row has several cells for it.
    pub has_lists: bool,
    /// Rows whose cell is a plain number, and rows whose cell is an ISO day.
    pub numbers: usize,
    pub days: usize,
    counts: IndexMap<String, usize, crate::hash::RandomState>,
}

impl Tally {
    pub fn add(&mut self, cells: &[&str]) {
        self.filled += 1;
        self.has_lists |= cells.len() > 1;
        if let [cell] = cells {
            self.numbers += usize::from(Number::plain_decimals(cell).is_some());
            self.days +=
                usize::from(cell.len() == 10 && Date::from_iso(cell).is_some_and(|date| date.year > 1900));
        }
        for cell in cells {
            let cell = &cell[..cell.floor_char_boundary(MAX_VALUE_CHARS)];
            let has_room = self.counts.len() < MAX_DISTINCT;
            if let Some(count) = self.counts.get_mut(cell) {
                *count += 1;
            } else if has_room || self.counts.len() < 2 * MAX_DISTINCT && may_be_missing(cell) {
                self.counts.insert(cell.to_owned(), 1);
            }
        }
    }

    pub fn remove(&mut self, values: &[String]) {
        self.counts.retain(|value, _| !values.contains(value));
    }

    /// The distinct ones, in order of arrival.
    pub fn values(&self) -> impl Iterator<Item = &str> + Clone {
        self.counts.keys().map(String::as_str)
    }

    /// The first of its commonest sort of value: by its type, and by whether it looks like a person's name.
    pub fn typical(&self) -> &str {
        let sorts: Vec<(Type, bool)> =
            self.values().take(SAMPLED).map(|value| (Type::of(value), has_given_name(value))).collect();
        let count = |place: &usize| sorts.iter().filter(|sort| **sort == sorts[*place]).count();
        (0..sorts.len())
            .rev()
            .max_by_key(count)
            .and_then(|place| self.values().nth(place))
            .unwrap_or_default()
    }

    /// How many of its cells pass the test.
    pub fn count(&self, test: &dyn Fn(&str) -> bool) -> usize {
        self.counts.iter().filter(|(value, _)| test(value)).map(|(_, count)| count).sum()
    }

    pub fn share(&self, test: &dyn Fn(&str) -> bool) -> f32 {
        self.count(test) as f32 / self.count(&|_| true).max(1) as f32
    }

    pub fn is_mostly(&self, test: &dyn Fn(&str) -> bool) -> bool {
        self.share(test) >= MOST
    }

    /// Whether it may have more distinct values than were counted.
    pub fn is_full(&self) -> bool {
        self.counts.len() >= MAX_DISTINCT
    }

    /// 1 where no value comes twice.
    pub fn distinctness(&self) -> f32 {
        self.counts.len() as f32 / self.count(&|_| true).max(1) as f32
    }
}
