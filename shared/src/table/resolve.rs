//! Adds a row's derived facts to those of its cells, and settles each wording that depends on the row.

use super::{
    cells::Cell,
    columns::Columns,
    fact::{Evidence, Fact, Resolved, StyleError, fault},
    phrase::Wordings,
    row::{Formulas, Row},
    style::ColumnStyle,
    wording::{Choice, Chooser, variant_of},
};
use crate::{message::Message, order::Order, value::Value};

/// A column whose wording depends on the row.
struct Dependent {
    place: usize,
    wordings: Wordings,
    /// The column whose figure it is about.
    host: Option<usize>,
    names_others: bool,
}

pub struct Resolver {
    formulas: Formulas,
    /// In the style's order.
    dependents: Vec<Dependent>,
    /// The indices of those that are said, in the order in which they choose.
    turns: Vec<usize>,
}

fn keys_of<'a>(columns: &'a Columns, dependent: &Dependent) -> &'a ColumnStyle {
    columns.keys(dependent.place).expect("it is the style's")
}

// Functions of their own, which the page fetches only for a style that needs them.
impl Resolver {
    #[inline(never)]
    pub fn new(columns: &Columns) -> Self {
        let styled = columns.style.columns.values().enumerate().filter(|(_, keys)| keys.depends_on_row());
        let dependent = |(place, keys): (usize, &ColumnStyle)| Dependent {
            place,
            wordings: Wordings::new(keys, &columns.all[place].key, columns),
            host: keys.derivation().and_then(|derivation| columns.place(derivation.host())),
            names_others: !keys.names().is_empty(),
        };
        let dependents: Vec<Dependent> = styled.map(dependent).collect();
        let mut turns: Vec<usize> =
            (0..dependents.len()).filter(|&index| columns.all[dependents[index].place].is_said).collect();
        let phrases = turns.iter().flat_map(|&index| dependents[index].wordings.phrases());
        let mut inserted: Vec<usize> =
            phrases.flat_map(|own| &own.inserts).filter_map(|own| own.place).collect();
        // A change says its earlier figure.
        let earlier = turns.iter().filter_map(|&index| keys_of(columns, &dependents[index]).change.first());
        inserted.extend(earlier.filter_map(|name| columns.place(name)));
        let planned: Vec<Option<usize>> =
            columns.style.plan.iter().flatten().flatten().map(|name| columns.place(name)).collect();
        // A column that another may say waits for that one's choice.
        turns.order_by_key(|&index| {
            let place = dependents[index].place;
            (inserted.contains(&place), planned.iter().position(|own| *own == Some(place)))
        });
        Self { formulas: columns.formulas(), dependents, turns }
    }

    fn host_of(&self, place: usize) -> Option<usize> {
        self.dependents.iter().find(|own| own.place == place)?.host
    }

    /// Gives the column this one value: in its own place, or else after the figure that it is about, or else last.
    fn set<'a>(&self, all: &mut Vec<Fact<'a>>, columns: &'a Columns, column: usize, value: Value) {
        let host = self.host_of(column);
        let is_near =
            |fact: &Fact| host.is_some() && (Some(fact.column) == host || self.host_of(fact.column) == host);
        let own = all.iter().position(|fact| fact.column == column);
        let place = own.or_else(|| Some(all.iter().rposition(is_near)? + 1)).unwrap_or(all.len());
        let subject = all.first().map_or("", |first| first.subject);
        let name = own.map_or(&columns.all[column].name[..], |own| all[own].name);
        all.retain(|fact| fact.column != column);
        all.insert(place, Fact { subject, name, column, cell: Cell::sound(value) });
    }

    /// `subject` is the column of a record's.
    #[inline(never)]
    pub fn resolve<'a>(
        &'a self,
        columns: &'a Columns,
        cells: &[(usize, &str)],
        subject: Option<usize>,
        all: &mut Vec<Fact<'a>>,
    ) -> Result<Resolved<'a>, StyleError> {
        let (row, style) = (&Row::new(columns, cells, &self.formulas), &columns.style);
        let is_open = |own: &&Dependent| Some(own.place) != subject;
        let (mut resolved, mut messages) = (Resolved::default(), Vec::<(usize, Message)>::new());
        for own in self.dependents.iter().filter(is_open) {
            let (column, keys) = (&columns.all[own.place], keys_of(columns, own));
            let is_of_another = |fact: &Fact| fact.column == own.place && fact.subject != all[0].subject;
            if own.names_others && all.iter().any(is_of_another) {
                let cause = "a condition or another column can word only the first subject's facts";
                return Err(fault(&column.name, cause.to_owned()));
            }
            let is_host_said = own.host.is_some_and(|host| columns.all[host].is_said);
            let message =
                row.message(own.place, keys, is_host_said).map_err(|cause| fault(&column.name, cause))?;
            messages.extend(message.map(|message| (own.place, message)));
            if let Some(value) =
                (keys.formula.is_some() && column.is_said).then(|| row.value(own.place)).flatten()
            {
                self.set(all, columns, own.place, value.clone());
                let figures = row.figure(&column.name).map(|figure| ("value", figure.value));
                resolved
                    .evidence
                    .push(Evidence { column: own.place, figures: figures.into_iter().collect() });
            }
        }
        let named = all.iter().find(|fact| Some(fact.column) == subject).or(all.first());
        let named = named.filter(|_| style.variety == Some(true));
        let name = named.map(|fact| {
            if fact.subject.is_empty() { &fact.cell.value.text } else { fact.subject }.to_owned()
        });
        let chooser = Chooser {
            row,
            messages: &messages,
            variant: name.as_deref().map(|name| (name, variant_of(name))),
        };
        let (mut gone, mut hosts) = (Vec::<usize>::new(), Vec::<usize>::new());
        // What is to lead must be a fact of its own.
        let mut spent: Vec<usize> = style.lead.iter().filter_map(|name| columns.place(name)).collect();
        for own in self.turns.iter().map(|&index| &self.dependents[index]).filter(is_open) {
            let cells = || all.iter().filter(|fact| fact.column == own.place).map(|fact| &fact.cell);
            if gone.contains(&own.place) || cells().any(|cell| cell.is_odd) {
                continue;
            }
            let has_cell = cells().any(|cell| !cell.value.is_missing);
            let Some(Choice { wording, value, takes }) =
                chooser.choose(own.place, keys_of(columns, own), &own.wordings, has_cell, &spent)
            else {
                gone.push(own.place);
                continue;
            };
            value.into_iter().for_each(|value| self.set(all, columns, own.place, value));
            // One that says others in its own wording stays, or those would be lost.
            if !takes.is_empty() {
                hosts.push(own.place);
                spent.extend(takes.iter().chain([&own.place]));
                gone.extend(takes.into_iter().filter(|other| !hosts.contains(other)));
            }
            resolved.wordings.push((own.place, wording));
        }
        let first = all.first().map_or("", |first| first.subject);
        all.retain(|fact| {
            !gone.contains(&fact.column) || Some(fact.column) == subject || fact.subject != first
        });
        let evidence = messages.into_iter().map(|(column, own)| Evidence { column, figures: own.evidence });
        resolved.evidence.extend(evidence);
        Ok(resolved)
    }
}
