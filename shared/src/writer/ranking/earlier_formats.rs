//! The inputs of writers in earlier bundle formats, which choose among the same lattices as any other.

use crate::{
    plan::Script,
    runtime::tokenizer::Subwords,
    writer::{
        codec::{SourceToken, WriterCodec},
        constructions::Aggregation,
        lattice::Cost,
        lexicalization::Lexicalization,
    },
};

/// They never saw many of the grammar's joins, so they choose only among the cheapest.
pub const NAMES_SLACK: Cost = 1;
pub const WORDINGS_SLACK: Cost = 2;

/// Formats 2 and 3 read each fact's wordings, and three tokens of each value.
///
/// ```text
/// <0> Ada Quill : was born in <1> Łódź | birthplace ; is a <2> potter | occupation ;
/// ```
pub fn wordings(codec: &WriterCodec, aggregation: &Aggregation, entities: &[usize]) -> Vec<SourceToken> {
    codec.source(&aggregation.wordings(), entities, |value| {
        codec.subwords.encode(&value.text).into_iter().take(3).collect()
    })
}

/// Format 1 has no phrasebook. It reads its facts' names, and eight tokens of each value.
///
/// ```text
/// it <0> Ada Quill | birth place | <1> Łódź ; <2> potter = occupation of <0> ;
/// ```
pub fn names(codec: &WriterCodec, lexicon: &Lexicalization, script: &Script) -> Vec<SourceToken> {
    let (graph, entities) = (&lexicon.graph, script.entities());
    let text = |text: &str| codec.subwords.encode(text);
    let mut met: Vec<usize> = Vec::new();
    let mut mention = |entity: Option<usize>| {
        let Some((number, &entity)) = entities.iter().enumerate().find(|known| Some(*known.1) == entity)
        else {
            return text("it");
        };
        let (is_first, named) = (!met.contains(&entity), &graph.entities[entity]);
        met.push(entity);
        let is_known = is_first && script.known.contains(&entity);
        let mark = if !is_known {
            ""
        } else if script.topic == Some(entity) && !named.is_person {
            "it"
        } else {
            "again"
        };
        let value = named
            .flag
            .map_or(if is_first { &named.text } else { "" }, |holds| if holds { "yes" } else { "no" });
        [text(mark), vec![codec.placeholder(number)], text(value).into_iter().take(8).collect()].concat()
    };
    let mut source = Vec::new();
    for step in script.steps.iter().filter(|step| !graph.names_subject(step.fact) || script.steps.len() == 1)
    {
        let edge = &graph.edges[step.fact];
        let ids = if step.value_first {
            [mention(Some(edge.object)), text(&format!("= {} of", edge.predicate)), mention(edge.subject)]
        } else {
            [mention(edge.subject), text(&format!("| {} |", edge.predicate)), mention(Some(edge.object))]
        };
        source.extend(ids.concat().into_iter().map(|id| (id, Some(step.fact))));
        source.extend(codec.subwords.id(";").map(|id| (id, None)));
    }
    source.push((Subwords::END, None));
    source
}
