//! Whole sentences from the texts that a writer was fine-tuned on. Each may stand only where a
//! sentence has the very fields, order and pronoun that it was written for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{lexicalization::Lexicalization, part::Part, referent::Case};
use crate::plan::Script;

/// The most sentences kept for one plan of a sentence, which bounds the size of its lattice.
const MAX_ALIKE: usize = 24;

/// Words between spaces, with `<n>` for the sentence's nth entity, by what they were written for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TaughtSentences(BTreeMap<String, Vec<String>>);

fn key(lexicon: &Lexicalization, script: &Script) -> String {
    let (graph, entities) = (&lexicon.graph, script.entities());
    let number = |entity: Option<usize>| {
        entities
            .iter()
            .position(|&known| Some(known) == entity)
            .map_or("it".to_owned(), |number| format!("<{number}>"))
    };
    let steps = script.steps.iter().map(|step| {
        let edge = &graph.edges[step.fact];
        let value =
            graph.flag(step.fact).map_or_else(|| number(Some(edge.object)), |holds| holds.to_string());
        format!(
            "{} {} {value}{}",
            number(edge.subject),
            edge.predicate,
            if step.value_first { " first" } else { "" }
        )
    });
    let referent = &lexicon.referents[lexicon.subject_of(script.steps[0].fact)];
    let pronoun = referent
        .pronoun
        .filter(|_| script.topic.is_some())
        .map_or("name", |pronoun| pronoun.form(Case::Subject));
    format!("{pronoun}: {}", steps.collect::<Vec<String>>().join("; "))
}

impl TaughtSentences {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, lexicon: &Lexicalization, script: &Script, parts: &[Part]) {
        let entities = script.entities();
        let word = |part: &Part| {
            entities
                .iter()
                .position(|&entity| Some(entity) == part.entity)
                .map_or_else(|| part.text.clone(), |number| format!("<{number}>"))
        };
        let sentence = parts.iter().map(word).collect::<Vec<String>>().join(" ");
        let alike = self.0.entry(key(lexicon, script)).or_default();
        if alike.len() < MAX_ALIKE && !alike.contains(&sentence) {
            alike.push(sentence);
        }
    }

    /// Those for this script. `mention` gives the part for an entity's number.
    pub(super) fn of(
        &self,
        lexicon: &Lexicalization,
        script: &Script,
        mention: impl Fn(usize) -> Option<Part>,
    ) -> Vec<Vec<Part>> {
        let part =
            |word: &str| match word.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')?.parse().ok()) {
                Some(number) => mention(number),
                None => Some(Part::word(word)),
            };
        let sentences = (!self.is_empty()).then(|| self.0.get(&key(lexicon, script))).flatten();
        sentences
            .into_iter()
            .flatten()
            .filter_map(|sentence| sentence.split(' ').map(part).collect())
            .collect()
    }
}
