//! A plain, true wording of any sentence, for when the model has no fluent one.

use crate::{
    english::is_plural,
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
            let opening = match (index > 0 || !script.known.is_empty(), graph.is_about_a_person(step.fact)) {
                (false, _) => "this is",
                (true, false) => "its name is",
                (true, true) => "this person is",
            };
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

/// One fact as a whole clause, about `subject` or else about "it" or "this person".
pub fn plain_clause(graph: &Graph, step: Step, subject: Option<usize>) -> Vec<Part> {
    let edge = &graph.edges[step.fact];
    let (entity, value) = (&graph.entities[edge.object], vec![Part::Entity(edge.object)]);
    let words = |text: &str| Part::words(text).collect::<Vec<Part>>();
    let (unnamed, owner) =
        if graph.is_about_a_person(step.fact) { ("this person", "this person 's") } else { ("it", "its") };
    let it = subject.map_or_else(|| words(unnamed), |subject| vec![Part::Entity(subject)]);
    if let Some(holds) = graph.flag(step.fact) {
        return [it, words(&flag_phrase(&edge.predicate, holds))].concat();
    }
    let is_count = entity.text.parse::<u32>().is_ok_and(|count| count != 1) && !entity.is_time();
    match (Relation::of(&edge.predicate, entity.is_time()), step.value_first) {
        (Relation::Noun(noun), false) if is_count && is_plural(&noun) => {
            [it, words("has"), value, words(&noun)].concat()
        }
        (Relation::Noun(noun), false) if subject.is_none() => {
            [words(&format!("{owner} {noun} {}", copula(&noun))), value].concat()
        }
        (Relation::Noun(noun), false) => {
            [words(&format!("the {noun} of")), it, words(copula(&noun)), value].concat()
        }
        (Relation::Noun(noun), true) if is_count && is_plural(&noun) => {
            [value, words(&format!("is the number of {noun} of")), it].concat()
        }
        (Relation::Noun(noun), true) => [value, words(&format!("is the {noun} of")), it].concat(),
        (Relation::Verb(verb), false) => [it, words(&verb), value].concat(),
        (Relation::Verb(verb), true) if verb.ends_with("ed") && !verb.contains(' ') => {
            [value, words(&format!("was {verb} by")), it].concat()
        }
        (Relation::Verb(verb), true) => {
            let (link, verb) = match verb.rsplit_once(' ') {
                Some((verb, "in" | "at" | "on")) if entity.is_time() || entity.text.contains(':') => {
                    ("is when", verb)
                }
                Some((verb, "in" | "at")) if entity.text.starts_with(char::is_uppercase) => {
                    ("is where", verb)
                }
                _ => (if entity.is_person { "is who" } else { "is what" }, verb.as_str()),
            };
            [value, words(link), it, words(verb)].concat()
        }
    }
}

pub fn copula(noun: &str) -> &'static str {
    if is_plural(noun) { "are" } else { "is" }
}

#[test]
fn words_each_kind_of_fact() {
    for (facts, plan, expected) in [
        (
            "player[Tess], rebounds[9], nickname[Ace]",
            "3 2 1",
            "This person's nickname is Ace, this person has 9 rebounds, and this person is Tess.",
        ),
        ("name[Flu], symptoms[mild]", "1 2", "The symptoms of Flu are mild."),
        (
            "Ada|livesIn|Leeds; Ada|defeated|Bo",
            "<1 <2",
            "Leeds is where Ada lives, and Bo was defeated by Ada.",
        ),
    ] {
        let graph = Graph::new(&facts.parse().unwrap());
        let scripts = Script::of(&graph, &crate::plan::Plan::parse(plan, graph.edges.len()).unwrap());
        assert_eq!(crate::tokenizer::render(&graph, &plain_sentence(&graph, &scripts[0])), expected);
    }
}
