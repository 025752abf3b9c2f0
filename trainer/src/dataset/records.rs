//! Examples for Mehta et al.'s models, from the E2E corpus (their section 2.1).

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::{
    align::restaurant_schema,
    bundle::{PLANNER_FILE, TOKENIZER_FILE},
    facts::{KnownSlot, Record, Schema},
    notation::identifiers::Identifiers,
    plan::Plan,
    planner::TopFrequent,
    tokenizer::{END, RecordCodec, START, Vocabulary},
};

use super::{
    Dataset,
    recombine::recombine,
    report,
    restaurant_text::{PlannedText, Spelling},
};
use crate::{
    corpus::{self, Entry},
    nn::Example,
    recipe::Data,
};

type Outcome = Result<PlannedText, &'static str>;

pub fn prepare(data: &Data, identifiers: Identifiers, seed: u64) -> Result<Dataset> {
    let schema = restaurant_schema();
    let (train, dev) = (read(&data.train, &schema)?, read(&data.dev, &schema)?);
    let spelling = Spelling::learn(train.iter().flat_map(|entry| &entry.references));
    let (train, dev) = (plan_texts(&train, &schema, &spelling), plan_texts(&dev, &schema, &spelling));

    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    train
        .iter()
        .flatten()
        .flat_map(PlannedText::tokens)
        .for_each(|token| *counts.entry(token).or_default() += 1);
    let words =
        counts.into_iter().filter(|&(_, count)| count >= data.min_word_count).map(|(word, _)| word.clone());
    let codec = RecordCodec { identifiers, schema, target: Vocabulary::new(words) };
    let (mut train, dev) =
        (keep_usable("train", train, &codec.target), keep_usable("dev", dev, &codec.target));

    // The planner counts what people wrote, so it learns before anything is added.
    let plans: Vec<_> = train.iter().map(|text| resolve(text, &codec.schema)).collect::<Result<_>>()?;
    let planner = TopFrequent::learn(plans.iter().map(|(slots, plan)| (&slots[..], plan)));
    let added = (train.len() as f32 * data.recombine) as usize;
    train.extend(recombine(&train, &codec.schema, added, &mut ChaCha8Rng::seed_from_u64(seed)));

    let encode = |texts: &[PlannedText]| {
        texts.iter().map(|text| example(text, &codec)).collect::<Result<Vec<Example>>>()
    };
    Ok(Dataset {
        train: encode(&train)?,
        dev: encode(&dev)?,
        bundle_files: [
            (TOKENIZER_FILE.to_owned(), serde_json::to_vec(&codec)?),
            (PLANNER_FILE.to_owned(), serde_json::to_vec(&planner)?),
        ]
        .into(),
    })
}

fn read(paths: &[PathBuf], schema: &Schema) -> Result<Vec<Entry>> {
    let entries = corpus::read_with_references(paths)?;
    for Entry { record, .. } in &entries {
        schema.resolve(record).with_context(|| format!("cannot train on {record}"))?;
    }
    Ok(entries)
}

fn plan_texts(entries: &[Entry], schema: &Schema, spelling: &Spelling) -> Vec<Outcome> {
    entries
        .par_iter()
        .flat_map_iter(|entry| {
            entry.references.iter().map(|text| PlannedText::new(&entry.record, text, schema, spelling))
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
    report(split, kept.len(), reasons);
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
    })
}
