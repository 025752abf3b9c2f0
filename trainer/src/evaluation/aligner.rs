//! The triple aligner against the annotations of Enriched WebNLG.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use shared::{
    english::overlap,
    facts::{Facts, Graph},
    papers::align_triples,
};

use super::measures::percent;
use crate::corpus::AnnotatedText;

#[derive(Debug, Serialize)]
pub struct AlignerScores {
    /// Entities with an annotated mention, counted once a text.
    pub entities: usize,
    /// The percentage whose first mention, as the aligner finds it, overlaps an annotated one.
    pub entities_at_annotated_place: f64,
    pub facts: usize,
    pub facts_in_annotated_sentence: f64,
}

pub fn score_aligner(texts: &[AnnotatedText]) -> Result<AlignerScores> {
    let (entities, facts): (Vec<Vec<bool>>, Vec<Vec<bool>>) = texts.par_iter().map(agreement).unzip();
    let (entities, facts) = (entities.concat(), facts.concat());
    ensure!(!facts.is_empty(), "the corpus has no annotated sentences; it must be Enriched WebNLG");
    let share = |all: &[bool]| percent(all.iter().filter(|&&agrees| agrees).count(), all.len());
    Ok(AlignerScores {
        entities: entities.len(),
        entities_at_annotated_place: share(&entities),
        facts: facts.len(),
        facts_in_annotated_sentence: share(&facts),
    })
}

/// Whether the aligner agrees on each annotated entity, and on each annotated fact.
fn agreement(annotated: &AnnotatedText) -> (Vec<bool>, Vec<bool>) {
    let graph = Graph::new(&Facts::Triples(annotated.triples.clone()));
    let alignment = align_triples(&graph, &annotated.text);
    let triples = annotated.triples.as_slice();
    let entity = |entity: usize| {
        let value = graph.edges.iter().zip(triples).find_map(|(edge, triple)| {
            (edge.object == entity)
                .then_some(&triple.object)
                .or((edge.subject == Some(entity)).then_some(&triple.subject))
        })?;
        let mut places = annotated.mentions.iter().filter(|(name, _)| name == value).peekable();
        places.peek()?;
        let first = alignment.mentions.iter().find(|mention| mention.entity == entity);
        Some(first.is_some_and(|first| places.any(|(_, place)| overlap(place, &first.span))))
    };
    let fact = |(fact, triple)| {
        let mut sentences =
            annotated.sentences.iter().enumerate().filter(|(_, said)| said.contains(triple)).peekable();
        sentences.peek()?;
        Some(sentences.any(|(sentence, _)| {
            alignment.steps.get(sentence).is_some_and(|steps| steps.iter().any(|step| step.fact == fact))
        }))
    };
    (
        (0..graph.entities.len()).filter_map(entity).collect(),
        triples.iter().enumerate().filter_map(fact).collect(),
    )
}
