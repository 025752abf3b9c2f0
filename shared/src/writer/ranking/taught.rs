//! Whole sentences from the texts that a writer was fine-tuned on. Each may stand only where a
//! sentence has the very fields, order and pronoun that it was written for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    plan::Script,
    value::{Value, is_currency},
    writer::{
        lexicalization::Lexicalization,
        part::Part,
        referent::Case,
        wording::{WordingSource, with_unit},
    },
};

/// The most sentences kept for one plan of a sentence, which bounds the size of its lattice.
const MAX_ALIKE: usize = 24;

/// Words that say a value in their own way, and so are true of that value alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Paraphrase {
    /// Its number in the sentence.
    entity: usize,
    field: String,
    value: String,
    words: String,
}

/// Words between spaces, with `<n>` for the sentence's nth entity.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Taught {
    Copying(String),
    Paraphrasing(String, Vec<Paraphrase>),
}

impl Taught {
    fn parts(&self) -> (&str, &[Paraphrase]) {
        match self {
            Self::Copying(words) => (words, &[]),
            Self::Paraphrasing(words, paraphrases) => (words, paraphrases),
        }
    }
}

/// By what they were written for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TaughtSentences(BTreeMap<String, Vec<Taught>>);

fn wording_key(predicate: &str) -> String {
    format!("wordings: {predicate}")
}

fn value_of(lexicon: &Lexicalization, entity: usize) -> String {
    let Value { text, flag, .. } = &lexicon.graph.entities[entity].value;
    flag.map_or_else(|| text.clone(), |holds| holds.to_string())
}

/// A value that was taught as "Ketch" or "1200" may be said as "ketch" or "1,200".
fn is_same_value(taught: &str, lexicon: &Lexicalization, entity: usize) -> bool {
    let plain = |value: &str| value.to_lowercase().replace(',', "");
    plain(taught) == plain(&value_of(lexicon, entity))
}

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

    /// Has a field's wording lead with these verb phrases, under any plan.
    pub fn add_wordings(&mut self, predicate: &str, says: Vec<String>) {
        self.0.insert(wording_key(predicate), says.into_iter().map(Taught::Copying).collect());
    }

    pub fn reword(&self, lexicon: &mut Lexicalization) {
        for (worded, edge) in lexicon.facts.iter_mut().zip(&lexicon.graph.edges).filter(|_| !self.is_empty())
        {
            let value = &lexicon.graph.entities[edge.object].value;
            let is_open = worded.wording.verbatim.is_none() && value.flag.is_none();
            if let Some(taught) = self.0.get(&wording_key(&edge.predicate)).filter(|_| is_open) {
                let says: Vec<String> = taught
                    .iter()
                    .map(|say| with_unit(say.parts().0, '_', &Value { unit: None, ..value.clone() }))
                    .collect();
                worded.wording.say.retain(|own| !says.contains(own));
                worded.wording.say.splice(0..0, says);
                worded.source = WordingSource::Taught;
            }
        }
    }

    /// The words that any of the sentences has for the values of these facts.
    pub(super) fn paraphrases(&self, lexicon: &Lexicalization) -> Vec<(usize, String)> {
        let mut found: Vec<(usize, String)> = Vec::new();
        for Paraphrase { field, value, words, .. } in
            self.0.values().flatten().flat_map(|taught| taught.parts().1)
        {
            for edge in lexicon
                .graph
                .edges
                .iter()
                .filter(|edge| edge.predicate == *field && is_same_value(value, lexicon, edge.object))
            {
                let paraphrase = (edge.object, words.clone());
                found.extend((!found.contains(&paraphrase)).then_some(paraphrase));
            }
        }
        found
    }

    /// `paraphrases` are the words among the parts that stand for an entity.
    pub fn add(
        &mut self,
        lexicon: &Lexicalization,
        script: &Script,
        parts: &[Part],
        paraphrases: &[(usize, String)],
    ) {
        let entities = script.entities();
        let word = |part: &Part| {
            entities
                .iter()
                .position(|&entity| Some(entity) == part.entity)
                .map_or_else(|| part.text.clone(), |number| format!("<{number}>"))
        };
        let words = parts.iter().map(word).collect::<Vec<String>>().join(" ");
        let paraphrase = |(entity, words): &(usize, String)| {
            Some(Paraphrase {
                entity: entities.iter().position(|known| known == entity)?,
                field: lexicon.graph.edges.iter().find(|edge| edge.object == *entity)?.predicate.clone(),
                value: value_of(lexicon, *entity),
                words: words.clone(),
            })
        };
        let paraphrases: Vec<Paraphrase> = paraphrases.iter().filter_map(paraphrase).collect();
        let sentence = if paraphrases.is_empty() {
            Taught::Copying(words)
        } else {
            Taught::Paraphrasing(words, paraphrases)
        };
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
        // A style has the last word.
        let is_styled = script.steps.iter().any(|step| lexicon.facts[step.fact].wording.verbatim.is_some());
        let sentences = (!self.is_empty() && !is_styled).then(|| self.0.get(&key(lexicon, script))).flatten();
        let entities = script.entities();
        let is_true = |paraphrase: &Paraphrase| {
            entities
                .get(paraphrase.entity)
                .is_some_and(|&entity| is_same_value(&paraphrase.value, lexicon, entity))
        };
        let true_ones = sentences
            .into_iter()
            .flatten()
            .map(Taught::parts)
            .filter(|(_, paraphrases)| paraphrases.iter().all(is_true));
        let attached = |mut parts: Vec<Part>| {
            (1..parts.len())
                .for_each(|index| parts[index].is_attached |= is_currency(&parts[index - 1].text));
            parts
        };
        true_ones.filter_map(|(words, _)| words.split(' ').map(part).collect()).map(attached).collect()
    }
}
