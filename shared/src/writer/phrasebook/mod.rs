//! The phrasebook: how to say each field, and which of its senses a subject calls for.

mod entry;
mod parse;

use std::sync::OnceLock;

pub use entry::{Block, Field, Mark, OwnWordsExample, Subject, Topic, ValueType, Verbatim, Wording};
pub use parse::{PhrasebookError, parse, without_examples};

use crate::{
    english::{Feature, is_preposition},
    facts::slot_key,
    hash::{HashMap, HashSet},
};

#[derive(Debug, Default)]
pub struct Phrasebook {
    blocks: Vec<Block>,
    /// Each name's fields, by block and place in it.
    fields: HashMap<String, Vec<(usize, usize)>>,
    /// The blocks of each kind, and of each clue.
    kinds: HashMap<String, Vec<usize>>,
    clues: HashMap<String, Vec<usize>>,
    words: OnceLock<HashSet<String>>,
}

/// One sense of a name.
#[derive(Clone, Copy)]
pub struct Sense<'a> {
    pub block_number: usize,
    pub block: &'a Block,
    pub field: &'a Field,
}

impl Phrasebook {
    pub fn new(blocks: Vec<Block>) -> Self {
        let mut book = Self::default();
        for (number, block) in blocks.iter().enumerate() {
            for (place, field) in block.fields.iter().enumerate() {
                field
                    .names
                    .iter()
                    .for_each(|name| book.fields.entry(slot_key(name)).or_default().push((number, place)));
            }
            block.kinds.iter().for_each(|kind| book.kinds.entry(slot_key(kind)).or_default().push(number));
            block.clues.iter().for_each(|clue| book.clues.entry(slot_key(clue)).or_default().push(number));
        }
        Self { blocks, ..book }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn senses(&self, name: &str) -> impl Iterator<Item = Sense<'_>> + use<'_> {
        self.fields.get(&slot_key(name)).into_iter().flatten().map(|&(block_number, place)| {
            let block = &self.blocks[block_number];
            Sense { block_number, block, field: &block.fields[place] }
        })
    }

    /// The blocks for a kind such as "silent film of 1920", by the longest known ending of its head.
    pub fn blocks_of_kind(&self, kind: &str) -> &[usize] {
        let kind = kind.to_lowercase();
        let words: Vec<&str> = kind.split(' ').collect();
        let head =
            words.iter().skip(1).position(|word| is_preposition(word)).map_or(words.len(), |at| at + 1);
        let endings = [words.concat()].into_iter().chain((0..head).map(|start| words[start..head].concat()));
        endings.into_iter().find_map(|ending| self.kinds.get(&slot_key(&ending))).map_or(&[], Vec::as_slice)
    }

    /// The noun by which a text can refer back to a thing of this kind: "film" for "silent film of 1920".
    /// Only a known kind loses words, since a sea lion is no lion.
    pub fn class_noun(&self, kind: &str) -> Option<String> {
        let kind = kind
            .split_once(' ')
            .filter(|(first, _)| Feature::Standing.marks(first))
            .map_or(kind, |(_, rest)| rest);
        let (blocks, words) = (self.blocks_of_kind(kind), kind.split(' ').collect::<Vec<&str>>());
        let head = words.iter().position(|word| is_preposition(word)).unwrap_or(words.len());
        let is_class = |ending: &String| {
            self.kinds
                .get(&slot_key(ending))
                .is_some_and(|own| own.iter().any(|block| blocks.contains(block)))
        };
        let known = (0..head).rev().map(|start| words[start..head].join(" ")).find(is_class);
        known
            .or_else(|| (head == words.len() && head <= 2).then(|| kind.to_owned()))
            .filter(|noun| noun.chars().all(|c| c.is_lowercase() || " -".contains(c)))
    }

    /// The blocks whose kind a field of this name shows.
    pub fn blocks_with_clue(&self, name: &str) -> &[usize] {
        self.clues.get(&slot_key(name)).map_or(&[], Vec::as_slice)
    }

    /// Whether a lower-case word stands in any field's name or noun.
    pub fn has_word(&self, word: &str) -> bool {
        let gather = || {
            let fields = self.blocks.iter().flat_map(|block| &block.fields);
            let phrases = fields
                .flat_map(|field| field.names.iter().chain(&field.wording.nouns).chain(&field.wording.say));
            phrases.flat_map(|phrase| phrase.split(' ')).map(str::to_owned).collect()
        };
        self.words.get_or_init(gather).contains(word)
    }
}
