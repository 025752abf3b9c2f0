//! Builds the graph of a record or of triples.

use super::{Edge, Entity, Facts, Graph, Record, Triple, Triples, person::is_person, record::flag};
use crate::english::humanize;

impl Graph {
    pub fn new(facts: &Facts) -> Self {
        let mut graph = match facts {
            Facts::Record(record) => Self::of_record(record),
            Facts::Triples(triples) => Self::of_triples(triples),
        };
        for entity in 0..graph.entities.len() {
            graph.entities[entity].is_person = is_person(&graph, entity);
        }
        graph
    }

    fn of_record(record: &Record) -> Self {
        let subject = record.subject();
        let slots = record.slots().iter().enumerate();
        Self {
            entities: slots
                .clone()
                .map(|(fact, slot)| {
                    let is_literal = Some(fact) == subject || record.literals.contains(&fact);
                    Entity::new(&slot.value, flag(&slot.name, &slot.value).filter(|_| !is_literal))
                })
                .collect(),
            edges: slots
                .map(|(object, slot)| Edge { subject, predicate: humanize(&slot.name), object })
                .collect(),
            is_record: true,
        }
    }

    fn of_triples(triples: &Triples) -> Self {
        let mut entities: Vec<Entity> = Vec::new();
        let mut add = |entity: Entity| {
            let known = entities.iter().position(|known| *known == entity && entity.flag.is_none());
            known.unwrap_or_else(|| {
                entities.push(entity);
                entities.len() - 1
            })
        };
        // "Yes" is a name where it is also a subject, or where a verb leads to it ("memberOf").
        let flag = |fact: usize, triple: &Triple| {
            let is_name = triples.as_slice().iter().any(|other| other.subject == triple.object)
                || humanize(&triple.predicate).ends_with(" of");
            flag(&triple.predicate, &triple.object).filter(|_| !is_name && !triples.literals.contains(&fact))
        };
        let edge = |(fact, triple): (usize, &Triple)| Edge {
            subject: Some(add(Entity::new(&triple.subject, None))),
            predicate: humanize(&triple.predicate),
            object: add(Entity::new(&triple.object, flag(fact, triple))),
        };
        let edges = triples.as_slice().iter().enumerate().map(edge).collect();
        Self { entities, edges, is_record: false }
    }
}
