//! Adds a row's derived facts to those of its cells, and settles each wording that depends on the row.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{
    cells::{Cell, Reader},
    fact::{Derived, Fact, StyleError, fault},
    row::Row,
    style::{ColumnStyle, Style, in_braces},
    wording::{Chooser, Chosen, seed_of},
};
use crate::{facts::slot_key, message::Message, order::Order, value::Value};

#[derive(Default)]
pub struct Resolved {
    /// By their columns' keys.
    pub wordings: IndexMap<String, ColumnStyle>,
    pub derived: Vec<Derived>,
}

/// Gives the column this one value: in its own place, or else after the figure that it is about, or else last.
fn set(all: &mut Vec<Fact>, row: &Row, name: &str, value: Value) {
    let host_of = |name: &str| Some(slot_key(row.style.column(name)?.derivation()?.host()));
    let (key, host) = (slot_key(name), host_of(name));
    let is_near =
        |fact: &Fact| host.is_some() && (Some(slot_key(&fact.name)) == host || host_of(&fact.name) == host);
    let own = all.iter().position(|fact| slot_key(&fact.name) == key);
    let place = own.or_else(|| Some(all.iter().rposition(is_near)? + 1)).unwrap_or(all.len());
    let (subject, name) =
        (all.first().map_or("", |first| first.subject), own.map_or(name, |own| &all[own].name).to_owned());
    all.retain(|fact| slot_key(&fact.name) != key);
    all.insert(place, Fact { subject, name, cell: Cell { value, is_odd: false } });
}

fn figures_behind(
    row: &Row,
    fact: usize,
    name: &str,
    messages: &IndexMap<String, Message>,
) -> Option<Derived> {
    let column = row.style.column(name).filter(|column| column.is_derived())?;
    let figures = match messages.get(&slot_key(name)) {
        Some(message) => message.evidence.iter().map(|&(name, figure)| (name.to_owned(), figure)).collect(),
        None => [("value".to_owned(), row.figure(name)?.value)].into_iter().collect(),
    };
    let kind = column.derivation().map_or("formula", |derivation| derivation.key()).to_owned();
    Some(Derived { fact: fact + 1, field: name.to_owned(), kind, figures })
}

/// `said` has the keys of the columns that the text is to say, and `subject` names a record's.
// A function of its own, which the page fetches only for a style that needs it.
#[inline(never)]
pub fn resolve(
    style: &Style,
    cells: &[(&str, &str)],
    readers: &IndexMap<String, Reader>,
    said: &HashSet<String>,
    subject: Option<&str>,
    all: &mut Vec<Fact>,
) -> Result<Resolved, StyleError> {
    let formulas = style.formulas();
    let row = &Row::new(style, cells, readers, &formulas);
    let columns: Vec<(String, &String, &ColumnStyle)> = (row.style.columns.iter())
        .filter(|(_, column)| column.depends_on_row())
        .map(|(name, column)| (slot_key(name), name, column))
        .filter(|(key, ..)| subject.is_none_or(|subject| slot_key(subject) != *key))
        .collect();

    let mut messages: IndexMap<String, Message> = IndexMap::new();
    for (key, name, column) in &columns {
        let is_of_another = |fact: &Fact| slot_key(&fact.name) == *key && fact.subject != all[0].subject;
        if !column.names().is_empty() && all.iter().any(is_of_another) {
            return Err(fault(
                name,
                "a condition or another column can word only the first subject's facts".to_owned(),
            ));
        }
        let is_host_said =
            column.derivation().is_some_and(|derivation| said.contains(&slot_key(derivation.host())));
        messages.extend(
            row.message(column, is_host_said)
                .map_err(|cause| fault(name, cause))?
                .map(|own| (key.clone(), own)),
        );
        if let Some(value) = row.value(name).filter(|_| column.formula.is_some() && said.contains(key)) {
            set(all, row, name, value);
        }
    }
    let named = all.iter().find(|fact| Some(fact.name.as_str()) == subject).or(all.first());
    let seed = named.map(|fact| seed_of(seed_of(0, fact.subject), &fact.cell.value.text));
    let chooser =
        Chooser { row, messages: &messages, seed: seed.filter(|_| row.style.variety == Some(true)) };
    let (mut wordings, mut gone, mut hosts) = (IndexMap::new(), Vec::<String>::new(), Vec::<&String>::new());
    // A column that another may say waits for that one's choice.
    let mut worded: Vec<&(String, &String, &ColumnStyle)> =
        columns.iter().filter(|(key, ..)| said.contains(key)).collect();
    let inserted: Vec<String> =
        worded.iter().flat_map(|own| own.2.phrases()).flat_map(|say| in_braces(say)).map(slot_key).collect();
    let planned: Vec<String> = style.plan.iter().flatten().flatten().map(|name| slot_key(name)).collect();
    worded.order_by_key(|(key, ..)| (inserted.contains(key), planned.iter().position(|own| own == key)));
    // What is to lead must be a fact of its own.
    let mut spent: Vec<String> = style.lead.iter().map(|name| slot_key(name)).collect();
    for (key, name, column) in worded {
        let own: Vec<&Cell> =
            all.iter().filter(|fact| slot_key(&fact.name) == *key).map(|fact| &fact.cell).collect();
        if gone.contains(key) || own.iter().any(|cell| cell.is_odd) {
            continue;
        }
        let Some(Chosen { keys, value, takes }) =
            chooser.choose(key, column, own.iter().any(|cell| !cell.value.is_missing), &spent)
        else {
            gone.push(key.clone());
            continue;
        };
        value.into_iter().for_each(|value| set(all, row, name, value));
        // One that says others in its own wording stays, or those would be lost.
        hosts.extend((!takes.is_empty()).then_some(key));
        spent.extend(takes.iter().chain(takes.first().and(Some(key))).cloned());
        gone.extend(takes.into_iter().filter(|other| !hosts.contains(&other)));
        wordings.insert(key.clone(), keys);
    }
    let first = all.first().map_or("", |first| first.subject);
    all.retain(|fact| {
        Some(fact.name.as_str()) == subject || fact.subject != first || !gone.contains(&slot_key(&fact.name))
    });
    let derived =
        all.iter().enumerate().filter_map(|(place, fact)| figures_behind(row, place, &fact.name, &messages));
    Ok(Resolved { wordings, derived: derived.collect() })
}
