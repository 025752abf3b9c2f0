//! How Leng et al.'s Transformers read a whole text's triples, and how their output becomes text.
//!
//! Each entity is a placeholder, numbered as it comes in the input, so that the models can learn
//! in minutes and copy any value. One token follows its first appearance: the entity itself if
//! training knew it, and otherwise its kind.
//!
//! ```text
//! #7 <0> =person [> birth place > <1> =Łódź ] <SNT>
//! ```

use serde::{Deserialize, Serialize};

use crate::{
    english::{Piece, count_words, join},
    facts::{Entity, Graph},
    notation::brackets::{self, Item},
    plan::Plan,
    runtime::tokenizer::Vocabulary,
};

/// Stands for a word that training showed too seldom.
pub const UNKNOWN_WORD: &str = "<unk>";
/// Longer texts share one length token.
const MAX_OWN_WORDS: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TripleNotation {
    /// The paper's baseline: the triples as they were given.
    Unordered,
    /// The plan in brackets, after an optional length.
    Brackets,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TripleCodec {
    pub notation: TripleNotation,
    /// For the source and the target alike.
    pub vocabulary: Vocabulary,
}

/// A source before its tokens become ids.
pub struct TripleSource {
    pub tokens: Vec<String>,
    /// The fact that each token shows, if it is a predicate or the entity after one.
    pub facts: Vec<Option<usize>>,
    /// The words that a length leaves to the model.
    pub own_words: Option<usize>,
    /// The entity of each placeholder.
    pub entities: Vec<usize>,
}

/// How far a text has come.
#[derive(Debug, Clone, Default)]
pub struct Progress {
    pub words: usize,
    /// As the length token counts: without each value's first appearance.
    own_words: usize,
    values: Vec<u32>,
}

impl Progress {
    pub const POSITIONS: usize = MAX_OWN_WORDS + 1;

    pub fn after(&self, token: u32, piece: Piece) -> Self {
        let mut next = self.clone();
        let (Piece::Word(text) | Piece::Value(text)) = piece;
        let words = if piece.is_attached() { 0 } else { count_words(text) };
        next.words += words;
        if matches!(piece, Piece::Value(_)) && !self.values.contains(&token) {
            next.values.push(token);
        } else {
            next.own_words += words;
        }
        next
    }

    /// The decoder's absolute position: the words behind it or, after all those rows, the words that a length has left.
    pub fn position(&self, source: &TripleSource) -> u32 {
        let left =
            |allowed: usize| Self::POSITIONS + allowed.saturating_sub(self.own_words).min(MAX_OWN_WORDS);
        source.own_words.map_or(self.own_words.min(MAX_OWN_WORDS), left) as u32
    }
}

pub fn entity_placeholder(number: usize) -> String {
    format!("<{number}>")
}

pub fn length_token(own_words: usize) -> String {
    format!("#{}", own_words.min(MAX_OWN_WORDS))
}

pub fn entity_token(entity: &Entity) -> String {
    format!("={}", entity.text)
}

fn kind_token(entity: &Entity) -> &'static str {
    match () {
        () if entity.date.is_some() => "<date>",
        () if entity.is_time() => "<year>",
        () if entity.is_person => "<person>",
        () if entity.text.starts_with(|c: char| c.is_ascii_digit() || c == '-') => "<number>",
        () if entity.text.starts_with(char::is_lowercase) => "<word>",
        () => "<name>",
    }
}

impl TripleNotation {
    /// How many values [`Progress::position`] can take.
    pub fn positions(self) -> usize {
        Progress::POSITIONS * if self == Self::Brackets { 2 } else { 1 }
    }

    fn items(self, graph: &Graph, plan: &Plan) -> Vec<Item> {
        if self == Self::Brackets {
            return brackets::items(graph, plan);
        }
        let said = graph.edges.iter().enumerate().filter(|&(fact, _)| plan.place(fact).is_some());
        said.flat_map(|(fact, edge)| {
            let subject = edge.subject.expect("a triple has a subject");
            [Item::Entity(subject), Item::Predicate(fact), Item::Entity(edge.object), Item::Mark(";")]
        })
        .collect()
    }

    /// `is_known` tells whether an entity has a token of its own.
    pub fn source(
        self,
        graph: &Graph,
        plan: &Plan,
        words: Option<usize>,
        is_known: impl Fn(&Entity) -> bool,
    ) -> TripleSource {
        let (mut tokens, mut entities) = (Vec::new(), Vec::new());
        let (mut value_words, mut facts, mut open_fact) = (0, Vec::new(), None);
        for item in self.items(graph, plan) {
            match item {
                Item::Mark(mark) => tokens.push(mark.to_owned()),
                Item::Predicate(fact) => {
                    tokens.extend(graph.edges[fact].predicate.split([' ', '/']).map(str::to_owned));
                }
                Item::Entity(index) => {
                    let number = entities.iter().position(|&known| known == index);
                    tokens.push(entity_placeholder(number.unwrap_or(entities.len())));
                    if number.is_none() {
                        let entity = &graph.entities[index];
                        tokens.push(if is_known(entity) {
                            entity_token(entity)
                        } else {
                            kind_token(entity).to_owned()
                        });
                        entities.push(index);
                        value_words += count_words(&entity.text);
                    }
                }
            }
            let fact = match item {
                Item::Predicate(fact) => Some(*open_fact.insert(fact)),
                Item::Entity(_) => open_fact.take(),
                Item::Mark(_) => None,
            };
            facts.resize(tokens.len(), fact);
        }
        // Placeholders hide how long the values are, so the model is told the words that are left to it.
        let own_words = words.map(|words| words.saturating_sub(value_words));
        if let Some(own_words) = own_words {
            tokens.insert(0, length_token(own_words));
            facts.insert(0, None);
        }
        TripleSource { tokens, facts, own_words, entities }
    }
}

impl TripleCodec {
    pub fn source(&self, graph: &Graph, plan: &Plan, words: Option<usize>) -> TripleSource {
        self.notation.source(graph, plan, words, |entity| self.vocabulary.id(&entity_token(entity)).is_some())
    }

    pub fn ids(&self, tokens: &[String]) -> Vec<u32> {
        let id = |token: &String| self.vocabulary.id(token).or_else(|| self.vocabulary.id(UNKNOWN_WORD));
        tokens.iter().filter_map(id).collect()
    }

    /// The most entities that training showed in one text.
    pub fn placeholders(&self) -> usize {
        (0..).take_while(|&number| self.vocabulary.id(&entity_placeholder(number)).is_some()).count()
    }

    /// What each token writes for this source, or `None` for one that has no place in a text.
    pub fn pieces<'a>(&'a self, graph: &'a Graph, source: &TripleSource) -> Vec<Option<Piece<'a>>> {
        let word = |id: u32| {
            let token = self.vocabulary.token(id);
            (!token.starts_with(['<', '>', '[', ']', '=', '#'])).then_some(Piece::Word(token))
        };
        let mut pieces: Vec<Option<Piece>> = (0..self.vocabulary.size() as u32).map(word).collect();
        for (number, &entity) in source.entities.iter().enumerate() {
            if let Some(id) = self.vocabulary.id(&entity_placeholder(number)) {
                pieces[id as usize] = Some(Piece::Value(&graph.entities[entity].text));
            }
        }
        pieces
    }

    /// The decoder's position at each of a target's tokens.
    pub fn positions(&self, graph: &Graph, source: &TripleSource, ids: &[u32]) -> Vec<u32> {
        let (pieces, mut progress) = (self.pieces(graph, source), Progress::default());
        let position = |&id: &u32| {
            if let Some(piece) = pieces[id as usize] {
                progress = progress.after(id, piece);
            }
            progress.position(source)
        };
        ids.iter().map(position).collect()
    }

    pub fn decode(&self, graph: &Graph, source: &TripleSource, ids: &[u32]) -> String {
        let pieces = self.pieces(graph, source);
        join(&ids.iter().filter_map(|&id| pieces[id as usize]).collect::<Vec<Piece>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // Stored bundles depend on these tokens.
    #[test]
    fn pins_both_notations_and_fills_placeholders() {
        let graph = Graph::new(&"Ada Quill|birthPlace|Łódź; Łódź|river|Ner; Łódź|area|293".parse().unwrap());
        let plan = Plan::parse("3 / <1", 3).unwrap();
        let vocabulary = Vocabulary::new(["=Łódź", "<0>", "<1>", "<2>", "<3>", "a", "."].map(String::from));
        let codec = |notation| TripleCodec { notation, vocabulary: vocabulary.clone() };
        let (plain, aligned) = (codec(TripleNotation::Unordered), codec(TripleNotation::Brackets));
        assert_eq!(
            plain.source(&graph, &plan, None).tokens.join(" "),
            "<0> <person> birth place <1> =Łódź ; <1> area <2> <number> ;"
        );
        let source = aligned.source(&graph, &plan, Some(12));
        assert_eq!(
            source.tokens.join(" "),
            "#8 <0> =Łódź [> area > <1> <number> ] <SNT> <0> [< birth place < <2> <person> ] <SNT>"
        );
        assert_eq!(aligned.decode(&graph, &source, &[8, 6, 3, 7, 9]), "An Ada Quill.");
        assert_eq!(aligned.positions(&graph, &source, &[8, 6, 3, 6, 9]), [68, 68, 68, 66, 66]);
    }
}
