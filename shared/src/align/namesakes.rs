//! Tells facts with equal values apart by their fields' words.

use super::{
    cues::Cues,
    folded::fold,
    matches::{Form, Match},
    words::Word,
};
use crate::{
    english::{Span, number_value},
    facts::{Entity, Graph},
    order::Order,
};

/// Gives each of so many places to a fact, the best `scores` first, and to a fact that has one only when all have.
fn deal(places: usize, facts: &[usize], score: impl Fn(usize, usize) -> f32) -> Vec<(usize, bool)> {
    let mut pairs: Vec<(f32, usize, usize)> = (0..places)
        .flat_map(|place| facts.iter().map(move |&fact| (place, fact)))
        .map(|(place, fact)| (score(place, fact), place, fact))
        .collect();
    pairs.order_by(|a, b| b.0.total_cmp(&a.0));
    let mut owners: Vec<Option<(usize, bool)>> = vec![None; places];
    for is_repeat in [false, true] {
        for &(_, place, fact) in &pairs {
            if owners[place].is_none() && (is_repeat || !owners.contains(&Some((fact, false)))) {
                owners[place] = Some((fact, is_repeat));
            }
        }
    }
    owners.into_iter().flatten().collect()
}

fn spans(chosen: &[(usize, Match)]) -> Vec<Span> {
    chosen.iter().map(|(_, found)| found.span.clone()).collect()
}

/// Deals the mentions of each value that several of a record's slots have among those slots.
pub fn tell_slots_apart(
    graph: &Graph,
    cues: &Cues,
    text: &str,
    words: &[Word],
    chosen: &mut Vec<(usize, Match)>,
) {
    let key = |entity: &Entity| {
        let folded = fold(&entity.text);
        entity.flag.is_none().then(|| number_value(&folded).map_or(folded, |number| number.to_string()))
    };
    let (keys, all): (Vec<Option<String>>, _) = (graph.entities.iter().map(key).collect(), spans(chosen));
    for first in
        (0..keys.len()).filter(|&entity| keys[entity].is_some() && !keys[..entity].contains(&keys[entity]))
    {
        let group: Vec<usize> = (first..keys.len()).filter(|&entity| keys[entity] == keys[first]).collect();
        if group.len() < 2 {
            continue;
        }
        let mut places: Vec<Match> =
            chosen.extract_if(.., |(entity, _)| group.contains(entity)).map(|(_, found)| found).collect();
        // A slot that found its value taken may have made do with a poor likeness.
        if places.iter().any(|found| found.form == Form::Name) {
            places.retain(|found| {
                found.form == Form::Name || group.iter().any(|&entity| graph.is_subject(entity))
            });
        }
        places.order_by_key(|found| found.span.start);
        let score = |place: usize, slot: usize| {
            let span = &places[place].span;
            let (opens_text, is_exact) = (
                graph.names_subject(slot) && span.start == 0,
                text[span.clone()] == graph.entities[slot].text,
            );
            cues.support(graph, slot, words, span, &all)
                + 10.0 * f32::from(opens_text)
                + 0.5 * f32::from(is_exact)
        };
        let owners = deal(places.len(), &group, score);
        chosen.extend(owners.into_iter().map(|(slot, _)| slot).zip(places));
    }
}

/// For each triple of a text that keeps to its wordings, where its own mention of its value starts. One that has none is not said.
pub fn value_places(
    graph: &Graph,
    cues: &Cues,
    words: &[Word],
    chosen: &[(usize, Match)],
) -> Vec<Option<usize>> {
    let (mut found, all) = (vec![None; graph.edges.len()], spans(chosen));
    for entity in 0..graph.entities.len() {
        let facts: Vec<usize> =
            (0..graph.edges.len()).filter(|&fact| graph.edges[fact].object == entity).collect();
        let places: Vec<&Span> =
            chosen.iter().filter(|(own, _)| *own == entity).map(|(_, found)| &found.span).collect();
        let owners =
            deal(places.len(), &facts, |place, fact| cues.support(graph, fact, words, places[place], &all));
        for ((fact, _), place) in owners.into_iter().zip(&places).filter(|((_, is_repeat), _)| !is_repeat) {
            found[fact] = Some(place.start);
        }
    }
    found
}
