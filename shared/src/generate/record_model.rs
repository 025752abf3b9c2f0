//! Generation with Mehta et al.'s models. They decode freely: nothing holds them to the plan.

use super::{GenerateError, InputToken, Pass, Response, Task, Text, inside::replay};
use crate::{
    facts::{Facts, KnownSlot, Record, Schema},
    plan::Plan,
    planner::TopFrequent,
    runtime::{
        bundle::{Bundle, BundleError, LstmConfig, PLANNER_FILE, TOKENIZER_FILE},
        model::Lstm,
        search::{Settings, Unconstrained, search},
        tokenizer::END,
    },
    tokenizer::RecordCodec,
};

const MAX_TOKENS: usize = 120;

pub struct RecordModel {
    codec: RecordCodec,
    planner: TopFrequent,
    lstm: Lstm,
}

impl RecordModel {
    pub fn new(config: LstmConfig, bundle: &Bundle) -> Result<Self, BundleError> {
        let codec: RecordCodec = bundle.json(TOKENIZER_FILE)?;
        let lstm = Lstm::new(config, codec.source_size(), codec.target.size(), bundle.weights()?)?;
        Ok(Self { codec, planner: bundle.json(PLANNER_FILE)?, lstm })
    }

    pub fn schema(&self) -> &Schema {
        &self.codec.schema
    }

    fn resolve<'a>(&self, facts: &'a Facts) -> Result<(&'a Record, Vec<KnownSlot>), GenerateError> {
        let record =
            facts.as_record().ok_or(GenerateError::Unsupported("read triples, only restaurant records"))?;
        Ok((record, self.codec.schema.resolve(record)?))
    }

    pub fn plan(&self, facts: &Facts) -> Result<Plan, GenerateError> {
        Ok(self.planner.plan(&self.resolve(facts)?.1))
    }

    pub(super) async fn write(
        &self,
        Task { facts, plan, request, watch, .. }: Task<'_>,
    ) -> Result<Text, GenerateError> {
        if request.words.is_some() {
            return Err(GenerateError::Unsupported("write to a word count"));
        }
        let (record, slots) = self.resolve(facts)?;
        let decoder = self.lstm.encode(&self.codec.encode(&slots, plan));
        let constraint = Unconstrained { end: END, unwritable: self.codec.unwritable(record) };
        let settings = Settings { beam: request.beam(), max_tokens: MAX_TOKENS, seed: request.seed };
        let on_step = |tokens: &[u32]| watch.draft(0, || self.codec.decode(tokens, record));
        let found = search(&decoder, &constraint, settings, on_step).await;
        let best = found.into_iter().next().expect("free decoding may always end");

        let mut response = Response::check_paraphrased(record, plan, self.codec.decode(&best.tokens, record));
        response.check_ending(&best, None);
        let show = |(id, fact): (u32, usize)| InputToken::new(id, self.codec.source_label(id), Some(fact));
        let mut pass = Pass::of_whole_text(self.codec.source(&slots, plan).into_iter().map(show).collect());
        if watch.inspects {
            pass.steps =
                replay(&decoder, &constraint, &best.tokens, END, |id| self.codec.target.token(id).to_owned())
                    .await;
        }
        Ok(Text { response, passes: vec![pass] })
    }
}
