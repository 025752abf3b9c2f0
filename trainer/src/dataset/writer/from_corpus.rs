//! The examples that a corpus gives, and what a writer takes over from it whole: its sentences and its plans.

use std::collections::HashMap;

use anyhow::Result;
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::{
    facts::Graph,
    generate::Generator,
    papers::plan_of,
    plan::{Plan, random_plan},
    writer::{
        Answers, Lexicalization, Phrasebook, Sentence, TaughtSentences, WriterCodec, WriterPlanners, render,
    },
};

use super::{
    composed, examples,
    references::{self, Reference},
};
use crate::{
    corpus::Entry,
    dataset::{lstm, report},
    nn::Example,
    recipe::Data,
};

/// An entry as the writer will word it, with its usable sentences.
pub struct Worded {
    lexicon: Lexicalization,
    answers: Answers,
    references: Vec<Reference>,
}

/// `start` is the writer that the run starts from, whose own choice of wordings the examples keep.
pub fn word(
    entries: &[Entry],
    phrasebook: &Phrasebook,
    start: Option<&Generator>,
    data: &Data,
    split: Option<&str>,
) -> Vec<Worded> {
    let read = |entry: &Entry| {
        let answers =
            start.and_then(|writer| writer.lexicalize(&entry.facts)).map(|found| found.1).unwrap_or_default();
        let lexicon = Lexicalization::new(phrasebook, &entry.facts, &answers);
        let outcomes: Vec<_> =
            entry.references.iter().flat_map(|text| references::of_text(&lexicon, text)).collect();
        let faults: Vec<&str> =
            outcomes.iter().filter_map(|outcome| outcome.as_ref().err().copied()).collect();
        (Worded { lexicon, answers, references: outcomes.into_iter().flatten().collect() }, faults)
    };
    let (mut worded, faults): (Vec<Worded>, Vec<Vec<&str>>) = entries.par_iter().map(read).unzip();
    let mut faults = faults.concat();
    let mut counts: HashMap<String, usize> = HashMap::new();
    worded
        .iter()
        .flat_map(|worded| &worded.references)
        .flat_map(Reference::words)
        .for_each(|word| *counts.entry(word.to_owned()).or_default() += 1);
    let mut records_left = data.max_record_sentences.unwrap_or(usize::MAX);
    for Worded { lexicon, references, .. } in &mut worded {
        let before = references.len();
        references.retain(|reference| {
            split == Some("dev") || reference.words().all(|word| counts[word] >= data.min_word_count)
        });
        faults.extend(std::iter::repeat_n("it has a rare word", before - references.len()));
        if lexicon.graph.is_record {
            references.truncate(records_left);
            records_left -= references.len();
        }
    }
    if let Some(split) = split {
        report(split, worded.iter().map(|worded| worded.references.len()).sum(), "sentences", faults);
    }
    worded
}

pub fn own_words(worded: &[Worded]) -> impl Iterator<Item = &str> {
    worded.iter().flat_map(|worded| &worded.references).flat_map(Reference::words)
}

/// A taught sentence is an example as it stands. Any other is one only where the grammar can build it.
pub fn examples(worded: &[Worded], codec: &WriterCodec, data: &Data, rng: &mut impl Rng) -> Vec<Example> {
    let of_entry = |Worded { lexicon, references, .. }: &Worded| {
        let example = |reference: &Reference| {
            let sentence = Sentence::new(lexicon, &reference.script);
            let parts = if data.teach {
                reference.parts.clone()
            } else {
                sentence.lattice(&TaughtSentences::default()).parse(&render(&reference.parts))?
            };
            examples::of_sentence(codec, &sentence, &parts)
        };
        references.iter().filter_map(example).collect::<Vec<Example>>()
    };
    let mut all: Vec<Example> = worded.par_iter().flat_map_iter(of_entry).collect();
    // Other plans and its own answers are kept in practice, so that a few texts do not make it forget them.
    for Worded { lexicon, answers, .. } in
        worded.iter().cycle().take((all.len() as f32 * data.recombine) as usize)
    {
        all.extend(composed::sentence_of(codec, lexicon, &random_plan(&lexicon.graph, rng), rng));
        let kept = answers.iter().nth(rng.random_range(0..answers.len().max(1)));
        all.extend(kept.map(|(question, &choice)| examples::of_answer(codec, question, choice)));
    }
    all
}

pub fn teach_sentences(worded: &[Worded], taught: &mut TaughtSentences) {
    for Worded { lexicon, references, .. } in worded {
        references.iter().for_each(|reference| taught.add(lexicon, &reference.script, &reference.parts));
    }
}

pub fn teach_plans(entries: &[Entry], earlier: WriterPlanners, seed: u64) -> Result<WriterPlanners> {
    let whole_plans = |entry: &Entry| {
        let plans = entry.references.iter().filter_map(|text| plan_of(&entry.facts, text));
        plans
            .filter(|plan| plan.steps().count() == entry.facts.count())
            .map(|plan| (Graph::new(&entry.facts), plan))
            .collect::<Vec<(Graph, Plan)>>()
    };
    let mut plans: Vec<(Graph, Plan)> = entries.par_iter().flat_map_iter(whole_plans).collect();
    plans.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    Ok(WriterPlanners {
        learned: earlier.learned.learn(&plans),
        top_frequent: lstm::planner(entries)?.or(earlier.top_frequent),
    })
}
