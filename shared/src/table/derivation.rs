//! From a derived column's keys and a row to its message.

use std::rc::Rc;

use super::{
    cells::Reader,
    columns::{Columns, Group},
    distributions::Statistics,
    field_name::FieldName,
    figures::Figure,
    header::Header,
    row::Row,
    style::{ColumnStyle, Derivation, Kind, Reference},
};
use crate::{
    english::{Clause, Tense, is_plural, takes_the},
    facts::excerpt,
    message::{Benchmark, Measure, Message, PeerNames, Peers, change, comparison, rank, share},
    value::{Type, Value, is_region},
};

/// A row is "in" its group under these headers, and otherwise "of the same" one.
const AREAS: &str = "continent country state province region county district borough city town ward league division conference department";

/// A derived column remembers so many of its groups.
const MOST_GROUPS: usize = 1000;

fn field_of(name: &str) -> FieldName {
    FieldName::new(name, &Value::new("1", Type::Count), true, &|_| false)
}

impl Columns {
    fn field_name(&self, place: usize) -> FieldName {
        let typed = self.keys(place).and_then(|keys| keys.name.as_ref()).unwrap_or(&self.all[place].name);
        field_of(&typed.replace(['{', '}'], ""))
    }

    pub fn measure(&self, name: &str) -> Option<&Measure> {
        let place = self.place(name)?;
        Some(self.all[place].measure.get_or_init(|| self.new_measure(place)))
    }

    fn new_measure(&self, place: usize) -> Measure {
        let (name, field, reader) = (&self.all[place].name, self.field_name(place), self.reader(place));
        let keys = reader.map(|reader| &reader.keys);
        let year_of = |name: &str| field_of(name).year;
        // A formula over one year's figures is that year's too.
        let operands = keys.map(ColumnStyle::operands).unwrap_or_default();
        let years: Vec<String> = operands.iter().filter_map(|operand| year_of(operand)).collect();
        let shared = years.first().filter(|first| years.iter().all(|year| year == *first)).cloned();
        let year = field.year.or_else(|| year_of(name)).or(shared);
        let is_worded_in_past =
            keys.and_then(|keys| keys.say.first()).is_some_and(|say| Clause::parse(say).tense == Tense::Past);
        let is_over = year
            .as_ref()
            .and_then(|year| year.parse().ok())
            .is_some_and(|year: i32| year < self.style.today().year);
        let is_bare = reader.is_some_and(|reader| reader.said_unit().is_none()) && field.unit.is_none();
        let counted = field.words.strip_prefix("number of ").unwrap_or(&field.words);
        let is_count =
            is_plural(counted) && is_bare && keys.is_some_and(|keys| keys.kind == Some(Kind::Count));
        let name = if is_count { counted } else { &field.words }.to_owned();
        Measure { name, year, is_past: is_over || is_worded_in_past, is_count }
    }
}

impl Row<'_> {
    /// "in Africa"
    fn setting(&self, within: &str) -> Option<String> {
        let place = self.columns.place(within)?;
        let value = self.value(place)?;
        let (name, is_area) = self.columns.all[place].words.get_or_init(|| {
            let name = self.columns.field_name(place).words;
            let is_area = Header::new(&name).ends_in(AREAS);
            (name, is_area)
        });
        let is_setting =
            value.ty == Type::Year || is_region(&value.text) || value.ty == Type::Name && *is_area;
        Some(match is_setting {
            true => format!("in {}{}", if takes_the(&value.text, false) { "the " } else { "" }, value.text),
            false => format!("with the same {name}"),
        })
    }

    /// The row's own, for the derived column at `place`.
    fn group(&self, place: usize, all: &Statistics, host: &str, within: Option<&str>) -> Option<Rc<Group>> {
        let shared = within.map_or(Some(""), |name| Some(&self.value_of(name)?.text))?;
        let mut known = self.columns.all[place].groups.borrow_mut();
        known.get(shared).cloned().or_else(|| {
            let (place, decimals) = all.peers(self, host, within)?;
            let (noun, setting) =
                (self.columns.style.noun.as_deref(), within.and_then(|own| self.setting(own)));
            let names = PeerNames::new(all.groups[place].count(), noun, setting.as_deref());
            let group = Rc::new(Group { place, decimals, names });
            if known.len() < MOST_GROUPS {
                known.insert(shared.to_owned(), Rc::clone(&group));
            }
            Some(group)
        })
    }

    /// Of the `column` at `place`. `None` where the row lacks a figure, or there is nothing true to say.
    pub fn message(
        &self,
        place: usize,
        column: &ColumnStyle,
        is_host_said: bool,
    ) -> Result<Option<Message>, String> {
        let Some(derivation) = column.derivation() else { return Ok(None) };
        let (host, within) = (derivation.host(), column.within.as_deref());
        let statistics = self.columns.style.statistics.as_deref();
        if column.statistic().is_some() && statistics.is_none() {
            return Err("a row is compared with others, so it must come in a table's file".to_owned());
        }
        let Some((figure, reader)) = self.figure(host).zip(self.reader(host)) else { return Ok(None) };
        let group = statistics.and_then(|all| self.group(place, all, host, within));
        let peers = statistics
            .zip(group.as_deref())
            .map(|(all, group)| Peers { figures: &all.groups[group.place], names: &group.names });
        let like =
            Figure { decimals: group.as_ref().map_or(figure.decimals, |own| own.decimals), ..figure.clone() };
        let (measure, value) = (self.columns.measure(host).expect("it has a figure"), figure.value);
        Ok(match derivation {
            Derivation::Rank(_) => peers.and_then(|peers| rank(value, measure, &peers)),
            Derivation::Share(_) if reader.points(&like).is_some() => {
                return Err(format!("\"{}\" holds percentages, which add up to no total", excerpt(host)));
            }
            Derivation::Share(_) => peers.and_then(|peers| share(value, measure, &peers)),
            Derivation::Versus(_, reference) => {
                let benchmark = match reference {
                    Reference::Mean => peers.map(Benchmark::Mean),
                    Reference::Median => peers.map(Benchmark::Median),
                    Reference::Figure(to) => Some(Benchmark::Figure(to)),
                };
                benchmark.and_then(|to| {
                    comparison(value, &to, measure, &|figure| reader.shown_elsewhere(figure, &like))
                })
            }
            Derivation::Change(earlier, _) => {
                let Some((old, old_reader)) = self.figure(earlier).zip(self.reader(earlier)) else {
                    return Ok(None);
                };
                let unit = |figure: &Figure, unit: Option<String>| {
                    Some(figure.unit.trim().to_owned()).filter(|own| !own.is_empty()).or(unit)
                };
                let of_column = |reader: &Reader, name: &str| {
                    let column = &self.columns.all[self.columns.place(name)?];
                    reader
                        .keys
                        .unit
                        .clone()
                        .or_else(|| column.unit.get_or_init(|| Header::new(name).unit).map(str::to_owned))
                };
                let units =
                    unit(&old, of_column(old_reader, earlier)).zip(unit(&figure, of_column(reader, host)));
                if let Some((before, after)) = units.filter(|units| units.0 != units.1) {
                    return Err(format!("a change cannot lead from {before} to {after}"));
                }
                let like = Figure { decimals: old.decimals.max(figure.decimals), ..figure };
                let (measures, show) =
                    ([self.columns.measure(earlier).expect("it has a figure"), measure], |figure| {
                        reader.shown_elsewhere(figure, &like)
                    });
                Some(change([old.value, value], measures, reader.points(&like), is_host_said, &show))
            }
        })
    }
}
