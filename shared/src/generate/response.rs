//! What the user gets. Facts and sentences count from 1, as in the plan string.

use serde::{Deserialize, Serialize};

use crate::{
    align::{Adherence, Departure, Fault, Reading, SlotMention, align_record},
    facts::{Facts, Graph, Record},
    metrics::slot_error::{SlotError, plan_errors},
    plan::{Plan, Script, Turn},
    tokenizer::{Span, count_words},
};

/// The start and end of some words of the text, counted in Unicode characters.
pub type CharSpan = [usize; 2];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub id: serde_json::Value,
    pub text: String,
    pub sentences: Vec<String>,
    /// The plan that was asked for, or that the planner chose.
    pub plan: String,
    pub words: usize,
    pub mentions: Vec<Mention>,
    pub violations: Vec<Violation>,
    /// The sentences for which the model had no fluent wording, and a plain one stands.
    pub plain_sentences: Vec<usize>,
}

/// Words that say a fact.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mention {
    pub fact: usize,
    pub sentence: usize,
    pub span: CharSpan,
}

/// One way in which the text departs from the request.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Violation {
    pub kind: ViolationKind,
    pub message: String,
    pub fact: Option<usize>,
    pub span: Option<CharSpan>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ViolationKind {
    Missing,
    Added,
    Repeated,
    WrongValue,
    WrongSentence,
    WrongPosition,
    SentenceCount,
    Unfinished,
}

impl Violation {
    pub(super) fn of_text(kind: ViolationKind, message: String) -> Self {
        Self { kind, message, fact: None, span: None }
    }
}

impl Response {
    fn new(
        plan: &Plan,
        text: String,
        sentences: &[Span],
        mentions: Vec<Mention>,
        mut violations: Vec<Violation>,
    ) -> Self {
        let (found, planned) = (sentences.len(), plan.sentences().len());
        if found != planned {
            let message = format!(
                "The plan has {planned} sentence{}, and the text has {found}.",
                if planned == 1 { "" } else { "s" }
            );
            violations.push(Violation::of_text(ViolationKind::SentenceCount, message));
        }
        Self {
            id: serde_json::Value::Null,
            sentences: sentences.iter().map(|span| text[span.clone()].to_owned()).collect(),
            plan: plan.to_string(),
            words: count_words(&text),
            mentions,
            violations,
            plain_sentences: Vec::new(),
            text,
        }
    }

    /// Reads back a text that may word a restaurant's values in any way, and holds it against the plan.
    pub fn check_paraphrased(record: &Record, plan: &Plan, text: String) -> Self {
        let alignment = align_record(record, &text);
        let mention = |found: &SlotMention| match found.reading {
            Reading::Says(fact) => Some(Mention {
                fact: fact + 1,
                sentence: found.sentence + 1,
                span: char_span(&text, &found.span),
            }),
            _ => None,
        };
        let mentions = alignment.mentions.iter().filter_map(mention).collect();
        let violations = plan_errors(record, plan, &alignment)
            .iter()
            .map(|error| describe(error, record, &text))
            .collect();
        Self::new(plan, text, &alignment.sentences, mentions, violations)
    }

    /// Reads back a text that should copy its values, and holds it against the plan.
    pub fn check_copied(facts: &Facts, plan: &Plan, text: String) -> Self {
        let graph = Graph::new(facts);
        let adherence = Adherence::of(&graph, &Script::of(&graph, plan), &text);
        let mention = |(turn, sentence, span): &(Turn, usize, Span)| Mention {
            fact: if graph.is_record { turn.entity } else { turn.fact } + 1,
            sentence: sentence + 1,
            span: char_span(&text, span),
        };
        let mentions = adherence.taken.iter().map(mention).collect();
        let violations = adherence
            .departures
            .iter()
            .map(|departure| describe_departure(departure, facts, &text))
            .collect();
        Self::new(plan, text, &adherence.sentences, mentions, violations)
    }
}

fn describe_departure(departure: &Departure, facts: &Facts, text: &str) -> Violation {
    let words = departure.span.clone().map_or("", |span| &text[span]);
    let (fact, sentence) =
        (departure.fact.map(|fact| facts.describe(fact)).unwrap_or_default(), departure.sentence + 1);
    let (kind, message) = match departure.fault {
        Fault::Missing => {
            (ViolationKind::Missing, format!("{fact} is not said in its place in sentence {sentence}."))
        }
        Fault::Added => (ViolationKind::Added, format!("“{words}” has no part in sentence {sentence}.")),
        Fault::Repeated => {
            (ViolationKind::Repeated, format!("“{words}” comes again in sentence {sentence}."))
        }
        Fault::OutOfOrder => {
            (ViolationKind::WrongPosition, format!("“{words}” is out of order in sentence {sentence}."))
        }
        Fault::WrongPolarity => (ViolationKind::WrongValue, format!("“{words}” is not true of {fact}.")),
    };
    Violation {
        kind,
        message,
        fact: departure.fact.map(|fact| fact + 1),
        span: departure.span.as_ref().map(|span| char_span(text, span)),
    }
}

fn describe(error: &SlotError, record: &Record, text: &str) -> Violation {
    let (kind, mention, complaint) = match *error {
        SlotError::Missing { fact } => {
            let message = format!("{} is not said.", record.slots()[fact]);
            return Violation { fact: Some(fact + 1), ..Violation::of_text(ViolationKind::Missing, message) };
        }
        SlotError::Added(mention) if mention.fact().is_some() => {
            (ViolationKind::Added, mention, "was to be left unsaid".to_owned())
        }
        SlotError::Added(mention) => (ViolationKind::Added, mention, "is not among the facts".to_owned()),
        SlotError::Repeated(mention) => (ViolationKind::Repeated, mention, "repeats a fact".to_owned()),
        SlotError::WrongValue(mention) => {
            let given = mention.fact().map(|fact| record.slots()[fact].to_string()).unwrap_or_default();
            (ViolationKind::WrongValue, mention, format!("is not true of {given}"))
        }
        SlotError::WrongSentence { mention, planned } => (
            ViolationKind::WrongSentence,
            mention,
            format!("is in sentence {}, not sentence {}", mention.sentence + 1, planned + 1),
        ),
        SlotError::WrongPosition(mention) => (
            ViolationKind::WrongPosition,
            mention,
            format!("is out of order in sentence {}", mention.sentence + 1),
        ),
    };
    Violation {
        kind,
        message: format!("“{}” {complaint}.", &text[mention.span.clone()]),
        fact: mention.fact().map(|fact| fact + 1),
        span: Some(char_span(text, &mention.span)),
    }
}

pub fn char_span(text: &str, span: &Span) -> CharSpan {
    [span.start, span.end].map(|offset| text[..offset].chars().count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reports_each_departure_with_its_words() {
        let record: Record = "name[Łódź], food[Indian], area[riverside], eatType[pub]".parse().unwrap();
        let response = Response::check_paraphrased(
            &record,
            &Plan::parse("1 2 4 / 3", 4).unwrap(),
            "Łódź has French food by the river.".into(),
        );
        let messages: Vec<_> = response.violations.iter().map(|violation| &violation.message).collect();
        assert_eq!(
            messages,
            [
                "eatType[pub] is not said.",
                "“French” is not true of food[Indian].",
                "“river” is in sentence 1, not sentence 2.",
                "The plan has 2 sentences, and the text has 1."
            ]
        );
        assert_eq!(
            response.mentions,
            [
                Mention { fact: 1, sentence: 1, span: [0, 4] },
                Mention { fact: 3, sentence: 1, span: [28, 33] }
            ]
        );
    }
}
