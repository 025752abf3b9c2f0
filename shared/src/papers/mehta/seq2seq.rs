//! Mehta et al.'s seq2seq planner (their section 2.1).
//!
//! Theirs writes the whole record again and can garble it. Ours writes only the slots' names and
//! the sentence breaks, under a mask, so its output is always a plan of the given slots.

use super::{KnownSlot, RecordCodec, Schema};
use crate::{
    facts::{FactsError, Record},
    order::Order,
    plan::Plan,
    runtime::{
        backend::softmax,
        bundle::{Architecture, Bundle, BundleError, TOKENIZER_FILE},
        model::Lstm,
        search::{Constraint, Hypothesis, Settings, Transition, search},
        tasks::expect_ready,
        tokenizer::{END, Vocabulary},
    },
};

/// The name of the shipped bundle that holds the seq2seq planner.
pub const SEQ2SEQ_MODEL: &str = "seq2seq-planner";

const BREAK: &str = "/";
const BEAM: usize = 8;

pub struct Seq2seqPlanner {
    codec: RecordCodec,
    lstm: Lstm,
}

/// Lets each slot through once, and no sentence end before it has one.
struct PlanMask {
    slots: Vec<u32>,
    sentence_break: u32,
}

impl Constraint for PlanMask {
    /// The unsaid slots, and whether the sentence has any yet.
    type State = (Vec<u32>, bool);

    fn start(&self) -> Self::State {
        (self.slots.clone(), false)
    }

    fn advance(&self, (unsaid, has_slot): &Self::State, token: u32) -> Transition<Self::State> {
        if unsaid.is_empty() {
            if token == END { Transition::Finish } else { Transition::Forbid }
        } else if unsaid.contains(&token) || token == self.sentence_break && *has_slot {
            let rest = unsaid.iter().copied().filter(|&slot| slot != token).collect();
            Transition::Continue((rest, token != self.sentence_break))
        } else {
            Transition::Forbid
        }
    }
}

impl Seq2seqPlanner {
    pub fn vocabulary(schema: &Schema) -> Vocabulary {
        Vocabulary::new(schema.slots.iter().map(|spec| spec.name.clone()).chain([BREAK.to_owned()]))
    }

    /// The tokens that the model should write for a plan.
    pub fn tokens<'a>(schema: &'a Schema, slots: &[KnownSlot], plan: &Plan) -> Vec<&'a str> {
        let name = |fact: usize| {
            slots.iter().find(|known| known.fact == fact).map(|known| schema.slots[known.slot].name.as_str())
        };
        let sentences =
            plan.sentences().iter().map(|steps| steps.iter().filter_map(|step| name(step.fact)).collect());
        sentences.collect::<Vec<Vec<&str>>>().join(&BREAK)
    }

    pub fn new(bundle: &Bundle) -> Result<Self, BundleError> {
        let Architecture::Planner(config) = bundle.manifest().card.architecture else {
            return Err(BundleError::WrongKind("a planner"));
        };
        let codec: RecordCodec = bundle.json(TOKENIZER_FILE)?;
        if codec.target != Self::vocabulary(&codec.schema) {
            return Err(BundleError::Inconsistent("its vocabulary is not its slots".to_owned()));
        }
        let lstm = Lstm::new(config, codec.source_size(), codec.target.size(), bundle.weights()?)?;
        Ok(Self { codec, lstm })
    }

    /// Up to `count` plans that say every slot, the likeliest first, each with its share of their probability.
    pub fn best(&self, record: &Record, count: usize) -> Result<Vec<(Plan, f32)>, FactsError> {
        let slots = self.codec.schema.resolve(record)?;
        let id = |token: &str| self.codec.target.id(token).expect("the vocabulary was checked");
        let ids: Vec<u32> = slots.iter().map(|known| id(&self.codec.schema.slots[known.slot].name)).collect();
        let any_plan = Plan::new(vec![(0..slots.len()).collect()], slots.len()).expect("a record has a slot");
        let decoder = self.lstm.encode(&self.codec.encode(&slots, &any_plan));
        let mask = PlanMask { slots: ids, sentence_break: id(BREAK) };
        let settings = Settings { beam: BEAM.max(count), max_tokens: 2 * slots.len(), seed: None };
        let mut found = expect_ready(search(&decoder, &mask, settings, |_| ()));
        found.order_by(|a, b| b.score.total_cmp(&a.score));
        let mut shares: Vec<f32> = found.iter().map(|hypothesis| hypothesis.score).collect();
        softmax(&mut shares);
        let to_plan = |hypothesis: &Hypothesis| {
            let fact =
                |token: &u32| mask.slots.iter().position(|slot| slot == token).map(|at| slots[at].fact);
            let sentences = hypothesis.tokens.split(|&token| token == mask.sentence_break);
            Plan::new::<usize>(
                sentences.map(|tokens| tokens.iter().filter_map(fact).collect()).collect(),
                slots.len(),
            )
            .expect("the mask lets only a plan through")
        };
        Ok(found.iter().map(to_plan).zip(shares).take(count).collect())
    }
}
