//! A writer as its bundle holds it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{earlier_formats, sentence::Sentence, taught::TaughtSentences};
use crate::{
    facts::Facts,
    papers::mehta::TopFrequent,
    plan::Plan,
    runtime::{
        bundle::{Bundle, BundleError, PLANNER_FILE, TOKENIZER_FILE, TransformerConfig, Weights},
        model::{MAX_SOURCE_TOKENS, Transformer},
    },
    table::style::Style,
    writer::{
        codec::{PLACEHOLDERS, SourceToken, WriterCodec},
        lattice::Cost,
        lexicalization::Lexicalization,
        phrasebook::{Phrasebook, parse},
        planning::{LearnedPlanner, best_plans},
        wording::Answers,
    },
};

pub const PHRASEBOOK_FILE: &str = "phrasebook.txt";
pub const TAUGHT_FILE: &str = "taught.json";
/// How much more than the cheapest join the model's choice may cost.
const SLACK: Cost = 8;

/// A writer's `planner.json`: what it learned from the plans of the texts that it was taught.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct WriterPlanners {
    pub learned: LearnedPlanner,
    /// For restaurant records; `None` if it was taught none.
    pub top_frequent: Option<TopFrequent>,
}

impl WriterPlanners {
    /// Up to `count` plans with their probabilities: like those of its taught texts for such facts, or else an editor's.
    pub fn best(
        &self,
        phrasebook: &Phrasebook,
        facts: &Facts,
        style: &Style,
        count: usize,
    ) -> Vec<(Plan, f32)> {
        let lexicon = Lexicalization::styled(phrasebook, facts, style, &Answers::new());
        if self.learned.knows(&lexicon.graph) {
            self.learned.best(&lexicon.graph, count)
        } else {
            best_plans(&lexicon, count)
        }
    }
}

/// What a model reads of a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Draft,
    /// In bundle formats 2 and 3.
    Wordings,
    /// In bundle format 1, whose model answers no questions.
    Names,
}

pub struct WriterModel {
    pub codec: WriterCodec,
    pub phrasebook: Phrasebook,
    pub taught: TaughtSentences,
    pub planners: WriterPlanners,
    pub transformer: Arc<Transformer>,
    pub input: Input,
}

impl WriterModel {
    pub fn new(config: TransformerConfig, bundle: &Bundle, weights: Weights) -> Result<Self, BundleError> {
        let codec: WriterCodec = bundle.json(TOKENIZER_FILE)?;
        if !codec.is_complete() {
            return Err(BundleError::Inconsistent("it lacks a writer's placeholders".to_owned()));
        }
        let text = bundle.text(PHRASEBOOK_FILE)?;
        let blocks =
            parse(text.unwrap_or_default()).map_err(|cause| BundleError::damaged(PHRASEBOOK_FILE, cause))?;
        let input = match (codec.reads_drafts, text) {
            (true, _) => Input::Draft,
            (false, Some(_)) => Input::Wordings,
            (false, None) => Input::Names,
        };
        let transformer = Transformer::new(config, codec.subwords.size(), weights)?;
        let placeholders = (0..PLACEHOLDERS).map(|number| codec.placeholder(number)).collect();
        Ok(Self {
            transformer: transformer.with_common_tokens(placeholders).into(),
            codec,
            phrasebook: Phrasebook::new(blocks),
            taught: if text.is_some() { bundle.json(TAUGHT_FILE)? } else { TaughtSentences::default() },
            planners: bundle.json(PLANNER_FILE)?,
            input,
        })
    }

    /// Whether its texts depend on their values only as the grammar's do, which a fine-tuned writer's need not.
    pub fn reads_shapes(&self) -> bool {
        self.input == Input::Draft && self.taught.is_empty() && self.planners.learned.is_empty()
    }

    pub(super) fn slack(&self) -> Cost {
        match self.input {
            Input::Draft => SLACK,
            Input::Wordings => earlier_formats::WORDINGS_SLACK,
            Input::Names => earlier_formats::NAMES_SLACK,
        }
    }

    pub(super) fn source(&self, sentence: &Sentence) -> Option<Vec<SourceToken>> {
        let source = match self.input {
            _ if !sentence.fits() => return None,
            Input::Draft | Input::Wordings => sentence.source(&self.codec)?,
            Input::Names => earlier_formats::names(&self.codec, sentence.lexicon, sentence.script),
        };
        (source.len() <= MAX_SOURCE_TOKENS).then_some(source)
    }
}
