//! Chooses, among all the matches of all entities, those that are their mentions.

use super::{
    cues::{Cues, key_word},
    flags::{FindFlag, find_phrase, without_shared_negation},
    folded::Folded,
    literal::{folded_occurrences, occurrences},
    matches::{Form, Match, fuzzy_matches},
    namesakes::tell_slots_apart,
    words::Word,
};
use crate::{
    english::{Span, capitalized, overlap, surname},
    facts::Graph,
    order::Order,
};

/// A further mention of an entity needs at least this score, unless it is a capitalized short name.
const MIN_REPEAT_SCORE: f32 = 0.7;

/// Where a yes/no fact is spoken of: in its field's words, in a wording's, or else by its one telling word.
fn flag_matches(graph: &Graph, fact: usize, cues: &Cues, text: &str, find_flag: FindFlag) -> Vec<Match> {
    let holds = graph.flag(fact);
    let found = |phrase: &str, score: f32| -> Vec<Match> {
        let places = find_flag(phrase, text, &[]).into_iter();
        places
            .map(|(span, said)| Match {
                span,
                form: Form::Short,
                score: score - 0.01 * f32::from(Some(said) != holds),
            })
            .collect()
    };
    let worded = cues.of(fact).iter().flat_map(|phrase| find_phrase(phrase, text)).map(|span| Match {
        span,
        form: Form::Short,
        score: 0.76,
    });
    let mut all: Vec<Match> = worded.chain(found(&graph.edges[fact].predicate, 0.75)).collect();
    if all.is_empty() {
        all.extend(key_word(graph, fact).map_or_else(Vec::new, |word| found(&word, 0.65)));
    }
    // A negation may be shared, so it is no one fact's own.
    for found in &mut all {
        found.span = without_shared_negation(text, found.span.clone());
    }
    all
}

fn all_matches(
    graph: &Graph,
    cues: &Cues,
    text: &str,
    words: &[Word],
    find_flag: FindFlag,
) -> Vec<(usize, Match)> {
    let mut all: Vec<(usize, Match)> = Vec::new();
    for (index, entity) in graph.entities.iter().enumerate() {
        let found = match graph
            .edges
            .iter()
            .position(|edge| edge.object == index)
            .filter(|_| entity.flag.is_some())
        {
            Some(fact) => flag_matches(graph, fact, cues, text, find_flag),
            None => fuzzy_matches(entity, words)
                .into_iter()
                .map(|found| with_own_marks(found, &entity.text, text))
                .collect(),
        };
        all.extend(found.into_iter().map(|found| (index, found)));
    }
    let folded = (!cues.paraphrases.is_empty()).then(|| Folded::new(text, &[]));
    for ((entity, phrase), folded) in cues.paraphrases.iter().zip(folded.iter().cycle()) {
        all.extend(
            folded_occurrences(folded, phrase)
                .into_iter()
                .map(|span| (*entity, Match { span, form: Form::Short, score: 0.61 })),
        );
    }
    all
}

/// The entities' mentions, and whether the text keeps to its facts' wordings. It then copies their values, and needs no guesses.
pub fn choose_names(
    graph: &Graph,
    cues: &Cues,
    text: &str,
    words: &[Word],
    find_flag: FindFlag,
) -> (Vec<(usize, Match)>, bool) {
    let all = all_matches(graph, cues, text, words, find_flag);
    let exact = (!cues.wordings.is_empty()).then(|| copied(graph, cues, text, words, &all)).flatten();
    let (is_copied, mut chosen) = (exact.is_some(), exact.unwrap_or_else(|| likeliest(graph, text, all)));
    if graph.is_record {
        tell_slots_apart(graph, cues, text, words, &mut chosen);
    }
    (chosen, is_copied)
}

/// The longest exact mentions, if they and their facts' wordings are all of the text.
fn copied(
    graph: &Graph,
    cues: &Cues,
    text: &str,
    words: &[Word],
    all: &[(usize, Match)],
) -> Option<Vec<(usize, Match)>> {
    let mut exact: Vec<(usize, Match)> = all
        .iter()
        .filter(|(entity, found)| graph.entities[*entity].flag.is_some() && found.score > 0.755)
        .cloned()
        .collect();
    let is_free_standing = |span: &Span| {
        words.iter().all(|word| {
            !overlap(&word.span, span) || span.start <= word.span.start && word.span.end <= span.end
        })
    };
    let mut names: Vec<(usize, &str, Form)> = graph
        .entities
        .iter()
        .enumerate()
        .filter(|(_, entity)| entity.flag.is_none())
        .map(|(index, entity)| (index, entity.text.as_str(), Form::Name))
        .collect();
    let subjects = (0..graph.entities.len()).filter(|&entity| graph.is_subject(entity));
    names.splice(
        0..0,
        subjects.filter_map(|entity| Some((entity, surname(&graph.entities[entity].text)?, Form::Short))),
    );
    for (entity, name, form) in names {
        let as_opening = occurrences(text, &capitalized(name))
            .into_iter()
            .filter(|span| span.start == 0 || text[..span.start].ends_with(". "));
        let spans = occurrences(text, name).into_iter().chain(as_opening).filter(is_free_standing);
        exact.extend(spans.map(|span| (entity, Match { span, form, score: 1.0 })));
    }
    exact.order_by_key(|(_, found)| std::cmp::Reverse(found.span.len()));
    let mut chosen: Vec<(usize, Match)> = Vec::new();
    for (entity, found) in exact {
        if chosen.iter().all(|(_, taken)| !overlap(&taken.span, &found.span)) {
            chosen.push((entity, found));
        }
    }
    let spans: Vec<Span> = chosen.iter().map(|(_, found)| found.span.clone()).collect();
    // A surname is a fact's value where that fact's words stand by it.
    for (entity, found) in
        chosen.iter_mut().filter(|(_, found)| found.form == Form::Short && found.score == 1.0)
    {
        let is_meant = |&fact: &usize| {
            graph.entities[graph.edges[fact].object].text == text[found.span.clone()]
                && cues.support(graph, fact, words, &found.span, &spans) > 0.0
        };
        if let Some(fact) = (0..graph.edges.len()).find(is_meant) {
            (*entity, found.form) = (graph.edges[fact].object, Form::Name);
        }
    }
    cues.explain(graph, words, &spans).then_some(chosen)
}

/// Gives each entity its best free place, and then its further mentions.
fn likeliest(graph: &Graph, text: &str, mut all: Vec<(usize, Match)>) -> Vec<(usize, Match)> {
    // Length counts a little, so that a long name with a slip wins over an exact name inside it.
    let rank =
        |found: &Match| found.score + 0.012 * found.span.len().min(30) as f32 * f32::from(found.score > 0.6);
    all.order_by(|(_, a), (_, b)| rank(b).total_cmp(&rank(a)).then(a.span.start.cmp(&b.span.start)));

    let mut chosen: Vec<(usize, Match)> = Vec::new();
    let is_free =
        |span: &Span, chosen: &[(usize, Match)]| chosen.iter().all(|(_, taken)| !overlap(&taken.span, span));
    let is_found =
        |entity: usize, chosen: &[(usize, Match)]| chosen.iter().any(|(found, _)| *found == entity);
    // Once Marie Curie is the subject, "Curie" is not Pierre.
    let is_part_of_subject = |entity: usize, found: &Match, chosen: &[(usize, Match)]| {
        let is_subjects = |(other, theirs): &(usize, Match)| {
            *other != entity
                && theirs.span == found.span
                && graph.is_subject(*other)
                && is_found(*other, chosen)
        };
        text[found.span.clone()].starts_with(char::is_uppercase)
            && (found.form == Form::Short && found.score < 0.6 && is_free(&found.span, chosen)
                || surname(&graph.entities[entity].text) == Some(&text[found.span.clone()]))
            && all.iter().any(is_subjects)
    };
    for (entity, found) in &all {
        let is_wanted = !is_found(*entity, &chosen) || found.form == Form::Name && found.score >= 0.99;
        if is_wanted
            && found.score >= 0.6
            && is_free(&found.span, &chosen)
            && !is_part_of_subject(*entity, found, &chosen)
        {
            chosen.push((*entity, found.clone()));
        }
    }
    for (entity, found) in &all {
        if is_found(*entity, &chosen) || is_part_of_subject(*entity, found, &chosen) {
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
        let may_be_its = is_found(*entity, &chosen) || !is_part_of_subject(*entity, found, &chosen);
        if (found.score >= MIN_REPEAT_SCORE || is_short_name) && is_free(&found.span, &chosen) && may_be_its {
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
