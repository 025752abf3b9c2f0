//! Builds the graph of a record or of triples.

use std::collections::HashSet;

use super::{Edge, Entity, Facts, Graph, person::is_person, record::flag};
use crate::{english::humanize, value::Value};

impl Graph {
    /// With each value as it was given, which is how the papers' models and the aligner know it.
    pub fn new(facts: &Facts) -> Self {
        let (cells, typed) = (facts.values(), facts.typed_values());
        let flags = typed
            .map_or_else(|| flags_by_spelling(facts), |typed| typed.iter().map(|value| value.flag).collect());
        let value = |(cell, flag): (&str, Option<bool>)| {
            flag.map_or_else(|| Value::as_typed(cell), |holds| Value::of_flag(cell, holds))
        };
        Self::with_values(facts, cells.into_iter().zip(flags).map(value).collect())
    }

    /// With one of the `values` for each fact.
    pub fn with_values(facts: &Facts, values: Vec<Value>) -> Self {
        let entity = |value: Value| Entity { value, is_person: false };
        let mut graph =
            Self { entities: Vec::new(), edges: Vec::new(), is_record: facts.as_record().is_some() };
        match facts {
            Facts::Record(record) => {
                let subject = record.subject();
                let slots = record.slots().iter().enumerate();
                graph.edges = slots
                    .map(|(object, slot)| Edge { subject, predicate: humanize(&slot.name), object })
                    .collect();
                graph.entities = values.into_iter().map(entity).collect();
            }
            Facts::Triples(triples) => {
                let mut add = |value: Value| {
                    let known =
                        graph.entities.iter().position(|known| known.value == value && value.flag.is_none());
                    known.unwrap_or_else(|| {
                        graph.entities.push(entity(value));
                        graph.entities.len() - 1
                    })
                };
                for (triple, value) in triples.as_slice().iter().zip(values) {
                    let subject = Some(add(Value::as_typed(&triple.subject)));
                    graph.edges.push(Edge {
                        subject,
                        predicate: humanize(&triple.predicate),
                        object: add(value),
                    });
                }
            }
        }
        for entity in 0..graph.entities.len() {
            graph.entities[entity].is_person = is_person(&graph, entity);
        }
        graph
    }
}

/// "Yes" is a name where it is also a subject, or where a verb leads to it ("memberOf").
fn flags_by_spelling(facts: &Facts) -> Vec<Option<bool>> {
    match facts {
        Facts::Record(record) => {
            let (subject, slots) = (record.subject(), record.slots().iter().enumerate());
            slots
                .map(|(fact, slot)| flag(&slot.name, &slot.value).filter(|_| Some(fact) != subject))
                .collect()
        }
        Facts::Triples(triples) => {
            let all = triples.as_slice().iter();
            let subjects: HashSet<&String> = all.clone().map(|triple| &triple.subject).collect();
            all.map(|triple| {
                flag(&triple.predicate, &triple.object).filter(|_| {
                    !subjects.contains(&triple.object) && !humanize(&triple.predicate).ends_with(" of")
                })
            })
            .collect()
        }
    }
}
