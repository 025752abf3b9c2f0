//! The tokens that the output layer scores for one sentence: about a ninth of the vocabulary.
//!
//! It is wider than the mask, since the probability that the model gives to what the mask forbids
//! is what marks a forced sentence as unlikely.

use crate::{
    constraint::OwnWords,
    english::capitalized,
    order::Order,
    runtime::tokenizer::Subwords,
    tokenizer::{PLACEHOLDERS, WriterCodec},
};

fn spellings(subwords: &Subwords, word: &str) -> impl Iterator<Item = u32> + use<> {
    subwords.encode(word).into_iter().chain(subwords.encode(&capitalized(word)))
}

/// The tokens that every sentence has.
pub fn common(codec: &WriterCodec) -> Vec<u32> {
    let words = codec.lexicon.iter().flat_map(|word| spellings(&codec.subwords, word));
    let marks = [".", ",", ";", "'s"].into_iter().flat_map(|mark| codec.subwords.encode_joined(mark));
    let placeholders = (0..PLACEHOLDERS).map(|number| codec.placeholder(number));
    rising(words.chain(marks).chain(placeholders).chain([Subwords::END]).collect())
}

/// Those that one sentence adds: its input's, and its predicates' in every form.
pub fn of_sentence(codec: &WriterCodec, own_words: &OwnWords, source: &[u32]) -> Vec<u32> {
    let forms = own_words.predicate_forms();
    rising(
        forms
            .iter()
            .flat_map(|form| spellings(&codec.subwords, form))
            .chain(source.iter().copied())
            .collect(),
    )
}

fn rising(mut tokens: Vec<u32>) -> Vec<u32> {
    tokens.order_by(Ord::cmp);
    tokens.dedup();
    tokens
}
