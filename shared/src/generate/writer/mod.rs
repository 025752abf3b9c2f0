//! Generation with the writer: one sentence at a time, held to the plan.

mod attachment;
mod candidate;
mod faithful;
mod length;
mod new_predicate;
mod plain;
mod sentence;

use length::Wordings;
pub use plain::{copula, plain_clause, plain_sentence};
use sentence::{SentenceWriter, Wording};

use super::{GenerateError, Request, Response};
use crate::{
    align::restaurant_schema,
    bundle::{Bundle, BundleError, CUES_FILE, PLANNER_FILE, TOKENIZER_FILE, TransformerConfig},
    constraint::{COUNTDOWN_SIZE, Cues},
    facts::{Facts, Graph},
    model::Transformer,
    plan::{Plan, Script},
    planner::WriterPlanners,
    tokenizer::WriterCodec,
};

pub struct Writer {
    codec: WriterCodec,
    cues: Cues,
    transformer: Transformer,
    pub(super) planners: WriterPlanners,
}

impl Writer {
    pub fn new(config: TransformerConfig, bundle: &Bundle) -> Result<Self, BundleError> {
        let codec: WriterCodec = bundle.json(TOKENIZER_FILE)?;
        if !codec.is_complete() || config.countdown != COUNTDOWN_SIZE {
            return Err(BundleError::Inconsistent(
                "it lacks a writer's placeholders, marks or countdown".to_owned(),
            ));
        }
        let transformer = Transformer::new(config, codec.subwords.size(), bundle.weights()?)?;
        Ok(Self { codec, cues: bundle.json(CUES_FILE)?, transformer, planners: bundle.json(PLANNER_FILE)? })
    }

    /// `None` unless the facts are a restaurant record of the kind that training had.
    pub fn top_frequent_plan(&self, facts: &Facts) -> Option<Plan> {
        let slots = restaurant_schema().resolve(facts.as_record()?).ok()?;
        Some(self.planners.top_frequent.as_ref()?.plan(&slots))
    }

    pub fn generate(&self, facts: &Facts, plan: &Plan, request: &Request) -> Result<Response, GenerateError> {
        if request.unmasked && request.words.is_some() {
            return Err(GenerateError::Unsupported("write to a word count without its mask"));
        }
        let graph = Graph::new(facts);
        let scripts = Script::of(&graph, plan);
        let writers = scripts.iter().map(|script| SentenceWriter::new(self, facts, &graph, script, request));
        let wordings: Vec<Wording> = match request.words {
            Some(words) => length::fit(&writers.collect::<Vec<_>>(), words)?,
            None => writers.map(|writer| writer.natural()).collect(),
        };
        let text = wordings.iter().map(|wording| wording.text.as_str()).collect::<Vec<_>>().join(" ");
        let mut response = Response::check_copied(facts, plan, text);
        response.plain_sentences = wordings
            .iter()
            .zip(1..)
            .filter(|(wording, _)| wording.is_plain)
            .map(|(_, number)| number)
            .collect();
        Ok(response)
    }
}
