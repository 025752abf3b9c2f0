//! Cuts a file's triples into inputs: one for each subject, with what only it refers to.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::Row;
use crate::{facts::Triple, generate::GivenFacts, order::Order};

/// A subject joins another's input only while that stays this small.
const MAX_JOINED_FACTS: usize = 20;

pub struct Statement {
    pub line: usize,
    /// What identifies the subject and, unless it is a plain value, the object.
    pub nodes: (String, Option<String>),
    pub triple: Triple,
    pub references: Vec<String>,
}

impl Statement {
    pub fn row<'a>(all: impl Iterator<Item = &'a Self> + Clone, id: Value) -> Row {
        let triples: IndexSet<&Triple> = all.clone().map(|statement| &statement.triple).collect();
        let references: IndexSet<&String> = all.clone().flat_map(|statement| &statement.references).collect();
        let line = all.map(|statement| statement.line).min().unwrap_or(0);
        let row = Row::new(line, id, Ok(GivenFacts::Triples(triples.into_iter().cloned().collect())));
        Row { references: references.into_iter().cloned().collect(), ..row }
    }
}

pub fn into_inputs(all: &[Statement]) -> Vec<Row> {
    let mut by_subject: IndexMap<&String, Vec<usize>> = IndexMap::new();
    // `None` once several subjects refer to it.
    let mut referrers: HashMap<&String, Option<&String>> = HashMap::new();
    for (index, Statement { nodes: (subject, object), .. }) in all.iter().enumerate() {
        by_subject.entry(subject).or_default().push(index);
        if let Some(object) = object.as_ref().filter(|object| *object != subject) {
            referrers.entry(object).or_insert(Some(subject)).take_if(|earlier| *earlier != subject);
        }
    }
    let is_dependent = |subject: &String| matches!(referrers.get(subject), Some(Some(_)));
    let mut subjects: Vec<&String> = by_subject.keys().copied().collect();
    subjects.order_by_key(|subject| is_dependent(subject));
    let mut inputs: Vec<Vec<usize>> = Vec::new();
    for subject in subjects {
        let Some(mut input) = by_subject.swap_remove(subject) else { continue };
        let mut next = 0;
        while let Some(&index) = input.get(next) {
            let object = all[index].nodes.1.as_ref().filter(|object| is_dependent(object));
            let fits = |object: &&String| {
                by_subject.get(*object).is_some_and(|own| input.len() + own.len() <= MAX_JOINED_FACTS)
            };
            // A text could not tell two things with one name apart.
            let is_namesake = input.iter().any(|&own| all[own].triple.subject == all[index].triple.object);
            input.extend(
                object
                    .filter(fits)
                    .filter(|_| !is_namesake)
                    .and_then(|object| by_subject.swap_remove(object))
                    .unwrap_or_default(),
            );
            next += 1;
        }
        input.order_by(Ord::cmp);
        inputs.push(input);
    }
    inputs.order_by(Ord::cmp);
    inputs.iter().map(|input| Statement::row(input.iter().map(|&index| &all[index]), Value::Null)).collect()
}
