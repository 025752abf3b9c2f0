//! Tells a user what training will make of their rows.

use std::collections::BTreeMap;

use rayon::prelude::*;
use shared::{
    align::Cues,
    english::{sentences, tokenize},
    facts::Facts,
    generate::Request,
    papers::align_with_cues,
    table::said_graph,
    writer::{Answers, Lexicalization, Phrasebook},
};

use super::{
    paraphrases::Paraphrases,
    references::{self, ADDS_A_CLAIM, Reference, is_claim},
};
use crate::corpus::Entry;

/// A column is unspoken if fewer than this share of its rows' texts say it.
const MIN_SPOKEN_SHARE: f64 = 0.1;

/// What becomes of one row's text.
pub struct Audit {
    /// The entry's number, and the text's line.
    pub entry: usize,
    pub line: usize,
    /// The sentences that can be trained on.
    pub(super) sentences: Vec<Reference>,
    pub problems: Vec<String>,
}

impl Audit {
    pub fn sentence_count(&self) -> usize {
        self.sentences.len()
    }
}

fn unsaid_facts(facts: &Facts, cues: &Cues, text: &str) -> Vec<usize> {
    let graph = said_graph(facts);
    let plan = align_with_cues(&graph, cues, text).plan(&graph);
    (0..facts.count()).filter(|&fact| plan.as_ref().is_none_or(|plan| plan.place(fact).is_none())).collect()
}

/// Takes columns such as a stock number out of the records, since they would cost every row its text. Gives their names.
pub fn drop_unspoken_columns(entries: &mut [Entry], phrasebook: &Phrasebook) -> Vec<String> {
    let (paraphrases, mut counts) =
        (Paraphrases::learn(entries, phrasebook), BTreeMap::<String, (f64, f64)>::new());
    for entry in entries.iter().filter(|entry| entry.record().is_some()) {
        let (graph, cues) = (said_graph(&entry.facts), paraphrases.cues(entry, phrasebook));
        for text in &entry.references {
            let unsaid = unsaid_facts(&entry.facts, &cues, text);
            for (fact, name) in entry.facts.relations().into_iter().enumerate() {
                let (said, all) = counts.entry(name.to_owned()).or_default();
                (*said, *all) =
                    (*said + f64::from(!unsaid.contains(&fact) || graph.names_subject(fact)), *all + 1.0);
            }
        }
    }
    counts.retain(|_, (said, all)| *said < MIN_SPOKEN_SHARE * *all);
    for entry in entries.iter_mut().filter(|entry| entry.record().is_some() && !counts.is_empty()) {
        let mut style = entry.style.clone();
        counts.keys().for_each(|name| style.column_mut(name).skip = Some(true));
        if let Ok(narrower) = (Request { style: Some(style.into()), ..entry.request() }).styled() {
            (entry.facts, entry.style) = (narrower.facts, narrower.style);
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

fn of_text(
    entry: &Entry,
    lexicon: &Lexicalization,
    cues: &Cues,
    text: &str,
) -> (Vec<Reference>, Vec<String>) {
    let (outcomes, mut sentences, mut problems) =
        (references::of_text(lexicon, cues, text), Vec::new(), Vec::new());
    let count = outcomes.len();
    for (outcome, number) in outcomes.into_iter().zip(1..) {
        let Err(cause) = outcome.map(|sentence| sentences.push(sentence)) else { continue };
        let details: Vec<String> = match cause {
            references::LACKS_A_FACT => unsaid_facts(&entry.facts, cues, text)
                .into_iter()
                .map(|fact| entry.facts.describe(fact))
                .collect(),
            ADDS_A_CLAIM => added_words(&entry.facts, text),
            _ => Vec::new(),
        };
        let place = if count > 1 { format!("sentence {number}: ") } else { String::new() };
        let details = if details.is_empty() { String::new() } else { format!(": {}", details.join(", ")) };
        problems.push(format!("{place}{cause}{details}"));
    }
    (sentences, problems)
}

/// One for each text of the entries.
pub fn of(entries: &[Entry], phrasebook: &Phrasebook) -> Vec<Audit> {
    let paraphrases = Paraphrases::learn(entries, phrasebook);
    let of_entry = |(number, entry): (usize, &Entry)| {
        let lexicon = Lexicalization::styled(phrasebook, &entry.facts, &entry.style, &Answers::new());
        let cues = paraphrases.cues(entry, phrasebook);
        let audit = |(text, &line): (&String, &usize)| {
            let (sentences, problems) = of_text(entry, &lexicon, &cues, text);
            Audit { entry: number, line, sentences, problems }
        };
        entry.references.iter().zip(&entry.reference_lines).map(audit).collect::<Vec<Audit>>()
    };
    entries.par_iter().enumerate().flat_map_iter(of_entry).collect()
}
