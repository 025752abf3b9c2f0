//! What the user gets. Facts and sentences count from 1, as in the plan string.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{error::GenerateError, measures::Measure};
use crate::{
    english::{Span, count_words},
    inspect::{Asked, Pass},
    metrics::Mean,
    plan::Plan,
    runtime::search::Hypothesis,
    table::Derived,
    writer::{Check, WordingSource},
};

/// The start and end of some words of the text, counted in Unicode characters.
pub type CharSpan = [usize; 2];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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
    /// The writer's wording of each fact that it says.
    pub wordings: Vec<FactWording>,
    /// The facts that the plan leaves out and that the writer's text shows anyway.
    pub implied: Vec<usize>,
    /// The other facts that it leaves out and that would tell a reader nothing.
    pub omitted: Vec<usize>,
    /// How many of the writer's sentences each check refused.
    pub refusals: BTreeMap<Check, usize>,
    /// The said facts whose value is not of its column's kind, each as it would be typed.
    pub odd_values: Vec<String>,
    /// The figures behind each said fact that the style derives.
    pub derived: Vec<Derived>,
    /// The optional facts that went for the text to fit.
    pub dropped: Vec<usize>,
    /// The style's further texts, by name.
    pub texts: IndexMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FactWording {
    pub fact: usize,
    /// Its column, slot or predicate.
    pub field: String,
    /// With `_` for the value.
    pub wording: String,
    pub source: WordingSource,
    /// The words that say it, without its subject. `None` where another fact's phrase says it too.
    pub span: Option<CharSpan>,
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
    WordCount,
    Unfinished,
    Wording,
    UnknownRelation,
}

impl Violation {
    pub(super) fn of_text(kind: ViolationKind, message: String) -> Self {
        Self { kind, message, fact: None, span: None }
    }
}

impl Response {
    pub(super) fn new(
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
            sentences: sentences.iter().map(|span| text[span.clone()].to_owned()).collect(),
            plan: plan.to_string(),
            words: count_words(&text),
            mentions,
            violations,
            text,
            ..Self::default()
        }
    }

    pub(super) fn add_text(
        &mut self,
        name: &str,
        written: Result<Self, GenerateError>,
    ) -> Result<(), GenerateError> {
        let Self { text, violations, .. } =
            written.map_err(|cause| GenerateError::InText(name.to_owned(), cause.into()))?;
        let of_text = |found: Violation| {
            Violation::of_text(found.kind, format!("In the text \"{name}\": {}", found.message))
        };
        self.violations.extend(violations.into_iter().map(of_text));
        self.texts.insert(name.to_owned(), text);
        Ok(())
    }

    /// Its text, and then the further ones with these names.
    pub fn all_texts(&self, further: &[String]) -> Vec<String> {
        let named = further.iter().map(|name| self.texts.get(name).cloned().unwrap_or_default());
        [self.text.clone()].into_iter().chain(named).collect()
    }

    /// Each violation, fallback and odd value, as a sentence.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let plain = self
            .plain_sentences
            .iter()
            .map(|number| format!("Sentence {number} fell back to plain wording."));
        let odd = self.odd_values.iter().map(|fact| format!("{fact} is unlike the rest of its column."));
        self.violations.iter().map(|violation| violation.message.clone()).chain(plain).chain(odd)
    }

    /// Reports a freely written text that ran out of tokens, or that missed its length.
    pub(super) fn check_ending(&mut self, written: &Hypothesis, words: Option<usize>) {
        if !written.finished {
            let message = format!("The model had not finished after {} tokens.", written.tokens.len());
            self.violations.push(Violation::of_text(ViolationKind::Unfinished, message));
        }
        if let Some(words) = words.filter(|&words| words != self.words) {
            let message = format!("The text has {} words, not {words}.", self.words);
            self.violations.push(Violation::of_text(ViolationKind::WordCount, message));
        }
    }
}

/// A response, the runs of the model that led to it, and its measures of control.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Text {
    pub response: Response,
    pub passes: Vec<Pass>,
    /// Empty unless the passes were inspected.
    pub questions: Vec<Asked>,
    pub scores: Vec<(Measure, Mean)>,
}

pub fn char_span(text: &str, span: &Span) -> CharSpan {
    [span.start, span.end].map(|offset| text[..offset].chars().count())
}
