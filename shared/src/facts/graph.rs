//! Records and triples as one structure: entities, and an edge for each fact.

use super::{
    Date, Facts, Record, Triples,
    person::is_person,
    predicate::{as_flag, humanize},
    slot_key,
};

/// Columns that describe a subject, and so cannot be one.
const NOT_SUBJECTS: [&str; 7] =
    ["eattype", "food", "pricerange", "customerrating", "area", "familyfriendly", "near"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entity {
    /// As it stands in the text: the value as given, or an ISO date spelled out.
    pub text: String,
    pub date: Option<Date>,
    /// A yes/no value, which is paraphrased and not copied.
    pub flag: Option<bool>,
    pub is_person: bool,
}

impl Entity {
    fn new(value: &str, flag: Option<bool>) -> Self {
        let date = Date::from_iso(value);
        Self {
            text: date.map_or_else(|| value.to_owned(), |date| date.to_string()),
            date,
            flag,
            is_person: false,
        }
    }

    /// The form that an adjective such as "moderate" must take before "priced".
    pub fn adverb(&self) -> Option<String> {
        let is_adjective =
            self.text.ends_with("ate") && self.text.bytes().all(|byte| byte.is_ascii_lowercase());
        is_adjective.then(|| format!("{}ly", self.text))
    }

    pub fn is_time(&self) -> bool {
        self.date.is_some()
            || self.text.len() == 4 && self.text.parse::<u32>().is_ok_and(|year| (1000..2200).contains(&year))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edge {
    /// `None` in a record that does not name its subject.
    pub subject: Option<usize>,
    /// In plain words.
    pub predicate: String,
    pub object: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Graph {
    pub entities: Vec<Entity>,
    /// One for each fact, in order.
    pub edges: Vec<Edge>,
    /// In a record, fact `n` has entity `n`, and the subject's own fact is an edge to itself.
    pub is_record: bool,
}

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
        let first = &record.slots()[0];
        let first_is_subject =
            !NOT_SUBJECTS.contains(&slot_key(&first.name).as_str()) && as_flag(&first.value).is_none();
        let subject = record.find("name").or(first_is_subject.then_some(0));
        let slots = record.slots().iter().enumerate();
        Self {
            entities: slots
                .clone()
                .map(|(fact, slot)| {
                    Entity::new(&slot.value, as_flag(&slot.value).filter(|_| Some(fact) != subject))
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
        let flag = |triple: &super::Triple| {
            let is_name = triples.as_slice().iter().any(|other| other.subject == triple.object)
                || humanize(&triple.predicate).ends_with(" of");
            as_flag(&triple.object).filter(|_| !is_name)
        };
        let edge = |triple: &super::Triple| Edge {
            subject: Some(add(Entity::new(&triple.subject, None))),
            predicate: humanize(&triple.predicate),
            object: add(Entity::new(&triple.object, flag(triple))),
        };
        let edges = triples.as_slice().iter().map(edge).collect();
        Self { entities, edges, is_record: false }
    }

    /// The facts of each group that shares no entity with the others, in their order.
    pub fn connected_parts(&self) -> Vec<Vec<usize>> {
        let mut part_of: Vec<usize> = (0..self.entities.len()).collect();
        for edge in &self.edges {
            let (kept, merged) = (part_of[edge.subject.unwrap_or(edge.object)], part_of[edge.object]);
            part_of.iter_mut().filter(|part| **part == merged).for_each(|part| *part = kept);
        }
        let mut parts: Vec<Vec<usize>> = Vec::new();
        for (fact, edge) in self.edges.iter().enumerate() {
            match parts.iter_mut().find(|facts| part_of[self.edges[facts[0]].object] == part_of[edge.object])
            {
                Some(facts) => facts.push(fact),
                None => parts.push(vec![fact]),
            }
        }
        parts
    }

    /// Whether this fact is a record's name.
    pub fn names_subject(&self, fact: usize) -> bool {
        self.is_record && self.edges[fact].subject == Some(fact)
    }

    pub fn is_subject(&self, entity: usize) -> bool {
        self.edges.iter().any(|edge| edge.subject == Some(entity))
    }

    pub fn is_about_a_person(&self, fact: usize) -> bool {
        self.edges[fact].subject.is_some_and(|subject| self.entities[subject].is_person)
    }

    /// Whether the fact has a value that a plan can put before its subject.
    pub fn can_flip(&self, fact: usize) -> bool {
        !self.is_record && self.flag(fact).is_none()
    }

    pub fn flag(&self, fact: usize) -> Option<bool> {
        self.entities[self.edges[fact].object].flag
    }
}
