//! Generation with Mehta et al.'s models. They decode freely: nothing holds them to the plan.

use super::{GenerateError, Request, Response};
use crate::{
    bundle::{Bundle, BundleError, LstmConfig, PLANNER_FILE, TOKENIZER_FILE},
    facts::{Facts, KnownSlot, Record, Schema},
    model::Lstm,
    plan::Plan,
    planner::TopFrequent,
    search::{Free, Settings, search},
    tokenizer::{END, RecordCodec},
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

    pub fn generate(&self, facts: &Facts, plan: &Plan, request: &Request) -> Result<Response, GenerateError> {
        if request.words.is_some() {
            return Err(GenerateError::Unsupported("write to a word count"));
        }
        let (record, slots) = self.resolve(facts)?;
        let decoder = self.lstm.encode(&self.codec.encode(&slots, plan));
        let constraint = Free { end: END, unwritable: self.codec.unwritable(record) };
        let settings = Settings { beam: request.beam(), max_tokens: MAX_TOKENS, seed: request.seed };
        let best =
            search(&decoder, &constraint, settings).into_iter().next().expect("free decoding may always end");

        let mut response = Response::check_paraphrased(record, plan, self.codec.decode(&best.tokens, record));
        response.check_ending(&best, None);
        Ok(response)
    }
}
