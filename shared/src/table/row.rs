//! One row as a style's formulas, conditions and wordings see it.

use std::cell::OnceCell;

use super::{
    cells::Reader,
    columns::Columns,
    expression::{Expression, Term},
    figures::Figure,
};
use crate::{
    english::listed,
    value::{Type, Value},
};

/// Each formula after its column's place, in the style's order.
pub type Formulas = Vec<(usize, Expression)>;

impl Columns {
    pub fn formulas(&self) -> Formulas {
        let formulas = self.style.formulas().into_iter();
        formulas.filter_map(|(key, formula)| Some((self.place(&key)?, formula))).collect()
    }
}

pub struct Row<'a> {
    pub columns: &'a Columns,
    /// Each after its column's place.
    cells: &'a [(usize, &'a str)],
    computed: Vec<(usize, Option<f64>)>,
    /// For each cell and then each result, what a text says of its column.
    values: Vec<OnceCell<Option<Value>>>,
}

impl<'a> Row<'a> {
    pub fn new(columns: &'a Columns, cells: &'a [(usize, &'a str)], formulas: &Formulas) -> Self {
        let values = vec![OnceCell::new(); cells.len() + formulas.len()];
        let mut row = Self { columns, cells, computed: Vec::new(), values };
        for (place, formula) in formulas {
            let figure = |name: &str| Term {
                figure: row.figure(name).map(|figure| figure.value),
                text: String::new(),
            };
            // Past 15 digits, a figure is not exact.
            let result = formula.term(&figure).figure.filter(|figure| figure.abs() < 1e15);
            row.computed.push((*place, result));
        }
        row
    }

    fn cells_of(&self, place: usize) -> impl Iterator<Item = &'a str> {
        self.cells.iter().filter(move |cell| cell.0 == place).map(|cell| cell.1)
    }

    pub fn reader(&self, name: &str) -> Option<&'a Reader> {
        self.columns.reader(self.columns.place(name)?)
    }

    pub fn figure(&self, name: &str) -> Option<Figure> {
        let place = self.columns.place(name)?;
        if let Some((_, result)) = self.computed.iter().find(|known| known.0 == place) {
            return result.map(|value| Figure { value, ..Figure::default() });
        }
        let mut cells = self.cells_of(place);
        self.columns.reader(place)?.figure_in(cells.next().filter(|_| cells.next().is_none())?)
    }

    /// As a text says it. A list is one value here.
    pub fn value(&self, place: usize) -> Option<&Value> {
        let reader = self.columns.reader(place)?;
        if let Some(index) = self.computed.iter().position(|known| known.0 == place) {
            let shown = || Some(reader.shown(self.computed[index].1?, &Figure::default()));
            return self.values[self.cells.len() + index].get_or_init(shown).as_ref();
        }
        let read = || {
            let cells = self.cells_of(place).flat_map(|cell| reader.read(cell).unwrap_or_default());
            let mut values: Vec<Value> =
                cells.map(|cell| cell.value).filter(|value| !value.is_missing).collect();
            match &values[..] {
                [] | [_] => values.pop(),
                several => {
                    Some(Value::new(listed(several.iter().map(|value| value.text.as_str())), Type::Word))
                }
            }
        };
        self.values[self.cells.iter().position(|cell| cell.0 == place)?].get_or_init(read).as_ref()
    }

    pub fn value_of(&self, name: &str) -> Option<&Value> {
        self.value(self.columns.place(name)?)
    }

    /// For a condition, in which a day is written as ISO has it, and a coded cell may be named by its code.
    pub fn term(&self, name: &str, condition: &str) -> Term {
        let Some((place, value)) = self.columns.place(name).zip(self.value_of(name)) else {
            return Term::default();
        };
        let is_quoted = |cell: &&str| {
            ['"', '\'']
                .into_iter()
                .filter(|&quote| condition.contains(quote))
                .any(|quote| condition.contains(&format!("{quote}{cell}{quote}")))
        };
        let text = self.cells_of(place).find(is_quoted).map_or_else(|| value.written(), str::to_owned);
        let figure = self.figure(name).map(|figure| figure.value);
        // A 1 that is read as a yes is both.
        Term {
            figure: figure
                .filter(|_| value.flag.is_none() || !condition.to_lowercase().contains(&value.text)),
            text,
        }
    }
}
