//! What a model read, and what it thought at each step.

use serde::{Deserialize, Serialize};

use crate::{
    order::Order,
    runtime::{
        backend::softmax,
        model::{Decoder, Prediction},
        search::{Constraint, Transition},
    },
};

/// How many of a step's likeliest tokens are kept.
const LIKELIEST: usize = 6;

/// One run of the model: over a sentence for the writer, and otherwise over the whole text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    pub sentence: Option<usize>,
    /// Empty where a plain wording stands.
    pub input: Vec<InputToken>,
    /// Empty unless they were asked for.
    pub steps: Vec<PassStep>,
    /// With the writer's steps: the tokens that its mask may ever let through, which alone it scores.
    pub shortlist: Vec<u32>,
    /// False if the session remembered the sentence.
    pub is_rewritten: bool,
}

/// A question that the writer's phrasebook left to its model.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asked {
    pub prompt: String,
    pub answer: String,
    pub input: Vec<u32>,
    /// The options' tokens.
    pub shortlist: Vec<u32>,
    /// As many of the answer's tokens as tell it from the other options.
    pub written: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputToken {
    pub id: u32,
    pub text: String,
    /// From 1.
    pub fact: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PassStep {
    pub written: Choice,
    pub likeliest: Vec<Choice>,
    /// For each token of the input: the mean over the decoder's layers and heads.
    pub attention: Vec<f32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub id: u32,
    pub text: String,
    pub probability: f32,
    /// False if the mask removed it.
    pub is_allowed: bool,
}

impl InputToken {
    /// Here `fact` counts from 0.
    pub(crate) fn new(id: u32, text: String, fact: Option<usize>) -> Self {
        Self { id, text, fact: fact.map(|fact| fact + 1) }
    }
}

impl Pass {
    pub(crate) fn of_whole_text(input: Vec<InputToken>) -> Self {
        Self { sentence: None, input, steps: Vec::new(), shortlist: Vec::new(), is_rewritten: true }
    }
}

/// What a caller wants to see of the work.
#[derive(Clone, Copy, Default)]
pub struct Watch<'a> {
    /// Sees each pass's text so far, by the pass's index.
    pub on_draft: Option<&'a dyn Fn(usize, String)>,
    /// Whether to replay each pass and fill in its steps.
    pub inspects: bool,
}

impl Watch<'_> {
    pub(crate) fn draft(self, pass: usize, text: impl FnOnce() -> String) {
        self.on_draft.inspect(|on_draft| on_draft(pass, text()));
    }
}

/// Takes the model through the tokens that a search chose, and then `end`.
pub(crate) async fn replay<D: Decoder, C: Constraint>(
    decoder: &D,
    constraint: &C,
    tokens: &[u32],
    end: u32,
    label: impl Fn(u32) -> String,
) -> Vec<PassStep> {
    let ((state, mut last), mut progress) = (decoder.start(), constraint.start());
    let (mut states, mut steps) = ([state], Vec::new());
    for &token in tokens.iter().chain([&end]) {
        let mut prediction = Prediction { logits: Vec::new(), attention: Some(Vec::new()) };
        decoder.step(&mut states, &[last], &[constraint.countdown(&progress)], &mut prediction).await;
        let mut shares = prediction.logits;
        softmax(&mut shares);
        let choice = |token: u32| Choice {
            id: token,
            text: label(token),
            probability: decoder.column(token).map_or(0.0, |column| shares[column]),
            is_allowed: !matches!(constraint.advance(&progress, token), Transition::Forbid),
        };
        let mut columns: Vec<usize> = (0..shares.len()).collect();
        columns.order_by(|&a, &b| shares[b].total_cmp(&shares[a]));
        steps.push(PassStep {
            written: choice(token),
            likeliest: columns.iter().take(LIKELIEST).map(|&column| choice(decoder.token(column))).collect(),
            attention: prediction.attention.unwrap_or_default(),
        });
        let Transition::Continue(next) = constraint.advance(&progress, token) else { break };
        (progress, last) = (next, token);
    }
    steps
}
