//! Records and triples as one structure: entities, and an edge for each fact.

use std::ops::Deref;

use crate::value::Value;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entity {
    pub value: Value,
    pub is_person: bool,
}

impl Deref for Entity {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.value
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
