//! How the writer reads one sentence's facts, and how its output becomes text.
//!
//! Each entity is a placeholder, numbered in order of first mention. The input shows the value
//! beside it as context; the output holds the placeholder alone, so values never pass through the model.
//!
//! ```text
//! it <0> Ada Quill | birth place | <1> Łódź ; <2> potter = occupation of <0> ;
//! ```

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{
    english::{Piece, join},
    facts::{
        Graph,
        predicate::{flag_phrase, is_in},
    },
    plan::Script,
    runtime::tokenizer::{Subwords, WORD_START},
};

/// The most entities in one sentence that the model can tell apart.
pub const PLACEHOLDERS: usize = 16;
/// A value's first tokens tell the model what kind of thing it is, and more would only cost time.
const VALUE_TOKENS: usize = 8;
const PREDICATE_TOKENS: usize = 24;
/// The pieces that the input's own marks need.
pub const MARK_PIECES: [&str; 9] = ["▁|", "▁=", "▁of", ";", "▁it", "▁again", "▁name", "▁yes", "▁no"];

/// T5's own sentinels serve as placeholders, since it learned to emit them in order.
pub fn placeholder_piece(number: usize) -> String {
    format!("<extra_id_{number}>")
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WriterCodec {
    /// Ends with the placeholders.
    pub subwords: Subwords,
    /// The words of its own that the writer may use, in lower case.
    pub lexicon: BTreeSet<String>,
}

/// Which of its two kinds of example the writer should imitate. Told apart, the made-up ones can
/// teach odd plans without their stiff wording creeping into ordinary sentences.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Sentences that people wrote.
    Fluent,
    /// Sentences joined from one clause a fact. Their input opens with a bar.
    Literal,
}

/// A word or mark of the writer's own, or a mention of an entity.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    Word(String),
    Entity(usize),
}

impl Part {
    pub fn words(text: &str) -> impl Iterator<Item = Self> {
        text.split_whitespace().map(|word| Self::Word(word.to_owned()))
    }
}

impl WriterCodec {
    pub fn is_complete(&self) -> bool {
        let size = self.subwords.size();
        size > PLACEHOLDERS + 3
            && (0..PLACEHOLDERS)
                .all(|number| self.subwords.piece(self.placeholder(number)) == placeholder_piece(number))
            && MARK_PIECES.iter().all(|piece| self.subwords.id(piece).is_some())
    }

    pub fn placeholder(&self, number: usize) -> u32 {
        (self.subwords.size() - PLACEHOLDERS + number) as u32
    }

    pub fn placeholder_number(&self, id: u32) -> Option<usize> {
        id.checked_sub(self.placeholder(0)).map(|number| number as usize)
    }

    /// A piece as a reader would want it: a placeholder by its number.
    pub fn label(&self, id: u32) -> String {
        self.placeholder_number(id)
            .map_or_else(|| self.subwords.piece(id).to_owned(), |number| format!("{WORD_START}<{number}>"))
    }

    /// The model's input, or `None` if the sentence has too many entities.
    pub fn encode(&self, graph: &Graph, script: &Script, style: Style) -> Option<Vec<u32>> {
        self.source(graph, script, style).map(|source| source.into_iter().map(|(id, _)| id).collect())
    }

    /// The input's ids, each with the fact that it helps to show.
    pub fn source(&self, graph: &Graph, script: &Script, style: Style) -> Option<Vec<(u32, Option<usize>)>> {
        let entities = script.entities();
        if entities.len() > PLACEHOLDERS {
            return None;
        }
        let mut source = Source { codec: self, graph, script, entities, shown: Vec::new(), ids: Vec::new() };
        if style == Style::Literal {
            source.mark("▁|");
        }
        let mut facts = vec![None; source.ids.len()];
        for (index, step) in script.steps.iter().enumerate() {
            let edge = &graph.edges[step.fact];
            let predicate = graph
                .flag(step.fact)
                .map_or_else(|| edge.predicate.clone(), |holds| flag_phrase(&edge.predicate, holds));
            let predicate: Vec<u32> =
                self.subwords.encode(&predicate).into_iter().take(PREDICATE_TOKENS).collect();
            if graph.names_subject(step.fact) {
                // A name that opens its sentence shows as the next fact's subject, as in a triple.
                if index == 0 && script.steps.len() > 1 {
                    continue;
                }
                source.mark("▁name").mark("▁|").entity(Some(edge.object));
            } else if step.value_first {
                source.entity(Some(edge.object)).mark("▁=").ids.extend(predicate);
                source.mark("▁of").entity(edge.subject);
            } else {
                source.entity(edge.subject).mark("▁|").ids.extend(predicate);
                source.mark("▁|").entity(Some(edge.object));
            }
            facts.resize(source.ids.len(), Some(step.fact));
            source.mark(";");
            facts.push(None);
        }
        source.ids.push(Subwords::END);
        Some(source.ids.into_iter().zip(facts.into_iter().chain([None])).collect())
    }

    /// The output that stands for `parts`, without its end token.
    pub fn encode_target(&self, script: &Script, parts: &[Part]) -> Option<Vec<u32>> {
        let entities = script.entities();
        let mut ids = Vec::new();
        for part in parts {
            match part {
                Part::Entity(entity) => {
                    ids.push(self.placeholder(entities.iter().position(|known| known == entity)?))
                }
                Part::Word(word) if word.starts_with(['.', ',', ';', '\'']) => {
                    ids.extend(self.subwords.encode_joined(word))
                }
                Part::Word(word) => ids.extend(self.subwords.encode(word)),
            }
        }
        Some(ids)
    }

    /// A placeholder with no entity, which only free decoding can emit, is passed over.
    pub fn decode(&self, script: &Script, ids: &[u32]) -> Vec<Part> {
        let entities = script.entities();
        let mut parts: Vec<Part> = Vec::new();
        for &id in ids {
            let piece = self.subwords.piece(id);
            match (self.placeholder_number(id), piece.strip_prefix(WORD_START), parts.last_mut()) {
                (Some(number), ..) => parts.extend(entities.get(number).map(|&entity| Part::Entity(entity))),
                (None, None, Some(Part::Word(word))) if ![".", ",", ";"].contains(&piece) => {
                    word.push_str(piece)
                }
                (None, start, _) => parts.push(Part::Word(start.unwrap_or(piece).to_owned())),
            }
        }
        parts.retain(|part| *part != Part::Word(String::new()));
        parts
    }
}

struct Source<'a> {
    codec: &'a WriterCodec,
    graph: &'a Graph,
    script: &'a Script,
    entities: Vec<usize>,
    shown: Vec<usize>,
    ids: Vec<u32>,
}

impl Source<'_> {
    fn mark(&mut self, piece: &str) -> &mut Self {
        self.ids.extend(self.codec.subwords.id(piece));
        self
    }

    fn entity(&mut self, entity: Option<usize>) -> &mut Self {
        let Some((number, &entity)) =
            self.entities.iter().enumerate().find(|(_, known)| Some(**known) == entity)
        else {
            let is_person = entity.is_some_and(|entity| self.graph.entities[entity].is_person);
            return self.mark(if is_person { "▁again" } else { "▁it" });
        };
        let is_first = !self.shown.contains(&entity);
        if is_first && self.script.known.contains(&entity) {
            self.mark(if self.script.may_be_it(self.graph, entity) { "▁it" } else { "▁again" });
        }
        self.ids.push(self.codec.placeholder(number));
        self.shown.push(entity);
        match self.graph.entities[entity].flag {
            Some(holds) => return self.mark(if holds { "▁yes" } else { "▁no" }),
            None if is_first => self.ids.extend(
                self.codec.subwords.encode(&self.graph.entities[entity].text).into_iter().take(VALUE_TOKENS),
            ),
            None => {}
        }
        self
    }
}

/// Writes one sentence. A yes/no marker leaves no trace, and a value changes only in "moderately
/// priced", and where a plain lower-case word opens the sentence: `iPhone` keeps its case, as does a subject.
pub fn render(graph: &Graph, parts: &[Part]) -> String {
    let adverb = |(index, part): (usize, &Part)| match (part, parts.get(index + 1)) {
        (Part::Entity(entity), Some(Part::Word(next))) if index > 0 && is_in("priced rated sized", next) => {
            graph.entities[*entity].adverb()
        }
        _ => None,
    };
    let adverbs: Vec<Option<String>> = parts.iter().enumerate().map(adverb).collect();
    let mut pieces: Vec<Piece> = Vec::new();
    for (part, adverb) in parts.iter().zip(&adverbs) {
        match part {
            _ if let Some(adverb) = adverb => pieces.push(Piece::Value(adverb)),
            Part::Word(word) => pieces.push(Piece::Word(word)),
            Part::Entity(entity) if graph.entities[*entity].flag.is_some() => {}
            Part::Entity(entity) => {
                let text = &graph.entities[*entity].text;
                let is_plain = text.len() > 2
                    && text.chars().all(|c| c.is_ascii_lowercase() || c == ' ')
                    && !graph.is_subject(*entity);
                pieces.push(if is_plain && pieces.is_empty() {
                    Piece::Word(text)
                } else {
                    Piece::Value(text)
                });
            }
        }
    }
    join(&pieces)
}
