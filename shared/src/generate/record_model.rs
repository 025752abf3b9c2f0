//! Generation with Mehta et al.'s models. They decode freely: nothing holds them to the plan.

use super::{GenerateError, Request, Response, Violation, ViolationKind};
use crate::{
    bundle::{Bundle, BundleError, LstmConfig, PLANNER_FILE, TOKENIZER_FILE},
    facts::{Facts, Schema},
    model::Lstm,
    planner::TopFrequent,
    search::{Free, Settings, search},
    tokenizer::{END, RecordCodec},
};

const DEFAULT_BEAM: usize = 4;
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

    pub fn generate(&self, request: &Request) -> Result<Response, GenerateError> {
        if request.words.is_some() {
            return Err(GenerateError::Unsupported("write to a word count"));
        }
        let (Facts::Record(record), plan) = request.read()? else {
            return Err(GenerateError::Unsupported("read triples, only restaurant records"));
        };
        let slots = self.codec.schema.resolve(&record)?;
        let plan = plan.unwrap_or_else(|| self.planner.plan(&slots));

        let decoder = self.lstm.encode(&self.codec.encode(&slots, &plan));
        let constraint = Free { end: END, unwritable: self.codec.unwritable(&record) };
        let settings = Settings {
            beam: request.beam.unwrap_or(DEFAULT_BEAM),
            max_tokens: MAX_TOKENS,
            seed: request.seed,
        };
        let best =
            search(&decoder, &constraint, settings).into_iter().next().expect("free decoding may always end");

        let mut response = Response::check(&record, &plan, self.codec.decode(&best.tokens, &record));
        response.id = request.id.clone();
        if !best.finished {
            let message = format!("The model had not finished after {MAX_TOKENS} tokens.");
            response.violations.push(Violation::of_text(ViolationKind::Unfinished, message));
        }
        Ok(response)
    }
}
