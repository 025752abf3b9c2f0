//! Leng et al.'s plans for a noisy corpus (their sections 2.2 and 3.1), whose facts hang from one
//! central entity. Its texts call that entity all sorts of things, so a fact of it counts as said
//! wherever its other end is named.

use shared::{
    align::{EntityMention, Form, TripleAlignment},
    facts::Graph,
    plan::Step,
};

/// The entity that most facts share.
fn central_entity(graph: &Graph) -> Option<usize> {
    let facts_with = |&entity: &usize| {
        graph.edges.iter().filter(|edge| edge.subject == Some(entity) || edge.object == entity).count()
    };
    (0..graph.entities.len()).rev().max_by_key(facts_with)
}

/// Each sentence's facts, in the order of their outer ends. A fact whose outer end is absent is dropped.
pub fn steps(graph: &Graph, alignment: &TripleAlignment) -> Vec<Vec<Step>> {
    let centre = central_entity(graph);
    let mut placed: Vec<(&EntityMention, Step)> = Vec::new();
    for (fact, edge) in graph.edges.iter().enumerate() {
        let leads_outward = Some(edge.object) != centre;
        let [inner, outer] = Step { fact, value_first: !leads_outward }.ends(graph);
        let mut mentions = alignment.mentions.iter();
        let Some(named) = mentions.find(|found| Some(found.entity) == outer && found.form != Form::Pronoun)
        else {
            continue;
        };
        let mut in_sentence = alignment.mentions.iter().filter(|found| found.sentence == named.sentence);
        let comes_first = in_sentence
            .find(|found| Some(found.entity) == inner)
            .is_some_and(|inner| named.span.start < inner.span.start);
        placed
            .push((named, Step { fact, value_first: comes_first == leads_outward && graph.can_flip(fact) }));
    }
    placed.sort_by_key(|(named, _)| named.span.start);
    let mut sentences = vec![Vec::new(); alignment.sentences.len()];
    placed.into_iter().for_each(|(named, step)| sentences[named.sentence].push(step));
    sentences
}
