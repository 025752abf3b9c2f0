//! A reference with the plan that it follows, and with entities in place of their names.

use shared::{
    align::{Form, TripleAlignment},
    english::{Piece, Span, count_words, data_lines, join, tokenize},
    facts::{Facts, Graph},
    papers::{
        align_triples,
        leng::{UNKNOWN_WORD, entity_placeholder},
    },
    plan::{Plan, Step},
};

use super::central;

const UNIT_WORDS: &str = include_str!("../../../data/unit_words.txt");

#[derive(Debug, Clone, PartialEq, Eq)]
enum Part {
    Word(String),
    Entity(usize),
}

pub struct PlannedText {
    pub graph: Graph,
    pub plan: Plan,
    parts: Vec<Part>,
    /// With each entity at its full length, as the model will write it.
    pub words: usize,
    pub dropped_sentences: usize,
}

impl PlannedText {
    /// With `denoise`, it keeps what the text and the facts share, where otherwise they must agree.
    pub fn new(facts: &Facts, text: &str, denoise: bool) -> Result<Self, &'static str> {
        let graph = Graph::new(facts);
        let alignment = align_triples(&graph, text);
        let steps: Vec<Vec<Step>> =
            if denoise { central::steps(&graph, &alignment) } else { alignment.steps.clone() };
        let kept: Vec<usize> = (0..steps.len()).filter(|&sentence| !steps[sentence].is_empty()).collect();
        let plan =
            Plan::new(kept.iter().map(|&sentence| steps[sentence].clone()).collect(), graph.edges.len())
                .map_err(|_| "it says no fact")?;
        let dropped_sentences = steps.len() - kept.len();
        if !denoise && plan.steps().count() < graph.edges.len() {
            return Err("a fact is not found in its text");
        } else if !denoise && dropped_sentences > 0 {
            return Err("a sentence has no fact");
        }
        let parts: Vec<Part> =
            kept.iter().flat_map(|&sentence| parts(&graph, text, &alignment, sentence)).collect();
        let pieces = parts.iter().map(|part| match part {
            Part::Word(word) => Piece::Word(word),
            Part::Entity(entity) => Piece::Value(&graph.entities[*entity].text),
        });
        let words = count_words(&join(&pieces.collect::<Vec<Piece>>()));
        Ok(Self { graph, plan, parts, words, dropped_sentences })
    }

    /// `entities` are those of the source's placeholders.
    pub fn tokens(&self, entities: &[usize]) -> Vec<String> {
        let token = |part: &Part| match part {
            Part::Word(word) => word.clone(),
            Part::Entity(entity) => entities
                .iter()
                .position(|known| known == entity)
                .map_or(UNKNOWN_WORD.to_owned(), entity_placeholder),
        };
        self.parts.iter().map(token).collect()
    }
}

/// Pronouns and demonyms stay as words, which the model is free to learn.
fn parts(graph: &Graph, text: &str, alignment: &TripleAlignment, sentence: usize) -> Vec<Part> {
    let within = &alignment.sentences[sentence];
    let words = |span: Span| {
        let tokens = tokenize(text.get(span).unwrap_or_default()).into_iter();
        // A full stop must mean a sentence's end, and the other marks are too rare to learn.
        let tokens = tokens.filter(|token| token.is_word() || [",", ";", "(", ")"].contains(&token.text));
        tokens.map(|token| Part::Word(token.text.replace('’', "'"))).collect::<Vec<Part>>()
    };
    let names = alignment.mentions.iter().filter(|mention| {
        mention.sentence == sentence && !matches!(mention.form, Form::Pronoun | Form::Demonym)
    });
    let (mut parts, mut position) = (Vec::new(), within.start);
    for mention in names {
        parts.extend(words(position..mention.span.start));
        parts.push(Part::Entity(mention.entity));
        position = mention.span.end;
    }
    parts.extend(words(position..within.end));
    // A value brings its own unit, so "12 square kilometres" needs no "sq km" after it.
    parts.dedup_by(|part, before| match (before, part) {
        (Part::Entity(entity), Part::Word(word)) => {
            let value = &graph.entities[*entity].text;
            value.starts_with(|c: char| c.is_ascii_digit())
                && value.ends_with(char::is_lowercase)
                && data_lines(UNIT_WORDS).flat_map(str::split_whitespace).any(|unit| unit == *word)
        }
        _ => false,
    });
    if let Some(Part::Word(first)) = parts.first_mut() {
        *first = first.to_lowercase();
    }
    parts.push(Part::Word(".".to_owned()));
    parts
}

#[test]
fn denoising_keeps_what_the_text_and_the_facts_share() {
    let facts = "Acme|founder|Jan Moss; Acme|foundingYear|1990; Acme|product|anvils; Acme|revenue|12"
        .parse()
        .unwrap();
    let text = "Founded in 1990 by Jan Moss, Acme grew. Times were hard. Anvils sell well.";
    assert_eq!(PlannedText::new(&facts, text, false).err(), Some("a fact is not found in its text"));
    let denoised = PlannedText::new(&facts, text, true).unwrap();
    assert_eq!(denoised.plan.to_string(), "<2 <1 / 3");
    assert_eq!(
        denoised.tokens(&[0, 1, 2, 3]).join(" "),
        "founded in <2> by <1> , <0> grew . <3> sell well ."
    );
    assert_eq!((denoised.words, denoised.dropped_sentences), (11, 1));
}
