//! Generation with the writer: one sentence at a time, held to the plan.

mod attachment;
mod candidate;
mod faithful;
mod length;
mod new_predicate;
mod plain;
mod sentence;
mod shortlist;

use std::sync::Arc;

use length::Wordings;
pub use plain::{copula, plain_clause, plain_sentence};
use sentence::{SentenceWriter, Wording};

use super::{GenerateError, Response, Task, Text};
use crate::{
    constraint::{COUNTDOWN_SIZE, Cues},
    facts::{Facts, Graph},
    papers::mehta::restaurant_schema,
    plan::{Plan, Script},
    planner::WriterPlanners,
    runtime::{
        bundle::{Bundle, BundleError, CUES_FILE, PLANNER_FILE, TOKENIZER_FILE, TransformerConfig},
        model::Transformer,
        tasks::map_concurrently,
    },
    tokenizer::WriterCodec,
};

/// Sentences whose steps are batched. More would gain little speed, and each holds memory.
const SENTENCES_AT_ONCE: usize = 8;

pub struct Writer {
    codec: WriterCodec,
    cues: Cues,
    pub(super) transformer: Arc<Transformer>,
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
        let transformer = transformer.with_common_tokens(shortlist::common(&codec)).into();
        Ok(Self { codec, cues: bundle.json(CUES_FILE)?, transformer, planners: bundle.json(PLANNER_FILE)? })
    }

    /// `None` unless the facts are a restaurant record of the kind that training had.
    pub fn top_frequent_plan(&self, facts: &Facts) -> Option<Plan> {
        let slots = restaurant_schema().resolve(facts.as_record()?).ok()?;
        Some(self.planners.top_frequent.as_ref()?.plan(&slots))
    }

    fn sentence_writers<'a>(
        &'a self,
        task: Task<'a>,
        graph: &'a Graph,
        scripts: &'a [Script],
    ) -> Vec<SentenceWriter<'a>> {
        scripts
            .iter()
            .enumerate()
            .map(|(index, script)| SentenceWriter::new(self, task, graph, script, index))
            .collect()
    }

    pub(super) async fn word_range(&self, task: Task<'_>, on_wider: &dyn Fn([usize; 2])) -> [usize; 2] {
        let graph = Graph::new(task.facts);
        length::range(&self.sentence_writers(task, &graph, &Script::of(&graph, task.plan)), on_wider).await
    }

    pub(super) async fn write(&self, task: Task<'_>) -> Result<Text, GenerateError> {
        let Task { facts, plan, request, .. } = task;
        if request.unmasked && request.words.is_some() {
            return Err(GenerateError::Unsupported("write to a word count without its mask"));
        }
        let graph = Graph::new(facts);
        let scripts = Script::of(&graph, plan);
        let writers = self.sentence_writers(task, &graph, &scripts);
        let wordings: Vec<Wording> = match request.words {
            Some(words) => length::fit(&writers, words).await?,
            None => {
                map_concurrently(SENTENCES_AT_ONCE, &writers, async |writer| writer.natural().await).await
            }
        };
        let passes =
            map_concurrently(SENTENCES_AT_ONCE, writers.iter().zip(&wordings), async |(writer, wording)| {
                writer.pass(wording).await
            })
            .await;
        let text = wordings.iter().map(|wording| wording.text.as_str()).collect::<Vec<_>>().join(" ");
        let mut response = Response::check_copied(facts, plan, text);
        response.plain_sentences = wordings
            .iter()
            .zip(1..)
            .filter(|(wording, _)| wording.origin.is_none())
            .map(|(_, number)| number)
            .collect();
        Ok(Text { response, passes })
    }
}
