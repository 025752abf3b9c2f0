//! Examples for Mehta et al.'s models, from the E2E corpus (their section 2.1).

mod recombine;
mod restaurant_text;

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::{
    facts::Record,
    notation::identifiers::Identifiers,
    papers::mehta::{KnownSlot, RecordCodec, Schema, Seq2seqPlanner, TopFrequent, restaurant_schema},
    plan::Plan,
    runtime::tokenizer::{END, START, Vocabulary},
};

use self::{
    recombine::recombine,
    restaurant_text::{PlannedText, Spelling},
};
use super::{Dataset, report};
use crate::{
    corpus::{self, Entry},
    nn::Example,
    pretrained::start::Start,
    recipe::Data,
};

type Outcome = Result<PlannedText, &'static str>;

pub fn prepare(data: &Data, start: Option<&Start>, identifiers: Identifiers, seed: u64) -> Result<Dataset> {
    let schema = restaurant_schema();
    let (train, dev) = (read(&data.train, &schema)?, read(&data.dev, &schema)?);
    let spelling = Spelling::learn(train.iter().flat_map(|(_, texts)| texts));
    let (train, dev) = (plan_texts(&train, &schema, &spelling), plan_texts(&dev, &schema, &spelling));

    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    train
        .iter()
        .flatten()
        .flat_map(PlannedText::tokens)
        .for_each(|token| *counts.entry(token).or_default() += 1);
    let words =
        counts.into_iter().filter(|&(_, count)| count >= data.min_word_count).map(|(word, _)| word.clone());
    let inherited: Option<RecordCodec> = start.map(Start::tokenizer).transpose()?.flatten();
    let codec = RecordCodec {
        identifiers,
        schema,
        target: inherited.map_or_else(|| Vocabulary::new(words), |codec| codec.target),
    };
    let (mut train, dev) =
        (keep_usable("train", train, &codec.target), keep_usable("dev", dev, &codec.target));

    let added = (train.len() as f32 * data.recombine) as usize;
    train.extend(recombine(&train, &codec.schema, added, &mut ChaCha8Rng::seed_from_u64(seed)));

    let encode = |texts: &[PlannedText]| {
        texts.iter().map(|text| example(text, &codec)).collect::<Result<Vec<Example>>>()
    };
    Ok(Dataset { train: encode(&train)?, dev: encode(&dev)?, tokenizer: serde_json::to_vec(&codec)? })
}

/// Examples for the seq2seq planner: the slots that a text says, and the plan that it follows.
pub fn prepare_plans(data: &Data) -> Result<Dataset> {
    let schema = restaurant_schema();
    let codec =
        RecordCodec { identifiers: Identifiers::None, target: Seq2seqPlanner::vocabulary(&schema), schema };
    let examples = |paths: &[PathBuf]| {
        let example = |(slots, plan): &(Vec<KnownSlot>, Plan)| {
            let tokens = Seq2seqPlanner::tokens(&codec.schema, slots, plan).into_iter();
            let target =
                [START].into_iter().chain(tokens.filter_map(|token| codec.target.id(token))).chain([END]);
            Example {
                source: codec.encode(slots, plan),
                target: target.collect(),
                countdown: Vec::new(),
                soft_labels: Vec::new(),
            }
        };
        anyhow::Ok(plans(&read(paths, &codec.schema)?, &codec.schema)?.iter().map(example).collect())
    };
    Ok(Dataset {
        train: examples(&data.train)?,
        dev: examples(&data.dev)?,
        tokenizer: serde_json::to_vec(&codec)?,
    })
}

fn plans(corpus: &Corpus, schema: &Schema) -> Result<Vec<(Vec<KnownSlot>, Plan)>> {
    let spelling = Spelling::learn(corpus.iter().flat_map(|(_, texts)| texts));
    plan_texts(corpus, schema, &spelling).iter().flatten().map(|text| resolve(text, schema)).collect()
}

/// The planner counts the plans that people wrote, and none that were recombined.
pub fn planner(entries: &[Entry]) -> Result<Option<TopFrequent>> {
    let schema = restaurant_schema();
    let known = |entry: &Entry| {
        Some((
            entry.record().filter(|record| schema.resolve(record).is_ok())?.clone(),
            entry.references.clone(),
        ))
    };
    let plans = plans(&entries.iter().filter_map(known).collect(), &schema)?;
    Ok((!plans.is_empty()).then(|| TopFrequent::learn(plans.iter().map(|(slots, plan)| (&slots[..], plan)))))
}

/// Each record with its references.
type Corpus = Vec<(Record, Vec<String>)>;

fn read(paths: &[PathBuf], schema: &Schema) -> Result<Corpus> {
    let check = |entry: Entry| {
        let record = entry.record().context("an LSTM trains on restaurant records, not on triples")?.clone();
        schema.resolve(&record).with_context(|| format!("cannot train on {record}"))?;
        Ok((record, entry.references))
    };
    corpus::read_with_references(paths, &Default::default())?.into_iter().map(check).collect()
}

fn plan_texts(corpus: &Corpus, schema: &Schema, spelling: &Spelling) -> Vec<Outcome> {
    corpus
        .par_iter()
        .flat_map_iter(|(record, texts)| {
            texts.iter().map(|text| PlannedText::new(record, text, schema, spelling))
        })
        .collect()
}

fn keep_usable(split: &str, outcomes: Vec<Outcome>, vocabulary: &Vocabulary) -> Vec<PlannedText> {
    let (mut kept, mut reasons) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(text) if text.tokens().all(|token| vocabulary.id(token).is_some()) => kept.push(text),
            Ok(_) => reasons.push("it has a rare word"),
            Err(reason) => reasons.push(reason),
        }
    }
    report(split, kept.len(), "texts", reasons);
    kept
}

fn resolve(text: &PlannedText, schema: &Schema) -> Result<(Vec<KnownSlot>, Plan)> {
    let said = text.sentences.iter().flat_map(|sentence| &sentence.facts);
    let record = Record::new(said.chain(&text.unsaid).cloned().collect())?;
    let mut facts = 0..record.slots().len();
    let sentences: Vec<Vec<usize>> =
        text.sentences.iter().map(|sentence| facts.by_ref().take(sentence.facts.len()).collect()).collect();
    Ok((schema.resolve(&record)?, Plan::new(sentences, record.slots().len())?))
}

fn example(text: &PlannedText, codec: &RecordCodec) -> Result<Example> {
    let (slots, plan) = resolve(text, &codec.schema)?;
    let words = text.tokens().filter_map(|token| codec.target.id(token));
    Ok(Example {
        source: codec.encode(&slots, &plan),
        target: [START].into_iter().chain(words).chain([END]).collect(),
        countdown: Vec::new(),
        soft_labels: Vec::new(),
    })
}
