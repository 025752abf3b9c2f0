//! Generation with Leng et al.'s Transformers. They decode freely: nothing holds them to the plan.

use std::sync::Arc;

use super::{GenerateError, InputToken, LengthMethod, Pass, Response, Task, Text, inside::replay};
use crate::{
    facts::{Facts, Graph},
    plan::Plan,
    planner::LengthPredictor,
    runtime::{
        bundle::{Bundle, BundleError, LENGTH_FILE, TOKENIZER_FILE, TransformerConfig},
        model::{MAX_SOURCE_TOKENS, Transformer},
        search::{Constraint, Settings, Transition, search},
        tokenizer::END,
    },
    tokenizer::{Piece, TripleCodec, TripleNotation, TripleSource, UNKNOWN_WORD, Written},
};

/// A text that runs past this many tokens, and as many again for each fact, is going round in circles.
const TOKENS_PER_FACT: usize = 16;

pub struct TripleModel {
    codec: TripleCodec,
    lengths: LengthPredictor,
    pub(super) transformer: Arc<Transformer>,
}

/// Free decoding that counts its words. Once it has `enough`, the end is always among the candidates.
struct Counting<'a> {
    pieces: Vec<Option<Piece<'a>>>,
    source: &'a TripleSource,
    enough: Option<usize>,
}

impl Constraint for Counting<'_> {
    type State = Written;

    fn start(&self) -> Written {
        Written::default()
    }

    fn advance(&self, written: &Written, token: u32) -> Transition<Written> {
        match self.pieces[token as usize] {
            None if token == END => Transition::Finish,
            None => Transition::Forbid,
            Some(piece) => Transition::Continue(written.after(token, piece)),
        }
    }

    fn countdown(&self, written: &Written) -> u32 {
        written.position(self.source)
    }

    fn forced(&self, written: &Written) -> Option<u32> {
        self.enough.is_some_and(|enough| written.words >= enough).then_some(END)
    }
}

impl TripleModel {
    pub fn new(config: TransformerConfig, bundle: &Bundle) -> Result<Self, BundleError> {
        let codec: TripleCodec = bundle.json(TOKENIZER_FILE)?;
        if config.countdown != codec.notation.positions() {
            return Err(BundleError::Inconsistent("its countdown does not suit its notation".to_owned()));
        }
        if codec.vocabulary.id(UNKNOWN_WORD).is_none() {
            return Err(BundleError::Inconsistent(format!("its vocabulary lacks {UNKNOWN_WORD}")));
        }
        let transformer = Transformer::new(config, codec.vocabulary.size(), bundle.weights()?)?.into();
        Ok(Self { codec, lengths: bundle.json(LENGTH_FILE)?, transformer })
    }

    fn graph(facts: &Facts) -> Result<Graph, GenerateError> {
        Some(Graph::new(facts))
            .filter(|graph| !graph.is_record)
            .ok_or(GenerateError::Unsupported("read a record, only triples"))
    }

    pub fn predict_words(&self, facts: &Facts, plan: &Plan) -> Result<usize, GenerateError> {
        Ok(self.lengths.predict(&Self::graph(facts)?, plan))
    }

    pub(super) async fn write(
        &self,
        Task { session, facts, plan, request, watch }: Task<'_>,
    ) -> Result<Text, GenerateError> {
        let graph = Self::graph(facts)?;
        let reads_length = self.codec.notation == TripleNotation::Brackets;
        let words =
            request.words.or_else(|| request.length_method.map(|_| self.lengths.predict(&graph, plan)));
        let (told, enough) = match request.length_method {
            Some(LengthMethod::Input) | None if reads_length => (words, None),
            Some(LengthMethod::Input) => {
                return Err(GenerateError::Unsupported("read a length in its input"));
            }
            Some(LengthMethod::Decoding) | None => (None, words),
        };
        let source = self.codec.source(&graph, plan, told);
        if source.entities.len() > self.codec.placeholders() {
            return Err(GenerateError::TooManyEntities(self.codec.placeholders()));
        }
        if source.tokens.len() > MAX_SOURCE_TOKENS {
            return Err(GenerateError::TooLong);
        }
        let (ids, counting) = (
            self.codec.ids(&source.tokens),
            Counting { pieces: self.codec.pieces(&graph, &source), source: &source, enough },
        );
        let writable = (0..).zip(&counting.pieces).filter(|&(id, piece)| id == END || piece.is_some());
        let decoder = session.batcher().encode(&ids, Some(writable.map(|(id, _)| id).collect()));
        let max_tokens = TOKENS_PER_FACT * (1 + plan.steps().count());
        let settings = Settings { beam: request.beam(), max_tokens, seed: request.seed };
        let on_step = |tokens: &[u32]| watch.draft(0, || self.codec.decode(&graph, &source, tokens));
        let found = search(&decoder, &counting, settings, on_step).await;
        let best = found.into_iter().next().expect("free decoding may always end");

        let mut response =
            Response::check_aligned(facts, plan, self.codec.decode(&graph, &source, &best.tokens));
        response.check_ending(&best, words);
        let label = |id: u32| self.codec.vocabulary.token(id).to_owned();
        let show = |(&id, &fact): (&u32, &Option<usize>)| InputToken::new(id, label(id), fact);
        let mut pass = Pass::of_whole_text(ids.iter().zip(&source.facts).map(show).collect());
        if watch.inspects {
            pass.steps = replay(&decoder, &counting, &best.tokens, END, label).await;
        }
        Ok(Text { response, passes: vec![pass] })
    }
}
