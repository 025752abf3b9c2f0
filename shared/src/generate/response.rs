//! What the user gets. Facts and sentences count from 1, as in the plan string.

use serde::{Deserialize, Serialize};

use crate::{
    align::{Reading, SlotMention, align_record},
    facts::Record,
    metrics::slot_error::{SlotError, plan_errors},
    plan::Plan,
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
    /// Reads `text` back with the aligner, and holds it against the plan.
    pub fn check(record: &Record, plan: &Plan, text: String) -> Self {
        let alignment = align_record(record, &text);
        let mention = |found: &SlotMention| match found.reading {
            Reading::Says(fact) => Some(Mention {
                fact: fact + 1,
                sentence: found.sentence + 1,
                span: char_span(&text, &found.span),
            }),
            _ => None,
        };
        let mut violations: Vec<Violation> = plan_errors(record, plan, &alignment)
            .iter()
            .map(|error| describe(error, record, &text))
            .collect();
        let (found, planned) = (alignment.sentences.len(), plan.sentences().len());
        if found != planned {
            let message = format!(
                "The plan has {planned} sentence{}, and the text has {found}.",
                if planned == 1 { "" } else { "s" }
            );
            violations.push(Violation::of_text(ViolationKind::SentenceCount, message));
        }
        Self {
            id: serde_json::Value::Null,
            sentences: alignment.sentences.iter().map(|span| text[span.clone()].to_owned()).collect(),
            plan: plan.to_string(),
            words: count_words(&text),
            mentions: alignment.mentions.iter().filter_map(mention).collect(),
            violations,
            text,
        }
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
        let response = Response::check(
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
