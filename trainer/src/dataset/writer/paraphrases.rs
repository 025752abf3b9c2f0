//! Finds people's own words for a value: those that keep turning up just where the value itself does not.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use shared::{
    align::Cues,
    english::{is_function_word, is_negation, overlap, tokenize},
    facts::Graph,
    papers::align_with_cues,
    table::said_graph,
    writer::{Lexicalization, Phrasebook},
};

use crate::corpus::Entry;

/// A phrase must stand for the value in so many texts.
const MIN_TEXTS: usize = 2;
/// Of all the texts that have the phrase, this share must have the value among their facts.
const MIN_PRECISION: f32 = 0.85;
/// And this share must say the value in no other way.
const MIN_ALONE: f32 = 0.5;

/// A field and one of its values.
type Value = (String, String);

/// Phrases in lower case, by the value that they say.
#[derive(Default)]
pub struct Paraphrases(BTreeMap<Value, Vec<String>>);

fn value_of(graph: &Graph, fact: usize) -> Value {
    let edge = &graph.edges[fact];
    (edge.predicate.clone(), graph.entities[edge.object].text.clone())
}

/// A text's values, each with whether it was found, and its words and pairs of words outside every mention.
fn observe(entry: &Entry, phrasebook: &Phrasebook, text: &str) -> (BTreeMap<Value, bool>, BTreeSet<String>) {
    let graph = said_graph(&entry.facts);
    let mentions =
        align_with_cues(&graph, &Lexicalization::cues(phrasebook, &entry.facts, &entry.style), text).mentions;
    let is_found = |fact: usize| mentions.iter().any(|mention| mention.entity == graph.edges[fact].object);
    let values = (0..graph.edges.len())
        .filter(|&fact| !graph.names_subject(fact))
        .map(|fact| (value_of(&graph, fact), is_found(fact)));
    let tokens = tokenize(text);
    let is_free = |token: &shared::english::Token| {
        let word = token.text.to_lowercase();
        token.is_word()
            && !is_function_word(&word)
            && !is_negation(&word)
            && mentions.iter().all(|mention| !overlap(&mention.span, &token.span))
    };
    let runs =
        [1, 2].into_iter().flat_map(|length| tokens.windows(length)).filter(|run| run.iter().all(is_free));
    (
        values.collect(),
        runs.map(|run| text[run[0].span.start..run[run.len() - 1].span.end].to_lowercase().replace('-', " "))
            .collect(),
    )
}

impl Paraphrases {
    /// Only records are searched, since a table's values recur and a graph's seldom do.
    pub fn learn(entries: &[Entry], phrasebook: &Phrasebook) -> Self {
        let records = entries.par_iter().filter(|entry| entry.record().is_some());
        let texts: Vec<_> = records
            .flat_map_iter(|entry| entry.references.iter().map(|text| observe(entry, phrasebook, text)))
            .collect();
        let mut texts_with: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
        let mut alone: BTreeMap<(&Value, &String), usize> = BTreeMap::new();
        for (number, (values, phrases)) in texts.iter().enumerate() {
            for phrase in phrases {
                texts_with.entry(phrase).or_default().push(number);
                values
                    .iter()
                    .filter(|(_, is_found)| !**is_found)
                    .for_each(|(value, _)| *alone.entry((value, phrase)).or_default() += 1);
            }
        }
        let mut learned = Self::default();
        for ((value, phrase), count) in alone {
            let all = &texts_with[phrase];
            let with_value = all.iter().filter(|&&number| texts[number].0.contains_key(value)).count();
            let share = |count: usize| count as f32 / all.len() as f32;
            if count >= MIN_TEXTS && share(with_value) >= MIN_PRECISION && share(count) >= MIN_ALONE {
                learned.0.entry(value.clone()).or_default().push(phrase.clone());
            }
        }
        learned
    }

    pub fn cues(&self, entry: &Entry, phrasebook: &Phrasebook) -> Cues {
        let graph = said_graph(&entry.facts);
        let of_fact = |fact: usize| {
            let (phrases, entity) = (self.0.get(&value_of(&graph, fact)), graph.edges[fact].object);
            phrases.into_iter().flatten().map(move |phrase| (entity, phrase.clone()))
        };
        Cues {
            paraphrases: (0..graph.edges.len()).flat_map(of_fact).collect(),
            ..Lexicalization::cues(phrasebook, &entry.facts, &entry.style)
        }
    }
}
