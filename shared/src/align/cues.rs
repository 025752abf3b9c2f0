//! The words that go with each fact, by which a text shows which one it means.

use super::words::{Word, words};
use crate::{
    english::{Span, base_form, is_adjective, is_function_word, is_verb, overlap, stem},
    facts::Graph,
};

/// What joins wordings without saying anything.
const JOINING_WORDS: [&str; 24] = [
    "also", "among", "both", "called", "do", "example", "figure", "he", "her", "him", "his", "include",
    "named", "one", "person", "s", "she", "t", "their", "them", "they", "well", "whose", "name",
];
/// How many words from a value a cue can stand.
const REACH: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct Cues {
    /// For each fact, phrases with `_` for its value, besides its field's name.
    pub wordings: Vec<Vec<String>>,
    /// Other words for an entity, in lower case.
    pub paraphrases: Vec<(usize, String)>,
}

fn lemma(word: &str) -> &str {
    stem(base_form(word).unwrap_or(word))
}

fn lemmas(phrase: &str) -> Vec<String> {
    words(phrase)
        .iter()
        .filter(|word| !is_function_word(&word.text))
        .map(|word| lemma(&word.text).to_owned())
        .collect()
}

impl Cues {
    pub fn of(&self, fact: usize) -> &[String] {
        self.wordings.get(fact).map_or(&[], Vec::as_slice)
    }

    /// How well the words around a span speak of a fact. Nearer words count for more, and most on the side where its wording has them.
    pub(super) fn support(
        &self,
        graph: &Graph,
        fact: usize,
        text: &[Word],
        span: &Span,
        others: &[Span],
    ) -> f32 {
        let (start, end) = (
            text.partition_point(|word| word.span.end <= span.start),
            text.partition_point(|word| word.span.start < span.end),
        );
        let is_named = |word: &Word| others.iter().any(|other| overlap(other, &word.span));
        let near = |side: &mut dyn Iterator<Item = &Word>| -> Vec<String> {
            // A list's values share the words around it.
            let side: Vec<&Word> = side.take(6 * REACH).collect();
            let listed =
                side.iter().take_while(|word| is_named(word) || ["and", "the"].contains(&word.text.as_str()));
            let listed = listed
                .enumerate()
                .filter(|(_, word)| is_named(word))
                .last()
                .map_or(0, |(place, _)| place + 1);
            let own = side[listed..].iter().take_while(|word| !is_named(word)).take(REACH);
            own.map(|word| lemma(&word.text).to_owned()).collect()
        };
        let sides = [near(&mut text[..start].iter().rev()), near(&mut text[end..].iter())];
        let nearness = |side: usize, cue: &String| {
            let place = sides[side].iter().position(|word| word == cue)?;
            // What follows an "and" belongs to the next value.
            let is_cut_off = sides[side][..place].iter().any(|word| word == "and");
            Some((1.0 + 1.0 / (2 + place) as f32) * if is_cut_off { 0.3 } else { 1.0 })
        };
        let of_phrase = |phrase: &String| {
            let cues: Vec<(Option<usize>, String)> = match phrase.split_once('_') {
                Some((before, after)) => [before, after]
                    .into_iter()
                    .enumerate()
                    .flat_map(|(side, half)| lemmas(half).into_iter().map(move |cue| (Some(side), cue)))
                    .collect(),
                None => lemmas(phrase).into_iter().map(|cue| (None, cue)).collect(),
            };
            let found = |(side, cue): &(Option<usize>, String)| match side {
                Some(side) => nearness(*side, cue),
                None => [0, 1]
                    .into_iter()
                    .filter_map(|side| nearness(side, cue))
                    .reduce(f32::max)
                    .map(|nearness| 0.9 * nearness),
            };
            cues.iter().map(|cue| found(cue).unwrap_or(-0.4)).sum::<f32>()
        };
        self.of(fact).iter().chain([&graph.edges[fact].predicate]).map(of_phrase).fold(0.0, f32::max)
    }

    /// Whether a text has only these names, the words of the facts, and words that join them.
    pub(super) fn explain(&self, graph: &Graph, text: &[Word], names: &[Span]) -> bool {
        let phrases = (0..graph.edges.len())
            .flat_map(|fact| self.of(fact).iter().chain([&graph.edges[fact].predicate]));
        let known: Vec<String> = phrases
            .flat_map(|phrase| lemmas(phrase))
            .chain(JOINING_WORDS.map(|word| lemma(word).to_owned()))
            .collect();
        let is_known =
            |word: &Word| is_function_word(&word.text) || known.iter().any(|cue| cue == lemma(&word.text));
        text.iter().all(|word| is_known(word) || names.iter().any(|name| overlap(name, &word.span)))
    }
}

/// The word of a yes/no field that no other field has, such as the "Linux" of "has Linux release".
pub(super) fn key_word(graph: &Graph, fact: usize) -> Option<String> {
    let own = &graph.edges[fact].predicate;
    let others: Vec<String> = graph
        .edges
        .iter()
        .filter(|edge| edge.predicate != *own)
        .flat_map(|edge| lemmas(&edge.predicate))
        .collect();
    let is_telling =
        |word: &String| !is_function_word(word) && !others.iter().any(|other| other == lemma(word));
    let telling: Vec<String> = words(own).into_iter().map(|word| word.text).filter(is_telling).collect();
    let is_noun = |word: &&String| !is_adjective(word) && !is_verb(word) && base_form(word).is_none();
    telling.iter().find(is_noun).or(telling.last()).cloned()
}
