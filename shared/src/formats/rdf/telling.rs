//! From a file's triples to rows: every term gets its name, and a nameless node's facts go to its owner.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use serde_json::Value;

use super::{
    housekeeping,
    labels::Labels,
    store::{Class, Store},
    terms::{RDF_TYPE, local_name, whole_address},
    wikidata,
};
use crate::{
    english::{humanize, numbered_field},
    facts::{Slot, Triple},
    formats::{
        options::ReadOptions,
        row::Row,
        rows::Rows,
        statements::{self, NONE, Statement},
    },
    order::Order,
    table::{Hint, Survey},
};

/// How deep nameless nodes may nest.
const MAX_DEPTH: usize = 8;

/// Puts each property's name in place of its address, and drops what the file says of its own properties.
/// Gives how many of Wikidata's have no label.
fn name_properties(store: &mut Store, labels: &Labels) -> usize {
    let (mut names, mut properties, mut unlabelled) = (HashMap::<u32, u32>::new(), HashSet::<u32>::new(), 0);
    let (rdf_type, mut is_subject) = (store.iri(RDF_TYPE), vec![false; store.term_count()]);
    store.statements.iter().for_each(|statement| is_subject[statement.subject as usize] = true);
    for place in 0..store.statements.len() {
        let Statement { predicate, object, .. } = store.statements[place];
        let name = *names.entry(predicate).or_insert_with(|| {
            let entity = wikidata::property_entity(store, predicate);
            properties.extend([predicate, entity]);
            let label = labels.of(store, predicate).or(labels.of(store, entity)).map(str::to_owned);
            unlabelled += usize::from(label.is_none() && entity != predicate);
            store.plain(&label.unwrap_or_else(|| local_name(&store.address(predicate))))
        });
        let is_bare = matches!(store.class(object), Class::Iri(_)) && labels.of(store, object).is_none();
        let address = if is_bare { store.address(object) } else { String::new() };
        let value = match whole_address(&address, store.text(name)) {
            _ if !is_bare => None,
            _ if wikidata::is_unknown_value(&address) || address.ends_with("rdf-syntax-ns#nil") => {
                Some(String::new())
            }
            // A class is a common noun: "LocalBusiness" is a local business.
            _ if predicate == rdf_type => Some(humanize(&local_name(&address))),
            whole => whole.filter(|_| !is_subject[object as usize]).map(str::to_owned),
        };
        store.statements[place].predicate = name;
        store.statements[place].object = value.map_or(object, |value| store.plain(&value));
    }
    store.retain(|_, statement| !properties.contains(&statement.subject));
    unlabelled
}

/// `address [ city "Łódź" ]` gives "address city". The items of a list are values of the field that leads to it.
fn give_to_owners(store: &mut Store, labels: &Labels) {
    let is_nameless =
        |store: &Store, term: u32| *store.class(term) == Class::Blank && labels.of(store, term).is_none();
    let mut owners = vec![(NONE, NONE); store.term_count()];
    for &Statement { subject, predicate, object, .. } in &store.statements {
        let is_rest = store.text(predicate) == "rest" && owners[subject as usize].0 != NONE;
        owners[object as usize] = if is_rest { owners[subject as usize] } else { (subject, predicate) };
    }
    // Several such nodes under one field are numbered, so that each value stays with its own.
    let mut siblings: HashMap<(u32, u32), Vec<u32>> = HashMap::new();
    let is_item = |term: u32| is_nameless(store, term) && owners[term as usize].0 != NONE;
    for statement in store
        .statements
        .iter()
        .filter(|own| is_item(own.object) && !["first", "rest"].contains(&store.text(own.predicate)))
    {
        siblings.entry((statement.subject, statement.predicate)).or_default().push(statement.object);
    }
    for ((owner, link), nodes) in siblings.into_iter().filter(|(_, nodes)| nodes.len() > 1) {
        for (place, node) in nodes.into_iter().enumerate() {
            owners[node as usize] = (owner, store.plain(&numbered_field(store.text(link), place)));
        }
    }
    let mut statements = std::mem::take(&mut store.statements);
    statements.retain_mut(|statement| {
        let is_empty = store.is_literal(statement.object) && store.text(statement.object).trim().is_empty();
        // That an address is a postal address says nothing.
        if is_empty || is_nameless(store, statement.object) || is_nameless(store, statement.subject) && store.text(statement.predicate) == "type" {
            return false;
        }
        for _ in 0..MAX_DEPTH {
            let (owner, link) = owners[statement.subject as usize];
            if owner == NONE || !is_nameless(store, statement.subject) {
                break;
            }
            let (field, own) = (humanize(store.text(link)), humanize(store.text(statement.predicate)));
            statement.subject = owner;
            statement.predicate = match own.as_str() {
                "first" | "rest" | "value" => link,
                _ if own.starts_with(&format!("{field} ")) => store.plain(&own),
                _ => store.plain(&format!("{field} {own}")),
            };
        }
        let is_lost = is_nameless(store, statement.subject);
        if is_lost && store.faults.last().is_none_or(|last| last.0 != statement.line) {
            let cause = format!("its subject has no name, or lies more than {MAX_DEPTH} nodes deep; give it a name or an rdfs:label");
            store.faults.push((statement.line, cause));
        }
        !is_lost
    });
    store.statements = statements;
}

pub fn rows(mut store: Store, options: &ReadOptions) -> Rows<'static> {
    let (labels, own) = (Labels::take(&mut store), options.style.clone().unwrap_or_default());
    let mut notes: Vec<String> = Vec::new();
    if wikidata::simplify(&mut store, &labels) {
        notes.push("of Wikidata's export, only the entities' best values are read, without qualifiers, sitelinks or identifiers".to_owned());
    }
    notes.extend(housekeeping::remove(&mut store, &own));
    let has_unknown = store
        .statements
        .iter()
        .any(|statement| wikidata::is_unknown_value(store.namespace(statement.object)));
    notes.extend(has_unknown.then(|| "an unknown value is no fact".to_owned()));
    let unlabelled = name_properties(&mut store, &labels);
    notes.extend((unlabelled > 0).then(|| format!("{unlabelled} of Wikidata's properties have no label in the file, and are said by their numbers; export the labels too")));
    give_to_owners(&mut store, &labels);

    let name = move |store: &Store, term: u32| labels.name(store, term).unwrap_or_default();
    let (mut survey, mut fields) = (Survey::default(), HashSet::<u32>::new());
    for &Statement { predicate, object, .. } in &store.statements {
        if fields.insert(predicate) {
            survey.add_column(store.text(predicate), Hint { has_no_lists: true, ..Hint::default() });
        }
        survey.add(&[Slot::new(store.text(predicate), &name(&store, object))]);
    }
    let style = Arc::new(own.over(&survey.style()));
    let inputs = statements::inputs(&store.statements, store.term_count(), &|one, other| {
        name(&store, one) == name(&store, other)
    });
    store.faults.order_by_key(|fault| fault.0);
    let (mut inputs, mut faults) =
        (inputs.into_iter().peekable(), std::mem::take(&mut store.faults).into_iter().peekable());
    let rows = std::iter::from_fn(move || {
        let line = inputs.peek().map_or(u32::MAX, |places| store.statements[places[0] as usize].line);
        if let Some((line, cause)) = faults.next_if(|fault| fault.0 < line) {
            return Some(Ok(Row::new(line as usize, Value::Null, Err(cause))));
        }
        let triple = |&place: &u32| {
            let Statement { subject, predicate, object, .. } = store.statements[place as usize];
            Triple::new(&name(&store, subject), store.text(predicate), &name(&store, object))
        };
        let mut row = statements::row(line, Value::Null, inputs.next()?.iter().map(triple));
        row.request.style = Some(Arc::clone(&style));
        Some(Ok(row))
    });
    Rows::new(rows).noting(notes)
}
