//! From cells to typed values.

use std::{
    borrow::Cow,
    cell::{OnceCell, RefCell},
    rc::Rc,
};

use indexmap::{IndexMap, IndexSet};

use super::{
    detection::{Detected, Hint, detect, name_american_states},
    header::Header,
    style::{ColumnStyle, Kind, LetterCase, Style},
    tally::Tally,
};
use crate::{
    english::as_flag,
    facts::{Facts, Graph, excerpt, slot_key},
    hash::HashMap,
    value::{
        CURRENCIES, Date, DatePattern, DecimalMark, Number, NumberFormat, Type, Unit, Value, as_common_noun,
        flag_of, given_name_first, is_year, list_items, spelled_duration, spelled_quantity, split_quantity,
        title_case, without_markup,
    },
};

/// A reader keeps so many cells that it has read, since most columns repeat theirs.
const MOST_KNOWN: usize = 500;

#[derive(Clone)]
pub struct Cell {
    pub value: Value,
    /// Whether it is not of its column's kind, so that the column's wording may not suit it.
    pub is_odd: bool,
}

impl Cell {
    pub fn sound(value: Value) -> Rc<Self> {
        Rc::new(Self { value, is_odd: false })
    }
}

/// Reads the cells of one column.
#[derive(Default)]
pub struct Reader {
    pub keys: ColumnStyle,
    /// The markers of a missing value that stay facts, since a request's plan may count them.
    unsaid: Vec<String>,
    /// Whether a table or a style has given its kind.
    is_declared: bool,
    /// No birth or death lies after today.
    latest: Option<Date>,
    /// From here on, what is made of the keys at its first use.
    pattern: OnceCell<Result<Option<DatePattern>, String>>,
    format: OnceCell<Option<NumberFormat>>,
    is_money: OnceCell<bool>,
    of_names: OnceCell<Box<Reader>>,
    of_amounts: OnceCell<Box<Reader>>,
    known: RefCell<HashMap<String, Option<Rc<Cell>>>>,
}

/// A reader for each field among one input's `cells`, by its key. A column whose kind the style does not give is
/// detected from these cells.
pub fn readers<'a>(
    style: &Style,
    cells: impl Iterator<Item = (&'a str, &'a str)>,
) -> IndexMap<String, Reader> {
    let mut fields: IndexMap<String, (&str, Vec<&str>)> = IndexMap::new();
    cells.for_each(|(name, cell)| fields.entry(slot_key(name)).or_insert((name, Vec::new())).1.push(cell));
    let styled = style.columns_by_key();
    let mut detected: IndexMap<String, Detected> = IndexMap::new();
    for (key, (name, cells)) in &fields {
        let own = styled.get(key);
        let needs_unit = |own: &&&ColumnStyle| {
            own.unit.is_none()
                && own.say.is_empty()
                && Header::new(own.name.as_deref().unwrap_or(name)).unit.is_some()
        };
        if own.is_none_or(|own| own.kind.is_none()) || own.filter(needs_unit).is_some() {
            let mut tally = Tally::default();
            cells.iter().for_each(|cell| tally.add(&[cell]));
            let hint = Hint {
                name: own.and_then(|own| own.name.clone()),
                has_no_lists: true,
                is_alone: true,
                ..Hint::default()
            };
            detected.insert((*name).to_owned(), detect(name, tally, &hint));
        }
    }
    name_american_states(&mut detected);
    let reader = |(key, (name, _)): (String, (&str, Vec<&str>))| {
        let own = styled.get(&key).map_or_else(ColumnStyle::default, |&own| own.clone());
        let is_declared = own.kind.is_some() || own.is_yes_no() || own.date.is_some() || own.number.is_some();
        let (keys, unsaid) = match detected.swap_remove(name).map(|column| column.style) {
            None => (own, Vec::new()),
            Some(found) if own.kind.is_some() => (
                ColumnStyle { unit: own.unit.clone().or(found.unit), ..own.over(&ColumnStyle::default()) },
                Vec::new(),
            ),
            Some(found) => (own.over(&ColumnStyle { missing: Vec::new(), ..found.clone() }), found.missing),
        };
        let is_past =
            keys.date.is_some() && Header::new(keys.name.as_deref().unwrap_or(name)).is_birth_or_death();
        (
            key,
            Reader { keys, unsaid, is_declared, latest: is_past.then(|| style.today()), ..Reader::default() },
        )
    };
    fields.into_iter().map(reader).collect()
}

/// Facts that no style has read, each with its value. None is added or dropped, so a plan's numbers hold.
pub(super) fn typed(facts: &Facts) -> Cow<'_, Facts> {
    if facts.typed_values().is_some() {
        return Cow::Borrowed(facts);
    }
    let (graph, names, cells) = (Graph::new(facts), facts.relations(), facts.values());
    let subjects: IndexSet<usize> = graph.edges.iter().filter_map(|edge| edge.subject).collect();
    let readers = readers(&Style::default(), names.iter().copied().zip(cells.iter().copied()));
    let value = |fact: usize| {
        let entity = graph.edges[fact].object;
        // The graph has told an answer from a band called Yes, and a subject is called what it was called.
        let is_settled = subjects.contains(&entity) || as_flag(cells[fact]).is_some();
        let read =
            (!is_settled).then(|| readers[&slot_key(names[fact])].read(cells[fact]).ok()?.pop()).flatten();
        read.map_or_else(|| graph.entities[entity].value.clone(), |cell| cell.value)
    };
    Cow::Owned(facts.clone().with_values(None, (0..facts.count()).map(value).collect()))
}

/// The graph that the writer says, with each value in its own form.
pub fn said_graph(facts: &Facts) -> Graph {
    let facts = typed(facts);
    Graph::with_values(&facts, facts.typed_values().unwrap_or_default().to_vec())
}

impl Reader {
    /// For a column whose keys are settled.
    pub fn of(keys: ColumnStyle) -> Self {
        Self { keys, is_declared: true, ..Self::default() }
    }

    /// One that reads any figure as this column says its own.
    pub(super) fn of_amounts(&self) -> &Self {
        self.of_amounts.get_or_init(|| {
            let ColumnStyle { say, number, unit, .. } = self.keys.clone();
            Self::of(ColumnStyle { kind: Some(Kind::Amount), say, number, unit, ..ColumnStyle::default() })
                .into()
        })
    }

    /// The cell, or what the style says for it, unless it marks a missing value.
    pub(super) fn unless_missing<'a>(&'a self, cell: &'a str) -> Option<&'a str> {
        let is_missing = self.keys.missing.iter().chain(&self.unsaid).any(|marker| marker == cell);
        // A cell that is given other words keeps its figure.
        let figure = self.mapped(cell).filter(|mapped| mapped.is_empty() || self.number(cell).is_none());
        figure.map(|mapped| mapped.trim()).or((!is_missing).then_some(cell))
    }

    fn mapped(&self, cell: &str) -> Option<&String> {
        let values = Some(&self.keys.values).filter(|values| !values.is_empty())?;
        let is_same = |key: &str| match key.is_ascii() && cell.is_ascii() {
            true => key.eq_ignore_ascii_case(cell),
            false => key.to_lowercase() == cell.to_lowercase(),
        };
        let in_any_case = || values.iter().find(|(key, _)| is_same(key));
        values.get(cell).or_else(|| in_any_case().map(|(_, value)| value))
    }

    pub(super) fn unit(&self) -> Option<Unit> {
        self.keys.unit.clone().filter(|unit| !unit.trim().is_empty()).map(Unit)
    }

    /// Whether its unit or its wording puts a currency's sign before the figure. "${} million" has no cents.
    pub(super) fn is_money(&self) -> bool {
        let is_signed = |(before, after): (&str, &str)| {
            before.trim_end().ends_with(CURRENCIES)
                && !after.starts_with(char::is_alphabetic)
                && !after.contains("illion")
        };
        *self.is_money.get_or_init(|| {
            self.unit().is_some_and(|unit| unit.is_currency())
                || self.keys.say.first().and_then(|say| say.split_once("{}")).is_some_and(is_signed)
        })
    }

    pub(super) fn number(&self, cell: &str) -> Option<Number> {
        match self.keys.decimal {
            // A workbook's stored numbers have a point in any language.
            Some(',') => Number::read(cell, DecimalMark::Comma).or_else(|| Number::parse(cell)),
            _ => Number::parse(cell),
        }
    }

    pub(super) fn number_and_unit<'a>(&self, cell: &'a str) -> Option<(Number, &'a str)> {
        let parted = || split_quantity(cell).and_then(|(figure, unit)| Some((self.number(figure)?, unit)));
        self.number(cell).map(|number| (number, "")).or_else(parted)
    }

    /// A figure's value, with the column's unit unless it has its own.
    fn figure(&self, text: String) -> Value {
        let ty = match (Type::of(&text), self.keys.kind) {
            // A column's kind holds for each of its cells, so that a count of 1976 is no year.
            (Type::Year | Type::Count, Some(Kind::Number)) => Type::Number,
            (Type::Year, Some(Kind::Count | Kind::Amount)) => Type::Count,
            (ty, Some(Kind::Identifier)) if ty.is_bare_number() || ty.is_date() => Type::Code,
            (ty, _) => ty,
        };
        let date = (ty == Type::Year).then(|| Date::parse(&text)).flatten();
        Value { unit: self.unit().filter(|_| ty.is_bare_number()), date, ..Value::new(text, ty) }
    }

    fn date(&self, cell: &str) -> Result<Option<Value>, String> {
        let parse = || self.keys.date.as_deref().map(DatePattern::parse).transpose();
        let pattern = self.pattern.get_or_init(parse).as_ref().map_err(String::clone)?;
        let by_pattern = || pattern.as_ref()?.read(cell, self.latest.as_ref());
        let date = Date::from_iso(cell)
            .or_else(by_pattern)
            .or_else(|| Date::parse(cell.strip_suffix(".0").unwrap_or(cell)));
        match (date, &self.keys.date) {
            (Some(date), _) => Ok(Some(Value::of_date(date))),
            (None, Some(pattern)) if DatePattern::is_figures(cell) => {
                Err(format!("\"{}\" is no date in the order {pattern}", excerpt(cell)))
            }
            (None, Some(_)) => Ok(None),
            (None, None) => Ok(cell.contains(|c: char| c.is_ascii_digit()).then(|| Value::as_typed(cell))),
        }
    }

    fn formatted(&self, cell: &str, format: &str) -> Option<Value> {
        let format = self.format.get_or_init(|| NumberFormat::parse(format).ok()).as_ref()?;
        let mut text = format.write(self.number(cell)?.value());
        if text.contains(['-', '−', '('])
            && let Some(number) = Number::parse(&text)
                .filter(|number| number.is_negative() && (number.is_money() || text.ends_with(')')))
        {
            text = Some(number)
                .filter(Number::is_money)
                .map_or_else(|| format!("-{}", text.trim_matches(['(', ')'])), |money| money.to_string());
        }
        if self.is_money() && text.starts_with('-') {
            text = text.replacen('-', "−", 1);
        }
        // A wording adds the unit only to a bare figure.
        if let Some(unit) = self.unit().filter(|_| text.ends_with("illion") && !text.contains(CURRENCIES)) {
            text = unit.around(&text);
        }
        Some(self.figure(text))
    }

    fn quantity(&self, cell: &str) -> Option<Value> {
        let Some((mut number, unit)) = self.number_and_unit(cell) else {
            let is_amount =
                self.keys.kind == Some(Kind::Amount) && cell.contains(|c: char| c.is_ascii_digit());
            return is_amount
                .then(|| Value::as_typed(&spelled_quantity(cell).unwrap_or_else(|| cell.to_owned())));
        };
        if number.may_be_code || number.has_leading_zero() {
            return Some(self.figure(cell.to_owned()));
        }
        if number.decimals == "0" && self.keys.kind == Some(Kind::Count) {
            number.decimals.clear();
        }
        if number.is_bare() && unit.is_empty() && self.is_money() {
            number = number.as_money();
        }
        // "$1.5 million" has no cents.
        let keeps_figure = number.is_money() && !unit.is_empty();
        (unit.is_empty() || self.keys.kind == Some(Kind::Amount))
            .then(|| self.figure(if keeps_figure { cell.to_owned() } else { number.text() + unit }))
    }

    fn words(&self, cell: &str) -> Value {
        let text = match self.keys.kind {
            Some(Kind::Text | Kind::Identifier) => cell.to_owned(),
            _ => spelled_duration(cell)
                .or_else(|| spelled_quantity(cell))
                .unwrap_or_else(|| without_markup(cell)),
        };
        let text = if self.keys.kind == Some(Kind::Person) { given_name_first(&text) } else { text };
        let text = match self.keys.case {
            Some(LetterCase::Lower) => text.to_lowercase(),
            Some(LetterCase::Title) => title_case(&text),
            None if self.keys.kind == Some(Kind::Noun) => as_common_noun(&text),
            None => text,
        };
        match (Date::from_iso(&text), self.keys.kind) {
            (Some(date), Some(Kind::Words | Kind::List)) => Value::of_date(date),
            _ => self.figure(text),
        }
    }

    /// `None` if the cell is not of the column's kind.
    fn of_kind(&self, cell: &str) -> Result<Option<Value>, String> {
        Ok(match (&self.keys.number, self.keys.kind) {
            _ if self.keys.is_yes_no() => {
                flag_of(cell).map(|holds| Value::of_flag(if holds { "yes" } else { "no" }, holds))
            }
            _ if self.keys.date.is_some() => self.date(cell)?,
            (Some(format), _) => self
                .formatted(cell, format)
                .or_else(|| self.quantity(cell).filter(|value| value.ty == Type::Amount)),
            (_, Some(Kind::Date)) => self.date(cell)?,
            (_, Some(Kind::Year)) => {
                let year = self.number(cell).map(|_| cell.trim_end_matches(".0"));
                year.filter(|year| !is_year(year))
                    .map(Value::as_typed)
                    .or_else(|| Date::parse(year.unwrap_or(cell)).map(Value::of_date))
            }
            (_, Some(Kind::Count | Kind::Number | Kind::Amount)) => self.quantity(cell),
            _ => Some(self.words(cell)),
        })
    }

    fn item(&self, item: &str) -> Result<Option<Rc<Cell>>, String> {
        let mut known = self.known.borrow_mut();
        if let Some(cell) = known.get(item) {
            return Ok(cell.clone());
        }
        let cell = self.new_item(item)?.map(Rc::new);
        if known.len() < MOST_KNOWN {
            known.insert(item.to_owned(), cell.clone());
        }
        Ok(cell)
    }

    fn new_item(&self, item: &str) -> Result<Option<Cell>, String> {
        let is_among = |markers: &[String]| markers.iter().any(|marker| marker == item);
        let (value, is_odd) = match self.mapped(item).map(|mapped| mapped.trim()) {
            Some(mapped) => match as_flag(mapped)
                .filter(|_| self.keys.is_yes_no() || !self.is_declared && self.keys.say.is_empty())
            {
                Some(holds) => (Value::of_flag(mapped, holds), false),
                None => {
                    (Value { unit: self.figure(mapped.to_owned()).unit, ..Value::as_typed(mapped) }, false)
                }
            },
            None if is_among(&self.keys.missing) => return Ok(None),
            None if is_among(&self.unsaid) => (Value { is_missing: true, ..Value::as_typed(item) }, false),
            None => self
                .of_kind(item)?
                .map_or_else(|| (Value::as_typed(item), self.is_declared), |value| (value, false)),
        };
        let value = Value {
            cell: (value.flag.is_none() && !value.is_written(item)).then(|| item.to_owned()),
            ..value
        };
        let phrase =
            value.flag.and_then(|holds| if holds { self.keys.yes.as_ref() } else { self.keys.no.as_ref() });
        let is_silent = value.text.is_empty() || phrase.is_some_and(|phrase| phrase.trim().is_empty());
        Ok((!is_silent).then_some(Cell { value, is_odd }))
    }

    /// Gives nothing for a missing value, and several for a list.
    pub fn read_each(&self, cell: &str, give: &mut dyn FnMut(Rc<Cell>)) -> Result<(), String> {
        let is_whole =
            || self.mapped(cell).is_some() || self.keys.missing.iter().any(|marker| marker == cell);
        if !cell.is_empty() && (!self.keys.is_list() || is_whole()) {
            return self.item(cell).map(|read| read.into_iter().for_each(give));
        }
        list_items(cell, self.keys.list.as_deref().unwrap_or(","))
            .into_iter()
            .filter(|item| !item.is_empty())
            .try_for_each(|item| self.item(item).map(|read| read.into_iter().for_each(&mut *give)))
    }

    pub fn read(&self, cell: &str) -> Result<Vec<Cell>, String> {
        let mut cells = Vec::new();
        self.read_each(cell, &mut |read| cells.push(Rc::unwrap_or_clone(read)))?;
        Ok(cells)
    }

    /// A cell as the name of its row: one value, which is no yes or no, no common noun and no quantity.
    pub fn read_name(&self, cell: &str) -> Result<Option<Value>, String> {
        Ok(self.of_names.get_or_init(|| self.for_names().into()).new_item(cell)?.map(|cell| cell.value))
    }

    fn for_names(&self) -> Self {
        let kind = match self.keys.kind {
            Some(Kind::List | Kind::YesNo | Kind::Noun) => Some(Kind::Words),
            Some(Kind::Count) if self.keys.number.is_none() => Some(Kind::Year),
            Some(Kind::Number | Kind::Amount) if self.keys.number.is_none() => Some(Kind::Text),
            kind => kind,
        };
        let keys = ColumnStyle { kind, list: None, yes: None, no: None, unit: None, ..self.keys.clone() };
        Self { latest: self.latest.clone(), ..Self::of(keys) }
    }
}
