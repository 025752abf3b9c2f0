//! Tells a user what training will make of their rows.

use std::collections::BTreeMap;

use shared::{
    english::{sentences, tokenize},
    facts::{Facts, Graph, Record},
    papers::plan_of,
    writer::Lexicalization,
};

use super::references::{self, ADDS_A_CLAIM, is_claim};
use crate::corpus::Entry;

/// A column is unspoken if fewer than this share of its rows' texts say it.
const MIN_SPOKEN_SHARE: f64 = 0.1;

pub struct Audit {
    /// How many can be trained on.
    pub sentences: usize,
    pub problems: Vec<String>,
}

fn unsaid_facts(facts: &Facts, text: &str) -> Vec<usize> {
    let plan = plan_of(facts, text);
    (0..facts.count()).filter(|&fact| plan.as_ref().is_none_or(|plan| plan.place(fact).is_none())).collect()
}

/// Takes columns such as a stock number out of the records, since they would cost every row its text. Gives their names.
pub fn drop_unspoken_columns(entries: &mut [Entry]) -> Vec<String> {
    let mut counts: BTreeMap<String, (f64, f64)> = BTreeMap::new();
    for entry in entries.iter().filter(|entry| entry.record().is_some()) {
        let graph = Graph::new(&entry.facts);
        for text in &entry.references {
            let unsaid = unsaid_facts(&entry.facts, text);
            for (fact, name) in entry.facts.relations().into_iter().enumerate() {
                let (said, all) = counts.entry(name.to_owned()).or_default();
                (*said, *all) =
                    (*said + f64::from(!unsaid.contains(&fact) || graph.names_subject(fact)), *all + 1.0);
            }
        }
    }
    counts.retain(|_, (said, all)| *said < MIN_SPOKEN_SHARE * *all);
    for entry in entries {
        let slots = entry
            .record()
            .into_iter()
            .flat_map(Record::slots)
            .filter(|slot| !counts.contains_key(&slot.name));
        if let Ok(record) = Record::new(slots.cloned().collect()) {
            entry.facts = Facts::Record(record);
        }
    }
    counts.into_keys().collect()
}

/// The words of a text that no fact gives, and that the writer may not add.
fn added_words(facts: &Facts, text: &str) -> Vec<String> {
    let (given, starts) = (facts.to_string().to_lowercase(), sentences(text, &[]));
    let is_added = |token: &shared::english::Token| {
        let opens_sentence = starts.iter().any(|sentence| sentence.start == token.span.start);
        let word = if opens_sentence { token.text.to_lowercase() } else { token.text.to_owned() };
        token.is_word() && is_claim(&word) && !given.contains(&word.to_lowercase())
    };
    tokenize(text).into_iter().filter(is_added).map(|token| format!("\"{}\"", token.text)).collect()
}

pub fn of(entry: &Entry, lexicon: &Lexicalization) -> Audit {
    let mut audit = Audit { sentences: 0, problems: Vec::new() };
    for text in &entry.references {
        let outcomes = references::of_text(lexicon, text);
        let count = outcomes.len();
        for (outcome, number) in outcomes.into_iter().zip(1..) {
            let Err(cause) = outcome else {
                audit.sentences += 1;
                continue;
            };
            let details: Vec<String> = match cause {
                references::LACKS_A_FACT => unsaid_facts(&entry.facts, text)
                    .into_iter()
                    .map(|fact| entry.facts.describe(fact))
                    .collect(),
                ADDS_A_CLAIM => added_words(&entry.facts, text),
                _ => Vec::new(),
            };
            let place = if count > 1 { format!("sentence {number}: ") } else { String::new() };
            let details =
                if details.is_empty() { String::new() } else { format!(": {}", details.join(", ")) };
            audit.problems.push(format!("{place}{cause}{details}"));
        }
    }
    audit
}
