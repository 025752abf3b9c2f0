//! What a style's ranks, shares and comparisons need to know of the whole table.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{
    cells::Reader,
    columns::Columns,
    distributions::Statistics,
    header::MAX_COLUMNS,
    row::Row,
    style::{ColumnStyle, Mistake, Style},
};
use crate::{
    facts::{excerpt, slot_key},
    hash::{HashMap, RandomState},
    message::Distribution,
};

/// `None` for a row that is in no group.
fn group_key(row: &Row, measure: &str, within: Option<&str>) -> Option<String> {
    let group = within.map_or(Some(String::new()), |name| Some(row.value_of(name)?.text.to_lowercase()))?;
    let within = within.map_or("", |name| row.columns.key(name));
    Some([row.columns.key(measure), " ", within, " ", &group].concat())
}

impl Statistics {
    /// `style` has the table's schema in it, and each of the `rows` is its cells by their columns' names.
    pub fn new<'a>(
        style: &Style,
        rows: &mut dyn Iterator<Item = Vec<(&'a str, &'a str)>>,
    ) -> Result<Self, Mistake> {
        let needs = style.statistics_needed();
        let mut columns = Columns::new(Arc::new(style.clone()));
        for name in style.surveyed_columns() {
            let place = columns.add(&name);
            columns.all[place].reader = Some(Reader::of(columns.keys(place).cloned().unwrap_or_default()));
        }
        let formulas = columns.formulas();
        let (mut groups, mut statistics) =
            (IndexMap::<String, Vec<f64>, RandomState>::default(), Self::default());
        let mut found: Vec<(Option<String>, Option<usize>)> = vec![(None, None); needs.len()];
        for cells in rows {
            let cells: Vec<(usize, &str)> =
                cells.into_iter().filter_map(|(name, cell)| Some((columns.place(name)?, cell))).collect();
            let row = Row::new(&columns, &cells, &formulas);
            for (&(measure, within), (unit, decimals)) in needs.iter().zip(&mut found) {
                let Some((figure, key)) = row.figure(measure).zip(group_key(&row, measure, within)) else {
                    continue;
                };
                // A sign is often left off, as it is off a bare 0.
                let own = figure.unit.trim();
                if !own.is_empty() && *unit.get_or_insert_with(|| own.to_owned()) != own {
                    let (name, first) = (excerpt(measure), unit.take().unwrap_or_default());
                    let cause = format!(
                        "the figures under \"{name}\" cannot be compared, since some are in {first} and some in {own}"
                    );
                    return Err(Mistake { path: vec!["columns".to_owned(), measure.to_owned()], cause });
                }
                *decimals = Some(figure.decimals).max(*decimals);
                groups.entry(key).or_default().push(figure.value);
            }
        }
        for ((measure, _), decimals) in needs.iter().zip(found).filter_map(|(need, own)| Some((need, own.1?)))
        {
            let most = statistics.decimals.entry(slot_key(measure)).or_default();
            *most = decimals.max(*most);
        }
        statistics.groups =
            groups.into_iter().map(|(key, figures)| (key, Distribution::new(figures))).collect();
        Ok(statistics)
    }

    /// The place of the group among which a row's figure stands, and the most decimals that such figures have.
    pub(super) fn peers(&self, row: &Row, measure: &str, within: Option<&str>) -> Option<(usize, usize)> {
        let group = self.groups.get_index_of(&group_key(row, measure, within)?)?;
        Some((group, *self.decimals.get(row.columns.key(measure))?))
    }
}

impl Style {
    /// Each measure that is set among other rows, with the column that groups them.
    pub fn statistics_needed(&self) -> Vec<(&str, Option<&str>)> {
        let mut needs = Vec::new();
        for need in self.columns.values().filter_map(ColumnStyle::statistic) {
            needs.extend((!needs.iter().any(|known| is_same_need(*known, need))).then_some(need));
        }
        needs
    }

    /// All of it that its statistics depend on.
    pub fn measured(&self) -> Self {
        let needed: Vec<String> = self.surveyed_columns().iter().map(|name| slot_key(name)).collect();
        let mut columns = self.columns.clone();
        columns.retain(|name, column| column.statistic().is_some() || needed.contains(&slot_key(name)));
        columns.values_mut().for_each(|column| (column.say, column.when) = Default::default());
        Self { columns, ..Self::default() }
    }

    /// The columns whose cells those need, through any formulas.
    pub fn surveyed_columns(&self) -> Vec<String> {
        let needs = self.statistics_needed().into_iter();
        let mut names: Vec<String> = needs
            .flat_map(|(measure, within)| [Some(measure), within])
            .flatten()
            .map(str::to_owned)
            .collect();
        // A formula uses only those above it.
        for (key, formula) in self.formulas().iter().rev() {
            if names.iter().any(|name| slot_key(name) == *key) {
                names.extend(formula.columns());
            }
        }
        names
    }
}

fn is_same_need(a: (&str, Option<&str>), b: (&str, Option<&str>)) -> bool {
    slot_key(a.0) == slot_key(b.0) && a.1.map(slot_key) == b.1.map(slot_key)
}

/// The cells that statistics need, kept from the survey until it has shown how to read them.
#[derive(Default)]
pub struct KeptCells {
    keys: Vec<String>,
    /// For each name that has come, its place among the keys.
    places: HashMap<String, Option<usize>>,
    /// A line for each row, with a tab after each cell.
    text: String,
}

impl KeptCells {
    pub fn new(style: &Style) -> Self {
        let mut keys: Vec<String> = Vec::new();
        for key in style.surveyed_columns().iter().map(|name| slot_key(name)) {
            keys.extend((!keys.contains(&key)).then_some(key));
        }
        Self { keys, ..Self::default() }
    }

    pub fn add<'a>(&mut self, cells: impl Iterator<Item = (&'a str, &'a str)>) {
        if self.keys.is_empty() {
            return;
        }
        let mut kept: Vec<Option<&str>> = vec![None; self.keys.len()];
        for (name, cell) in cells {
            let place = self.places.get(name).copied().unwrap_or_else(|| {
                let key = slot_key(name);
                let place = self.keys.iter().position(|own| *own == key);
                if self.places.len() < MAX_COLUMNS {
                    self.places.insert(name.to_owned(), place);
                }
                place
            });
            // A list is no one figure and no one group.
            place.into_iter().for_each(|place| kept[place] = Some(kept[place].map_or(cell, |_| "")));
        }
        for cell in kept.into_iter().map(Option::unwrap_or_default) {
            self.text.extend(cell.chars().map(|c| if matches!(c, '\t' | '\n') { ' ' } else { c }));
            self.text.push('\t');
        }
        self.text.push('\n');
    }

    pub fn statistics(&self, style: &Style) -> Result<Option<Statistics>, Mistake> {
        let row = |line| {
            self.keys
                .iter()
                .map(String::as_str)
                .zip(str::split(line, '\t'))
                .filter(|cell| !cell.1.is_empty())
                .collect()
        };
        (!self.keys.is_empty()).then(|| Statistics::new(style, &mut self.text.lines().map(row))).transpose()
    }
}
