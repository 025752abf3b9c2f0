//! The mask that holds the writer to one sentence's script.

mod cues;
mod own_words;

use std::collections::BTreeSet;

pub use cues::{Cues, is_key_word, key_words};
pub use own_words::{OwnWords, is_claim, is_unit};

use crate::{
    english::count_words,
    facts::Graph,
    plan::{Script, Turn},
    runtime::{
        search::{Constraint, Transition},
        tokenizer::{Subwords, WORD_START},
    },
    tokenizer::WriterCodec,
};

/// Countdown inputs: 0 is no budget, and the rest are the words left, from none upwards.
pub const COUNTDOWN_SIZE: usize = 48;
/// The most words of its own that the writer may put between two mentions.
const MAX_RUN: usize = 12;

/// Lets through only this sentence's placeholders, in the script's order, and words that add no
/// claim. The sentence cannot end before every fact is said, nor at another length than its budget.
pub struct SentenceMask<'a> {
    codec: &'a WriterCodec,
    graph: &'a Graph,
    script: &'a Script,
    entities: Vec<usize>,
    own_words: OwnWords<'a>,
    budget: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Last {
    Nothing,
    Word,
    /// "it" or "its", which took a turn.
    Pronoun,
    Value,
    /// The `'` or `'s` after a value.
    Possessive,
    /// A yes/no marker, which the fact's words must follow.
    Marker,
    Comma,
    FullStop,
}

#[derive(Debug, Clone)]
pub struct Progress {
    turns_done: usize,
    /// Counted as the reader will, with each value at its full length.
    words: usize,
    /// Own words since the last mention.
    run: usize,
    last: Last,
    /// The word being spelled.
    word: String,
    word_before: String,
}

impl<'a> SentenceMask<'a> {
    /// `lexicon` is the codec's, or the part of it that suits this sentence.
    pub fn new(
        codec: &'a WriterCodec,
        lexicon: &'a BTreeSet<String>,
        graph: &'a Graph,
        script: &'a Script,
        budget: Option<usize>,
    ) -> Self {
        Self {
            codec,
            graph,
            script,
            entities: script.entities(),
            own_words: OwnWords::new(lexicon, graph, script),
            budget,
        }
    }

    /// All that decides its verdicts, so that two masks with one key allow the same sentences.
    pub fn key(&self) -> String {
        let number = |entity: usize| self.entities.iter().position(|&known| known == entity);
        let turns: Vec<_> = self
            .script
            .turns
            .iter()
            .map(|turn| (number(turn.entity), turn.required, turn.allows_pronoun))
            .collect();
        let entities: Vec<_> = self.entities.iter().map(|&entity| &self.graph.entities[entity]).collect();
        format!("{turns:?} {entities:?} {:?} {:?}", self.own_words, self.budget)
    }

    fn length(&self, entity: usize) -> usize {
        let entity = &self.graph.entities[entity];
        if entity.flag.is_some() { 0 } else { count_words(&entity.text) }
    }

    /// The fewest words that the turns after the first `done` can take.
    fn words_owed(&self, done: usize) -> usize {
        let cost = |turn: &Turn| if turn.allows_pronoun { 1 } else { self.length(turn.entity) };
        self.script.turns[done..].iter().filter(|turn| turn.required).map(cost).sum()
    }

    /// Words that the budget leaves to the writer, or `None` if it is overspent.
    fn words_left(&self, progress: &Progress) -> Option<usize> {
        self.budget.map_or(Some(usize::MAX), |budget| {
            budget.checked_sub(progress.words + self.words_owed(progress.turns_done))
        })
    }

    /// Closes the word being spelled, if it is one that may stand here.
    fn close_word(&self, progress: &mut Progress) -> Option<()> {
        let word = std::mem::take(&mut progress.word).to_lowercase();
        let is_allowed = match progress.last {
            Last::Word => self.own_words.allows(&word) && word != progress.word_before,
            Last::Pronoun => word == "it" || word == "its",
            Last::Possessive => word == "'s",
            _ => return Some(()),
        };
        progress.word_before = word;
        is_allowed.then_some(())
    }

    fn mention(&self, progress: &mut Progress, entity: usize) -> Option<()> {
        self.close_word(progress)?;
        let text = self.graph.entities[entity].text.to_lowercase();
        let mut words = text.split_whitespace();
        let first = words.next()?;
        // "the The Kiln", "the club Club Brugge"
        let stutters = progress.word_before == first
            || ["a", "an", "the"].contains(&progress.word_before.as_str())
                && ["a", "an", "the"].contains(&first);
        let is_marker = self.graph.entities[entity].flag.is_some();
        if progress.last == Last::Marker || stutters && !is_marker {
            return None;
        }
        progress.turns_done = self.script.next_turn(progress.turns_done, |turn| turn.entity == entity)? + 1;
        progress.words += self.length(entity);
        progress.run = 0;
        progress.last = if is_marker { Last::Marker } else { Last::Value };
        if !is_marker {
            words.last().unwrap_or(first).clone_into(&mut progress.word_before);
        }
        Some(())
    }

    fn next(&self, before: &Progress, token: u32) -> Option<Progress> {
        let piece = self.codec.subwords.piece(token);
        let mut progress = before.clone();
        if let Some(number) = self.codec.placeholder_number(token) {
            self.mention(&mut progress, *self.entities.get(number)?)?;
        } else if matches!(piece, "." | "," | ";") {
            self.close_word(&mut progress)?;
            let is_complete = self.script.next_required(progress.turns_done).is_none()
                && (self.budget.is_none() || self.words_left(&progress) == Some(0));
            let ends_phrase = !matches!(progress.last, Last::Nothing | Last::Marker | Last::Comma)
                && (progress.last == Last::Value
                    || !["a", "an", "the", "and", "its", "whose", "which"]
                        .contains(&progress.word_before.as_str()));
            (ends_phrase && (piece != "." || is_complete)).then_some(())?;
            progress.last = if piece == "." { Last::FullStop } else { Last::Comma };
            progress.word_before.clear();
        } else if let Some(start) = piece.strip_prefix(WORD_START) {
            self.close_word(&mut progress)?;
            let is_pronoun = ["it", "its"].contains(&start.to_lowercase().as_str());
            let turn = self.script.next_turn(progress.turns_done, |turn| is_pronoun && turn.allows_pronoun);
            progress.last = if turn.is_some() { Last::Pronoun } else { Last::Word };
            progress.turns_done = turn.map_or(progress.turns_done, |turn| turn + 1);
            progress.word = start.to_owned();
            progress.words += 1;
            progress.run += 1;
        } else {
            progress.last = match progress.last {
                Last::Value => Last::Possessive,
                Last::Word | Last::Pronoun | Last::Possessive => progress.last,
                _ => return None,
            };
            progress.word.push_str(piece);
        }
        let may_go_on = match progress.last {
            Last::Word => self.own_words.allows_start(&progress.word, progress.words == 1),
            Last::Pronoun => {
                self.own_words.allows_start(&progress.word, progress.words == 1)
                    && "its".starts_with(&progress.word.to_lowercase())
            }
            Last::Possessive => "'s".starts_with(&progress.word),
            _ => true,
        };
        (may_go_on
            && progress.run <= MAX_RUN + self.own_words.predicate_length()
            && self.words_left(&progress).is_some())
        .then_some(progress)
    }
}

impl Constraint for SentenceMask<'_> {
    type State = Progress;

    fn start(&self) -> Progress {
        Progress {
            turns_done: 0,
            words: 0,
            run: 0,
            last: Last::Nothing,
            word: String::new(),
            word_before: String::new(),
        }
    }

    fn advance(&self, progress: &Progress, token: u32) -> Transition<Progress> {
        match (progress.last, token) {
            (Last::FullStop, Subwords::END) => Transition::Finish,
            (Last::FullStop, _) | (_, Subwords::START | Subwords::END | Subwords::UNKNOWN) => {
                Transition::Forbid
            }
            _ => self.next(progress, token).map_or(Transition::Forbid, Transition::Continue),
        }
    }

    fn countdown(&self, progress: &Progress) -> u32 {
        let left = self.budget.and(self.words_left(progress));
        left.map_or(0, |left| (left + 1).min(COUNTDOWN_SIZE - 1) as u32)
    }
}
