//! A plain, true wording of any sentence, for when the model has no fluent one.

use crate::{
    facts::{
        Graph,
        predicate::{Relation, flag_phrase},
    },
    plan::{Script, Step},
    tokenizer::Part,
};

pub fn plain_sentence(graph: &Graph, script: &Script) -> Vec<Part> {
    let mut clauses: Vec<Vec<Part>> = Vec::new();
    let mut subject_is_named = !graph.is_record || script.topic.is_some();
    for (index, &step) in script.steps.iter().enumerate() {
        if !graph.names_subject(step.fact) {
            clauses.push(plain_clause(
                graph,
                step,
                graph.edges[step.fact].subject.filter(|_| subject_is_named),
            ));
            continue;
        }
        // Where the name opens a longer sentence, the next clause says it. After "its name is", "it" goes on.
        subject_is_named = index == 0;
        if index > 0 || script.steps.len() == 1 {
            let opening = if index > 0 || !script.known.is_empty() { "its name is" } else { "this is" };
            clauses.push(Part::words(opening).chain([Part::Entity(step.fact)]).collect());
        }
    }
    let last = clauses.len() - 1;
    let mut parts = Vec::new();
    for (index, clause) in clauses.into_iter().enumerate() {
        parts.extend(Part::words(match index {
            0 => "",
            _ if index == last => ", and",
            _ => ",",
        }));
        parts.extend(clause);
    }
    parts.extend(Part::words("."));
    parts
}

/// One fact as a whole clause, about `subject` or else about "it".
pub fn plain_clause(graph: &Graph, step: Step, subject: Option<usize>) -> Vec<Part> {
    let edge = &graph.edges[step.fact];
    let value = vec![Part::Entity(edge.object)];
    let words = |text: &str| Part::words(text).collect::<Vec<Part>>();
    let it = subject.map_or_else(|| words("it"), |subject| vec![Part::Entity(subject)]);
    if let Some(holds) = graph.flag(step.fact) {
        return [it, words(&flag_phrase(&edge.predicate, holds))].concat();
    }
    let is_count = graph.entities[edge.object].text.parse::<u32>().is_ok_and(|count| count != 1)
        && !graph.entities[edge.object].is_time();
    match (Relation::of(&edge.predicate, graph.entities[edge.object].is_time()), step.value_first) {
        (Relation::Noun(noun), false)
            if is_count
                && noun.ends_with('s')
                && !noun.ends_with("ss")
                && !noun.ends_with("us")
                && !noun.contains(' ') =>
        {
            [it, words("has"), value, words(&noun)].concat()
        }
        (Relation::Noun(noun), false) if subject.is_none() => {
            [words(&format!("its {noun} is")), value].concat()
        }
        (Relation::Noun(noun), false) => [words(&format!("the {noun} of")), it, words("is"), value].concat(),
        (Relation::Noun(noun), true) => [value, words(&format!("is the {noun} of")), it].concat(),
        (Relation::Verb(verb), false) => [it, words(&verb), value].concat(),
        (Relation::Verb(verb), true) => [value, words("is what"), it, words(&verb)].concat(),
    }
}
