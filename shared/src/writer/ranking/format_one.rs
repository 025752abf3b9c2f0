//! The input of a writer in bundle format 1, which has no phrasebook and reads its facts' names.
//! It chooses among the same lattices as any other, built from the fields' own words.
//!
//! ```text
//! it <0> Ada Quill | birth place | <1> Łódź ; <2> potter = occupation of <0> ;
//! ```

use crate::{
    plan::Script,
    runtime::tokenizer::Subwords,
    writer::{
        codec::{SourceToken, WriterCodec},
        lattice::Cost,
        lexicalization::Lexicalization,
    },
};

/// It never saw most of the grammar's joins, so it chooses only among the cheapest.
pub const SLACK: Cost = 1;
const VALUE_TOKENS: usize = 8;

pub fn source(codec: &WriterCodec, lexicon: &Lexicalization, script: &Script) -> Vec<SourceToken> {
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
        [text(mark), vec![codec.placeholder(number)], text(value).into_iter().take(VALUE_TOKENS).collect()]
            .concat()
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
