//! Chooses, among all the matches of all entities, those that are their mentions.

use super::{
    flags::FindFlag,
    matches::{Form, Match, fuzzy_matches},
    words::Word,
};
use crate::{
    english::{Span, overlap},
    facts::Graph,
    order::Order,
};

/// A further mention of an entity needs at least this score, unless it is a capitalized short name.
const MIN_REPEAT_SCORE: f32 = 0.7;

/// Gives each entity its best free place, and then its further mentions.
pub fn choose_names(graph: &Graph, text: &str, words: &[Word], find_flag: FindFlag) -> Vec<(usize, Match)> {
    let mut all: Vec<(usize, Match)> = Vec::new();
    for (index, entity) in graph.entities.iter().enumerate() {
        if entity.flag.is_some() {
            let edge = graph.edges.iter().find(|edge| edge.object == index);
            let found = edge.into_iter().flat_map(|edge| find_flag(&edge.predicate, text, &[]));
            all.extend(found.map(|(span, _)| (index, Match { span, form: Form::Short, score: 0.75 })));
        } else {
            all.extend(
                fuzzy_matches(entity, words)
                    .into_iter()
                    .map(|found| (index, with_own_marks(found, &entity.text, text))),
            );
        }
    }
    // Length counts a little, so that a long name with a slip wins over an exact name inside it.
    let rank =
        |found: &Match| found.score + 0.012 * found.span.len().min(30) as f32 * f32::from(found.score > 0.6);
    all.order_by(|(_, a), (_, b)| rank(b).total_cmp(&rank(a)).then(a.span.start.cmp(&b.span.start)));

    let mut chosen: Vec<(usize, Match)> = Vec::new();
    let is_free =
        |span: &Span, chosen: &[(usize, Match)]| chosen.iter().all(|(_, taken)| !overlap(&taken.span, span));
    let is_found =
        |entity: usize, chosen: &[(usize, Match)]| chosen.iter().any(|(found, _)| *found == entity);
    for (entity, found) in &all {
        let is_wanted = !is_found(*entity, &chosen) || found.form == Form::Name && found.score >= 0.99;
        if is_wanted && found.score >= 0.6 && is_free(&found.span, &chosen) {
            chosen.push((*entity, found.clone()));
        }
    }
    for (entity, found) in &all {
        if is_found(*entity, &chosen) {
            continue;
        }
        // In "Anderson, Indiana", the town can do with its first word, and leave the state its own.
        let (blocking, mut rest): (Vec<_>, Vec<_>) =
            chosen.iter().cloned().partition(|(_, taken)| overlap(&taken.span, &found.span));
        rest.push((*entity, found.clone()));
        let fits = match &blocking[..] {
            [] => true,
            [(owner, taken)] if found.score >= 0.6 => {
                let other = all.iter().find(|(same, other)| {
                    same == owner && overlap(&other.span, &taken.span) && is_free(&other.span, &rest)
                });
                rest.extend(other.cloned());
                is_found(*owner, &rest)
            }
            _ => false,
        };
        if fits {
            chosen = rest;
        }
    }
    for (entity, found) in &all {
        let is_capitalized = text[found.span.clone()].starts_with(char::is_uppercase);
        let is_short_name = found.form == Form::Short && is_capitalized && found.score >= 0.4;
        if (found.score >= MIN_REPEAT_SCORE || is_short_name) && is_free(&found.span, &chosen) {
            chosen.push((*entity, found.clone()));
        }
    }
    chosen
}

/// Widens a span over the marks that its value opens and closes with, as in "+1" and "F.C.".
fn with_own_marks(mut found: Match, value: &str, text: &str) -> Match {
    let is_mark = |c: char| !c.is_alphanumeric();
    let (opening, closing) = (
        &value[..value.len() - value.trim_start_matches(is_mark).len()],
        &value[value.trim_end_matches(is_mark).len()..],
    );
    if text[..found.span.start].ends_with(opening) {
        found.span.start -= opening.len();
    }
    if text[found.span.end..].starts_with(closing) {
        found.span.end += closing.len();
    }
    found
}
