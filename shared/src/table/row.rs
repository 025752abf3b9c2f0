//! One row as a style's formulas, conditions and wordings see it.

use indexmap::IndexMap;

use super::{
    cells::Reader,
    expression::{Expression, Term},
    figures::Figure,
    style::Style,
};
use crate::{
    english::listed,
    facts::slot_key,
    value::{Type, Value},
};

pub struct Row<'a> {
    pub style: &'a Style,
    /// By their columns' keys.
    cells: Vec<(String, &'a str)>,
    readers: &'a IndexMap<String, Reader>,
    /// Each formula's result, by its key.
    computed: Vec<(&'a str, Option<f64>)>,
}

impl<'a> Row<'a> {
    pub fn new(
        style: &'a Style,
        cells: &[(&str, &'a str)],
        readers: &'a IndexMap<String, Reader>,
        formulas: &'a [(String, Expression)],
    ) -> Self {
        let cells = cells.iter().map(|&(name, cell)| (slot_key(name), cell)).collect();
        let mut row = Self { style, cells, readers, computed: Vec::new() };
        for (key, formula) in formulas {
            let figure = |name: &str| Term {
                figure: row.figure(name).map(|figure| figure.value),
                text: String::new(),
            };
            // Past 15 digits, a figure is not exact.
            let result = formula.term(&figure).figure.filter(|figure| figure.abs() < 1e15);
            row.computed.push((key, result));
        }
        row
    }

    fn cells_of(&self, key: &str) -> impl Iterator<Item = &'a str> {
        self.cells.iter().filter(move |cell| cell.0 == key).map(|cell| cell.1)
    }

    fn result_of(&self, key: &str) -> Option<Option<Figure>> {
        let (_, result) = self.computed.iter().find(|known| known.0 == key)?;
        Some(result.map(|value| Figure { value, ..Figure::default() }))
    }

    pub fn reader(&self, name: &str) -> Option<&'a Reader> {
        self.readers.get(&slot_key(name))
    }

    pub fn figure(&self, name: &str) -> Option<Figure> {
        let key = slot_key(name);
        let mut cells = self.cells_of(&key);
        let only = cells.next().filter(|_| cells.next().is_none());
        self.result_of(&key).unwrap_or_else(|| self.readers.get(&key)?.figure_in(only?))
    }

    /// As a text says it. A list is one value here.
    pub fn value(&self, name: &str) -> Option<Value> {
        let (key, reader) = (slot_key(name), self.reader(name)?);
        if let Some(result) = self.result_of(&key) {
            return result.map(|figure| reader.shown(figure.value, &figure));
        }
        let cells = self.cells_of(&key).flat_map(|cell| reader.read(cell).unwrap_or_default());
        let mut values: Vec<Value> = cells.map(|cell| cell.value).filter(|value| !value.is_missing).collect();
        match &values[..] {
            [] | [_] => values.pop(),
            several => Some(Value::new(listed(several.iter().map(|value| value.text.as_str())), Type::Word)),
        }
    }

    /// For a condition, in which a day is written as ISO has it, and a coded cell may be named by its code.
    pub fn term(&self, name: &str, condition: &str) -> Term {
        let Some(value) = self.value(name) else { return Term::default() };
        let is_quoted = |cell: &&str| {
            ['"', '\''].iter().any(|quote| condition.contains(&format!("{quote}{cell}{quote}")))
        };
        let text =
            self.cells_of(&slot_key(name)).find(is_quoted).map_or_else(|| value.written(), str::to_owned);
        let figure = self.figure(name).map(|figure| figure.value);
        // A 1 that is read as a yes is both.
        Term {
            figure: figure
                .filter(|_| value.flag.is_none() || !condition.to_lowercase().contains(&value.text)),
            text,
        }
    }
}
