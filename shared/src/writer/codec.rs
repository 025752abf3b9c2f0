//! The writer's tokens. Each entity is a placeholder, numbered in order of first mention, so values never pass
//! through the model.

use serde::{Deserialize, Serialize};

use super::part::Part;
use crate::runtime::tokenizer::{Subwords, WORD_START};

/// The most entities in one sentence that the model can tell apart.
pub const PLACEHOLDERS: usize = 16;

const PROMPT_TOKENS: usize = 40;

/// T5's own sentinels serve as placeholders, since it learned to emit them in order.
pub fn placeholder_piece(number: usize) -> String {
    format!("<extra_id_{number}>")
}

/// A writer's `tokenizer.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WriterCodec {
    /// Ends with the placeholders.
    pub subwords: Subwords,
    /// Whether its model reads a draft with types for its values. That of an earlier format reads the values.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reads_drafts: bool,
}

/// A token of the model's input, with the fact that it helps to show.
pub type SourceToken = (u32, Option<usize>);

impl WriterCodec {
    pub fn is_complete(&self) -> bool {
        self.subwords.size() > PLACEHOLDERS + 3
            && (0..PLACEHOLDERS)
                .all(|number| self.subwords.piece(self.placeholder(number)) == placeholder_piece(number))
    }

    pub fn placeholder(&self, number: usize) -> u32 {
        (self.subwords.size() - PLACEHOLDERS + number) as u32
    }

    fn placeholder_number(&self, id: u32) -> Option<usize> {
        id.checked_sub(self.placeholder(0)).map(|number| number as usize)
    }

    /// A piece as a reader would want it: a placeholder by its number.
    pub fn label(&self, id: u32) -> String {
        self.placeholder_number(id)
            .map_or_else(|| self.subwords.piece(id).to_owned(), |number| format!("{WORD_START}<{number}>"))
    }

    /// `entities` are the sentence's, at most [`PLACEHOLDERS`] of them.
    pub fn encode(&self, parts: &[Part], entities: &[usize]) -> Vec<u32> {
        let of_part = |part: &Part| match entities.iter().position(|&entity| Some(entity) == part.entity) {
            Some(number) => vec![self.placeholder(number)],
            // The model reads no value, and has no placeholder for this one.
            None if part.insert.is_some() => self.subwords.encode("this"),
            None if part.is_attached => self.subwords.encode_joined(&part.text),
            // Which of the two it is depends on the value, which the model does not write.
            None if part.text == "an" => self.subwords.encode("a"),
            None => self.subwords.encode(&part.text),
        };
        parts.iter().flat_map(of_part).collect()
    }

    /// `shown` is the input's parts. `describe` gives the tokens that follow an entity's first placeholder.
    pub fn source(
        &self,
        shown: &[Part],
        entities: &[usize],
        describe: impl Fn(&Part) -> Vec<u32>,
    ) -> Vec<SourceToken> {
        let (mut source, mut met) = (Vec::new(), Vec::new());
        for part in shown {
            let mut ids = self.encode(std::slice::from_ref(part), entities);
            if part.entity.is_some() && !met.contains(&part.entity) {
                met.push(part.entity);
                ids.extend(describe(part));
            }
            source.extend(ids.into_iter().map(|id| (id, part.fact)));
        }
        source.push((Subwords::END, None));
        source
    }

    pub fn encode_prompt(&self, prompt: &str) -> Vec<u32> {
        self.subwords.encode(prompt).into_iter().take(PROMPT_TOKENS).chain([Subwords::END]).collect()
    }

    /// An answer to a question, with a placeholder for its `_`, and the end token.
    pub fn encode_answer(&self, answer: &str) -> Vec<u32> {
        let part = |word: &str| Part { entity: word.contains('_').then_some(0), ..Part::word(word) };
        let parts: Vec<Part> = answer.split(' ').map(part).collect();
        self.encode(&parts, &[0]).into_iter().chain([Subwords::END]).collect()
    }

    /// What the model wrote without its mask. `mention` gives the part for a placeholder's number, if it has one.
    pub fn decode(&self, ids: &[u32], mention: impl Fn(usize) -> Option<Part>) -> Vec<Part> {
        let mut parts: Vec<Part> = Vec::new();
        for &id in ids {
            let piece = self.subwords.piece(id);
            match (self.placeholder_number(id), piece.strip_prefix(WORD_START), parts.last_mut()) {
                (Some(number), ..) => parts.extend(mention(number)),
                (None, Some(start), _) => parts.push(Part::word(start)),
                (None, None, Some(last)) if last.entity.is_none() && !Part::word(piece).is_attached => {
                    last.text.push_str(piece)
                }
                (None, None, _) => parts.push(Part { is_attached: true, ..Part::word(piece) }),
            }
        }
        parts.retain(|part| !part.text.is_empty());
        parts
    }
}
