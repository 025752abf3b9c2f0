//! Generation with Mehta et al.'s models. They decode freely: nothing holds them to the plan.

use super::{KnownSlot, RecordCodec, Schema, TopFrequent};
use crate::{
    facts::{Facts, Record},
    inspect::{InputToken, Pass, Watch, replay},
    papers::{Output, Refusal},
    plan::Plan,
    runtime::{
        bundle::{Bundle, BundleError, LstmConfig, PLANNER_FILE, TOKENIZER_FILE, Weights},
        model::Lstm,
        search::{Settings, Unconstrained, search},
        tokenizer::END,
    },
};

const MAX_TOKENS: usize = 120;

pub struct RecordModel {
    codec: RecordCodec,
    planner: TopFrequent,
    lstm: Lstm,
}

impl RecordModel {
    pub fn new(config: LstmConfig, bundle: &Bundle, weights: Weights) -> Result<Self, BundleError> {
        let codec: RecordCodec = bundle.json(TOKENIZER_FILE)?;
        let lstm = Lstm::new(config, codec.source_size(), codec.target.size(), weights)?;
        Ok(Self { codec, planner: bundle.json(PLANNER_FILE)?, lstm })
    }

    pub fn schema(&self) -> &Schema {
        &self.codec.schema
    }

    fn resolve<'a>(&self, facts: &'a Facts) -> Result<(&'a Record, Vec<KnownSlot>), Refusal> {
        let record =
            facts.as_record().ok_or(Refusal::Unsupported("read triples, only restaurant records"))?;
        Ok((record, self.codec.schema.resolve(record).map_err(Refusal::Facts)?))
    }

    pub fn plan(&self, facts: &Facts) -> Result<Plan, Refusal> {
        Ok(self.planner.plan(&self.resolve(facts)?.1))
    }

    pub async fn write(
        &self,
        facts: &Facts,
        plan: &Plan,
        beam: usize,
        seed: Option<u64>,
        watch: Watch<'_>,
    ) -> Result<Output, Refusal> {
        let (record, slots) = self.resolve(facts)?;
        let decoder = self.lstm.encode(&self.codec.encode(&slots, plan));
        let constraint = Unconstrained { end: END, unwritable: self.codec.unwritable(record) };
        let settings = Settings { beam, max_tokens: MAX_TOKENS, seed };
        let on_step = |tokens: &[u32]| watch.draft(0, || self.codec.decode(tokens, record));
        let found = search(&decoder, &constraint, settings, on_step).await;
        let best = found.into_iter().next().expect("free decoding may always end");

        let show = |(id, fact): (u32, usize)| InputToken::new(id, self.codec.source_label(id), Some(fact));
        let mut pass = Pass::of_whole_text(self.codec.source(&slots, plan).into_iter().map(show).collect());
        if watch.inspects {
            pass.steps =
                replay(&decoder, &constraint, &best.tokens, END, |id| self.codec.target.token(id).to_owned())
                    .await;
        }
        Ok(Output { text: self.codec.decode(&best.tokens, record), hypothesis: best, pass, words: None })
    }
}
