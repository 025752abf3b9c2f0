//! Examples for Leng et al.'s Transformers: whole texts, with their triples in either notation.

mod central;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::{
    facts::Entity,
    papers::leng::{
        LengthPredictor, Progress, TripleCodec, TripleNotation, UNKNOWN_WORD, entity_token, length_token,
    },
    runtime::tokenizer::{END, Subwords, Vocabulary},
};
use text::PlannedText;

use super::{Dataset, report};
use crate::{corpus::Entry, nn::Example, pretrained::start::Start, recipe::Data};

/// An entity gets a token of its own if this many texts have it.
const MIN_ENTITY_TEXTS: usize = 12;
/// The share of examples that show only their entities' kinds, as a user's own facts will.
const ANONYMOUS_SHARE: f64 = 0.1;

pub fn prepare(data: &Data, start: Option<&Start>, notation: TripleNotation, seed: u64) -> Result<Dataset> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let train = texts("train", &data.read(&data.train)?, data.denoise)?;
    let dev = texts("dev", &data.read(&data.dev)?, data.denoise)?;
    let inherited: Option<TripleCodec> = start.map(Start::tokenizer).transpose()?.flatten();
    let vocabulary =
        inherited.map_or_else(|| vocabulary(&train, notation, data.min_word_count), |codec| codec.vocabulary);
    let codec = TripleCodec { notation, vocabulary };
    let mut example = |text: &PlannedText| {
        // Half see their length, so that the model serves with and without one.
        let words = (notation == TripleNotation::Brackets && rng.random_bool(0.5)).then_some(text.words);
        let source = if rng.random_bool(ANONYMOUS_SHARE) {
            notation.source(&text.graph, &text.plan, words, |_| false)
        } else {
            codec.source(&text.graph, &text.plan, words)
        };
        let target = [vec![Subwords::START], codec.ids(&text.tokens(&source.entities)), vec![END]].concat();
        let countdown = codec.positions(&text.graph, &source, &target[..target.len() - 1]);
        Example { source: codec.ids(&source.tokens), countdown, target, soft_labels: Vec::new() }
    };
    let (train, dev) = (train.iter().map(&mut example).collect(), dev.iter().map(&mut example).collect());
    Ok(Dataset { train, dev, tokenizer: serde_json::to_vec(&codec)? })
}

/// The predictor of lengths, and the predicates that the texts say.
pub fn counts(data: &Data) -> Result<(LengthPredictor, BTreeSet<String>)> {
    let texts = texts("train", &data.read(&data.train)?, data.denoise)?;
    let predicates = texts
        .iter()
        .flat_map(|text| text.plan.steps().map(|step| text.graph.edges[step.fact].predicate.clone()));
    let lengths = LengthPredictor::fit(texts.iter().map(|text| (&text.graph, &text.plan, text.words)));
    Ok((lengths, predicates.collect()))
}

fn texts(split: &str, entries: &[Entry], denoise: bool) -> Result<Vec<PlannedText>> {
    ensure!(
        entries.iter().all(|entry| entry.record().is_none()),
        "a Transformer trains on triples, not on records"
    );
    let of_entry = |entry: &Entry| {
        entry.references.iter().map(|text| PlannedText::new(&entry.facts, text, denoise)).collect::<Vec<_>>()
    };
    let outcomes: Vec<_> = entries.par_iter().flat_map_iter(of_entry).collect();
    let reasons: Vec<&str> = outcomes.iter().filter_map(|outcome| outcome.as_ref().err().copied()).collect();
    let kept: Vec<PlannedText> = outcomes.into_iter().flatten().collect();
    report(split, kept.len(), "texts", reasons);
    if denoise {
        let facts: usize = kept.iter().map(|text| text.graph.edges.len() - text.plan.steps().count()).sum();
        let sentences: usize = kept.iter().map(|text| text.dropped_sentences).sum();
        eprintln!("  dropped {facts} facts that their texts lack, and {sentences} sentences without a fact");
    }
    Ok(kept)
}

fn vocabulary(texts: &[PlannedText], notation: TripleNotation, min_word_count: usize) -> Vocabulary {
    let mut entity_texts: BTreeMap<String, usize> = BTreeMap::new();
    let entities = texts.iter().flat_map(|text| &text.graph.entities);
    entities.for_each(|entity| *entity_texts.entry(entity_token(entity)).or_default() += 1);
    let is_known = |entity: &Entity| entity_texts[&entity_token(entity)] >= MIN_ENTITY_TEXTS;

    let mut counts: BTreeMap<String, usize> = BTreeMap::from([(UNKNOWN_WORD.to_owned(), min_word_count)]);
    if notation == TripleNotation::Brackets {
        counts.extend((0..Progress::POSITIONS).map(|words| (length_token(words), min_word_count)));
    }
    for text in texts {
        let source = notation.source(&text.graph, &text.plan, None, is_known);
        text.tokens(&source.entities).into_iter().for_each(|token| *counts.entry(token).or_default() += 1);
        // However rare, a token of the input is worth its row.
        source.tokens.into_iter().for_each(|token| *counts.entry(token).or_default() += min_word_count);
    }
    Vocabulary::new(counts.into_iter().filter(|&(_, count)| count >= min_word_count).map(|(token, _)| token))
}
