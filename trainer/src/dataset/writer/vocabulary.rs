//! The writer's subwords and lexicon.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use shared::tokenizer::{
    MARK_PIECES, PLACEHOLDERS, Subwords, WORD_START, WriterCodec, capitalized, placeholder_piece,
};

use super::worded::Worded;
use crate::start::Start;

/// Words that the plain wording needs, whatever the corpus.
const PLAIN_WORDS: &str = "a an and the of is was has have does not it its name this what which who whose date no are when where by number";

/// A bundle's own subwords, or a T5's cut down to `size`, with the words of `sentences` as the lexicon.
pub fn codec(
    start: &Start,
    sentences: &[Worded],
    size: Option<usize>,
    min_word_count: usize,
) -> Result<WriterCodec> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    sentences.iter().flat_map(Worded::own_words).for_each(|word| *counts.entry(word).or_default() += 1);
    let frequent = counts.into_iter().filter(|&(_, count)| count >= min_word_count).map(|(word, _)| word);
    let mut lexicon: BTreeSet<String> = frequent.chain(PLAIN_WORDS.split(' ')).map(str::to_owned).collect();
    let subwords = match (start.tokenizer::<WriterCodec>()?, start) {
        (Some(inherited), _) => {
            lexicon.extend(inherited.lexicon);
            inherited.subwords
        }
        (None, Start::T5(t5)) => cut_down(t5.pieces()?, sentences, &lexicon, size),
        (None, Start::Bundle(_)) => bail!("`from` names another kind of model"),
    };
    let codec = WriterCodec { subwords, lexicon };
    ensure!(codec.is_complete(), "the T5's vocabulary lacks the sentinels or marks that the writer needs");
    Ok(codec)
}

/// Keeps what the sentences and predicates use, single letters, and then the commonest English pieces.
/// Values get no say, so that a value from training is split as finely as a new one.
fn cut_down(
    pieces: Vec<(String, f32)>,
    sentences: &[Worded],
    lexicon: &BTreeSet<String>,
    size: Option<usize>,
) -> Subwords {
    let all = Subwords::from(pieces.clone());
    let mut words: BTreeSet<String> = lexicon.clone();
    for worded in sentences {
        words.extend(worded.predicates());
        words.extend(worded.words().take(1).filter(|word| lexicon.contains(*word)).map(capitalized));
    }
    let mut kept: BTreeSet<u32> = words.iter().flat_map(|word| all.encode(word)).collect();
    kept.extend([Subwords::START, Subwords::END, Subwords::UNKNOWN]);
    kept.extend(MARK_PIECES.iter().filter_map(|piece| all.id(piece)));
    let ids = (0..all.size() as u32).filter(|&id| !Subwords::is_marker(all.piece(id)));
    kept.extend(ids.clone().filter(|&id| all.piece(id).trim_start_matches(WORD_START).chars().count() <= 1));
    // Ids run from the commonest piece down.
    for id in ids.filter(|&id| size.is_none() || all.piece(id).trim_start_matches(WORD_START).is_ascii()) {
        if size.is_none_or(|size| kept.len() + PLACEHOLDERS < size) {
            kept.insert(id);
        }
    }
    let placeholders = (0..PLACEHOLDERS).filter_map(|number| all.id(&placeholder_piece(number)));
    kept.into_iter().chain(placeholders).map(|id| pieces[id as usize].clone()).collect::<Vec<_>>().into()
}
