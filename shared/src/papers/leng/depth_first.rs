//! Leng et al.'s depth-first plans (their section 2.2), with sentences of two or three facts.

use crate::{
    facts::Graph,
    order::Order,
    plan::{Plan, Step},
};

const MAX_SENTENCE_FACTS: usize = 3;

pub fn depth_first_plan(graph: &Graph) -> Plan {
    let mut unsaid: Vec<usize> = (0..graph.edges.len()).collect();
    // A record's name comes first, whichever column it is in.
    unsaid.order_by_key(|&fact| !graph.names_subject(fact));
    let mut sentences: Vec<Vec<Step>> = Vec::new();
    while !unsaid.is_empty() {
        let mut walked = Vec::new();
        walk(graph, root(graph, &unsaid), &mut unsaid, &mut walked);
        sentences.push(Vec::new());
        for (index, &step) in walked.iter().enumerate() {
            let sentence = &sentences[sentences.len() - 1];
            let size = sentence.iter().filter(|step| !graph.names_subject(step.fact)).count();
            // Where the walk turns back is the natural place to stop, unless one fact would be left alone.
            let turns_back = sentence.last().is_some_and(|&last| last.ends(graph)[1] != step.ends(graph)[0]);
            if size == MAX_SENTENCE_FACTS || size == 2 && turns_back && index + 1 < walked.len() {
                sentences.push(Vec::new());
            }
            sentences.last_mut().expect("a sentence is open").push(step);
        }
    }
    Plan::new(sentences, graph.edges.len()).expect("each fact is walked once")
}

/// The subject with the most facts, among those that are no fact's value if there are any.
fn root(graph: &Graph, facts: &[usize]) -> Option<usize> {
    let edges = || facts.iter().map(|&fact| &graph.edges[fact]);
    let rank = |subject: &Option<usize>| {
        (
            edges().all(|edge| Some(edge.object) != *subject),
            edges().filter(|edge| edge.subject == *subject).count(),
        )
    };
    edges().rev().map(|edge| edge.subject).max_by_key(rank).flatten()
}

/// Follows the entity's own facts first, and then those that lead to it.
fn walk(graph: &Graph, entity: Option<usize>, unsaid: &mut Vec<usize>, walked: &mut Vec<Step>) {
    for value_first in [false, true] {
        let starts_here = |&fact: &usize| Step { fact, value_first }.ends(graph)[0] == entity;
        while let Some(index) = unsaid.iter().position(starts_here) {
            let step = Step { fact: unsaid.remove(index), value_first };
            walked.push(step);
            if graph.can_flip(step.fact) {
                walk(graph, step.ends(graph)[1], unsaid, walked);
            }
        }
    }
}

#[test]
fn walks_chains_siblings_cycles_and_unconnected_facts() {
    for (facts, expected) in [
        ("B|q|C; A|p|B; A|r|D; A|s|E", "2 1 / 3 4"),
        ("A|p|B; C|q|B; X|r|Y", "1 <2 / 3"),
        ("A|p|B; B|q|C; C|r|A; C|s|D", "3 1 2 / 4"),
        ("food[Thai], name[Kiln], area[north], wifi[yes], seats[9]", "2 1 3 / 4 5"),
        ("food[Thai], wifi[yes]", "1 2"),
    ] {
        assert_eq!(depth_first_plan(&Graph::new(&facts.parse().unwrap())).to_string(), expected, "{facts}");
    }
}
