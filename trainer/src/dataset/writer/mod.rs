//! The writer's examples: one sentence each, from the corpora and made up to fill their gaps.

pub mod audit;
mod compose;
mod invented;
mod references;
mod tables;
mod vocabulary;
mod worded;

use anyhow::Result;
use rand::{
    Rng, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::tokenizer::WriterCodec;
pub use tables::tables;
use worded::Worded;

use super::{Dataset, report};
use crate::{corpus::Entry, nn::Example, recipe::Data, start::Start};

/// Validation is kept short, since it stops the training.
const MAX_DEV_EXAMPLES: usize = 600;

pub fn prepare(data: &Data, start: &Start, vocabulary_size: Option<usize>, seed: u64) -> Result<Dataset> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let entries = data.read(&data.train)?;
    let natural = sentences("train", &entries);
    let composer = compose::Composer::new(&natural);
    let (records, mut train): (Vec<Worded>, Vec<Worded>) =
        natural.iter().cloned().partition(|worded| worded.graph.is_record);
    let own_count = train.len().max(records.len()) as f32;
    train.extend(sample_records(records, data.max_record_sentences.unwrap_or(usize::MAX), &mut rng));
    let own = train.len();
    train.extend(composer.replan(&entries, (own_count * data.recombine) as usize, &mut rng));
    let composed = train.len() - own;

    let codec = vocabulary::codec(start, &train, vocabulary_size, data.min_word_count)?;
    train.extend(invented::sentences(
        &composer,
        &codec.subwords,
        (own_count * data.invent) as usize,
        &mut rng,
    ));
    eprintln!(
        "{own} sentences from the corpora, {composed} composed under random plans, {} on invented facts",
        train.len() - own - composed
    );

    let mut dev = sentences("dev", &data.read(&data.dev)?);
    // Records would swamp the triples, since each has many references.
    let triple_count = dev.iter().filter(|worded| !worded.graph.is_record).count();
    dev.retain(|worded| !worded.graph.is_record || triple_count == 0 || rng.random_bool(0.15));
    let mut dev = encode(&dev, &codec, &mut rng);
    dev.truncate(MAX_DEV_EXAMPLES);
    Ok(Dataset { train: encode(&train, &codec, &mut rng), dev, tokenizer: serde_json::to_vec(&codec)? })
}

fn sentences(split: &str, entries: &[Entry]) -> Vec<Worded> {
    let outcomes: Vec<_> = entries.par_iter().flat_map_iter(references::sentences).collect();
    let kept: Vec<Worded> = outcomes.iter().flatten().cloned().collect();
    report(split, kept.len(), "sentences", outcomes.into_iter().filter_map(Result::err));
    kept
}

/// At most `count` sentences. A fifth are drawn by their order of slots, so that rare orders get their turn.
fn sample_records(mut all: Vec<Worded>, count: usize, rng: &mut impl Rng) -> Vec<Worded> {
    if all.len() <= count {
        return all;
    }
    all.shuffle(rng);
    let mut rest = all.split_off(count - count / 5);
    rest.sort_by_cached_key(Worded::predicates);
    let orders: Vec<&[Worded]> = rest.chunk_by(|a, b| a.predicates() == b.predicates()).collect();
    all.extend((0..count / 5).filter_map(|_| orders.choose(rng)?.choose(rng).cloned()));
    all
}

/// Shuffled. Half of the examples see their word budget, so that the model serves with and without one.
fn encode(sentences: &[Worded], codec: &WriterCodec, rng: &mut impl Rng) -> Vec<Example> {
    let budgeted: Vec<bool> = sentences.iter().map(|_| rng.random_bool(0.5)).collect();
    let mut examples: Vec<Example> = sentences
        .par_iter()
        .zip(budgeted)
        .filter_map(|(worded, budgeted)| worded.example(codec, budgeted))
        .collect();
    eprintln!("{} of {} sentences pass the writer's mask", examples.len(), sentences.len());
    examples.shuffle(rng);
    examples
}
