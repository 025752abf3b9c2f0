//! Holds plain text against a plan's scripts, where values are copied exactly.

use super::{
    flags::FindFlag,
    literal::occurrences,
    words::{Word, words},
};
use crate::{
    english::{Span, capitalized, is_function_word, overlap, sentences},
    facts::Graph,
    order::Order,
    plan::{Script, Turn},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// The sentence lacks a mention that the fact needs.
    Missing,
    /// The entity has no part in this sentence.
    Added,
    Repeated,
    OutOfOrder,
    /// A yes/no fact is said the other way round.
    WrongPolarity,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Departure {
    pub fault: Fault,
    pub entity: usize,
    pub sentence: usize,
    pub fact: Option<usize>,
    pub span: Option<Span>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Adherence {
    pub sentences: Vec<Span>,
    /// Each turn that the text takes, with its sentence and its words.
    pub taken: Vec<(Turn, usize, Span)>,
    pub departures: Vec<Departure>,
}

/// Words that may be a mention.
enum Occurrence {
    /// Of every entity with this one's text.
    Value(usize),
    Flag {
        entity: usize,
        holds: bool,
    },
    Pronoun,
}

impl Adherence {
    pub fn new(graph: &Graph, scripts: &[Script], text: &str, find_flag: FindFlag) -> Self {
        let mut occurring = values(graph, text);
        let names: Vec<Span> = occurring.iter().map(|(span, _)| span.clone()).collect();
        let is_pronoun = |word: &Word| {
            ["it", "its"].contains(&word.text.as_str()) && !names.iter().any(|name| overlap(name, &word.span))
        };
        occurring
            .extend(words(text).into_iter().filter(is_pronoun).map(|word| (word.span, Occurrence::Pronoun)));
        for edge in graph.edges.iter().filter(|edge| graph.entities[edge.object].flag.is_some()) {
            // A value may be spelled like the fact's own words, or like its negation.
            let hidden: Vec<Span> = names
                .iter()
                .filter(|name| {
                    !has_words(&edge.predicate, &text[(*name).clone()]) && &text[(*name).clone()] != "no"
                })
                .cloned()
                .collect();
            let found = find_flag(&edge.predicate, text, &hidden).into_iter();
            occurring
                .extend(found.map(|(span, holds)| (span, Occurrence::Flag { entity: edge.object, holds })));
        }
        occurring.order_by_key(|(span, _)| span.start);

        let mut adherence =
            Self { sentences: sentences(text, &names), taken: Vec::new(), departures: Vec::new() };
        for (sentence, script) in scripts.iter().enumerate() {
            let within = adherence.sentences.get(sentence).cloned().unwrap_or_default();
            adherence.read(
                graph,
                script,
                sentence,
                occurring.iter().filter(|(span, _)| within.contains(&span.start)),
            );
        }
        adherence
    }

    pub fn is_exact(&self, scripts: &[Script]) -> bool {
        self.departures.is_empty() && self.sentences.len() == scripts.len()
    }

    fn read<'a>(
        &mut self,
        graph: &Graph,
        script: &Script,
        sentence: usize,
        occurring: impl Iterator<Item = &'a (Span, Occurrence)>,
    ) {
        let is_same = |a: usize, b: usize| {
            graph.entities[a].flag.is_none() && graph.entities[a].text == graph.entities[b].text
        };
        let predicate_of =
            |entity: usize| graph.edges.iter().find(|edge| edge.object == entity).map(|edge| &edge.predicate);
        let (mut done, mut read_to) = (0, 0);
        // Where a value equals its subject, the mention taken for the value may have been the subject's.
        let mut passed_over: Vec<Turn> = Vec::new();
        for (span, occurrence) in occurring {
            let fits = |turn: &Turn| match *occurrence {
                Occurrence::Value(entity) => is_same(turn.entity, entity),
                Occurrence::Flag { entity, .. } => turn.entity == entity,
                Occurrence::Pronoun => turn.allows_pronoun,
            };
            let mut depart = |fault, entity, fact| {
                self.departures.push(Departure { fault, entity, sentence, fact, span: Some(span.clone()) })
            };
            if span.start < read_to {
                continue;
            }
            if let Some(index) = script.next_turn(done, fits) {
                let turn = script.turns[index];
                if matches!(*occurrence, Occurrence::Flag { holds, .. } if graph.entities[turn.entity].flag != Some(holds))
                {
                    depart(Fault::WrongPolarity, turn.entity, Some(turn.fact));
                }
                passed_over.extend(script.turns[done..index].iter().filter(|turn| fits(turn)));
                self.taken.push((turn, sentence, span.clone()));
                (done, read_to) = (index + 1, span.end);
                continue;
            }
            if passed_over.pop_if(|turn| fits(turn)).is_some() {
                continue;
            }
            // A value may happen to be a word that the sentence needs anyway.
            let (entity, words) = match *occurrence {
                Occurrence::Value(entity) => (entity, Some(&graph.entities[entity].text)),
                Occurrence::Flag { entity, .. } => (entity, predicate_of(entity)),
                Occurrence::Pronoun => continue,
            };
            let is_needed_anyway = |words: &String| {
                let in_predicate = script.steps.iter().map(|step| &graph.edges[step.fact]).any(|edge| {
                    has_words(&edge.predicate, words)
                        && (edge.object != entity || graph.entities[entity].flag.is_none())
                });
                in_predicate
                    || is_function_word(&words.to_lowercase())
                    || words == "s"
                    || !words.contains(char::is_alphanumeric)
            };
            if !words.is_some_and(is_needed_anyway) {
                let later = script.turns[done..].iter().find(|turn| fits(turn));
                match (script.turns[..done].iter().find(|turn| fits(turn)), later) {
                    (Some(turn), _) => depart(Fault::Repeated, entity, Some(turn.fact)),
                    (None, Some(turn)) => depart(Fault::OutOfOrder, entity, Some(turn.fact)),
                    (None, None) => depart(Fault::Added, entity, None),
                }
            }
        }
        for turn in script.turns[done..].iter().filter(|turn| turn.required) {
            let is_reported =
                |departure: &Departure| departure.sentence == sentence && departure.fact == Some(turn.fact);
            if !self.departures.iter().any(is_reported) {
                self.departures.push(Departure {
                    fault: Fault::Missing,
                    entity: turn.entity,
                    sentence,
                    fact: Some(turn.fact),
                    span: None,
                });
            }
        }
    }
}

fn has_words(predicate: &str, words: &str) -> bool {
    !occurrences(&predicate.to_lowercase(), &words.to_lowercase()).is_empty()
}

/// Where values stand, the longest first where they overlap.
fn values(graph: &Graph, text: &str) -> Vec<(Span, Occurrence)> {
    let mut all: Vec<(Span, usize)> = Vec::new();
    for (index, entity) in graph.entities.iter().enumerate().filter(|(_, entity)| entity.flag.is_none()) {
        for form in std::iter::once(&entity.text).chain(&entity.adverb()) {
            all.extend(occurrences(text, form).into_iter().map(|span| (span, index)));
        }
        let opens_sentence = |span: &Span| span.start == 0 || text[..span.start].ends_with(". ");
        all.extend(
            occurrences(text, &capitalized(&entity.text))
                .into_iter()
                .filter(opens_sentence)
                .map(|span| (span, index)),
        );
    }
    all.order_by_key(|(span, entity)| {
        (std::cmp::Reverse(span.len()), text[span.clone()] != graph.entities[*entity].text)
    });
    let mut kept: Vec<(Span, Occurrence)> = Vec::new();
    for (span, entity) in all {
        if kept.iter().all(|(taken, _)| !overlap(taken, &span)) {
            kept.push((span, Occurrence::Value(entity)));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::{Fault::*, *};
    use crate::{align::find_flag, facts::Facts, plan::Plan};

    #[test]
    fn finds_each_kind_of_departure() {
        let graph = Graph::new(
            &"Ash Mill|town|Ash; Ash Mill|product|flour; Ash Mill|open|no; Ash|mayor|Ada"
                .parse::<Facts>()
                .unwrap(),
        );
        let scripts = Script::of(&graph, &Plan::parse("1 <2 / 3", 4).unwrap());
        for (text, expected) in [
            ("Ash Mill is in Ash, and flour is made by Ash Mill. It is not open.", &[][..]),
            ("Ash Mill is in Ash, and Ash Mill makes flour. It is not open.", &[Repeated, Missing]),
            ("Ash has Ash Mill. It is not open.", &[OutOfOrder, Missing]),
            ("Ash Mill is in Ash, and flour is made by Ash Mill. It is open.", &[WrongPolarity]),
            ("Ash Mill is in Ash, and flour is made by Ash Mill. It is not open to Ada.", &[Added]),
            ("Ash Mill is in Ash, and Flour is made by Ash Mill. It is not open.", &[Repeated, Missing]),
            ("Ash Mill is in Ash, and flour is made by Ash Mill.", &[Missing]),
        ] {
            let adherence = Adherence::new(&graph, &scripts, text, find_flag);
            assert_eq!(
                adherence.departures.iter().map(|departure| departure.fault).collect::<Vec<_>>(),
                expected,
                "{text}"
            );
            assert_eq!(adherence.is_exact(&scripts), expected.is_empty());
        }
    }
}
