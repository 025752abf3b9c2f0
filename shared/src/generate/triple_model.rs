//! Generation with Leng et al.'s Transformers. They decode freely: nothing holds them to the plan.

use super::{GenerateError, LengthMethod, Request, Response};
use crate::{
    bundle::{Bundle, BundleError, LENGTH_FILE, TOKENIZER_FILE, TransformerConfig},
    facts::{Facts, Graph},
    model::Transformer,
    plan::Plan,
    planner::LengthPredictor,
    search::{Constraint, Settings, Verdict, search},
    tokenizer::{END, Piece, TripleCodec, TripleNotation, Written},
};

/// A text that runs past this many tokens, and as many again for each fact, is going round in circles.
const TOKENS_PER_FACT: usize = 16;

pub struct TripleModel {
    codec: TripleCodec,
    lengths: LengthPredictor,
    transformer: Transformer,
}

/// Free decoding that counts its words. Once it has `enough`, the end is always among the candidates.
struct Counting<'a> {
    pieces: Vec<Option<Piece<'a>>>,
    enough: Option<usize>,
}

impl Constraint for Counting<'_> {
    type State = Written;

    fn start(&self) -> Written {
        Written::default()
    }

    fn advance(&self, written: &Written, token: u32) -> Verdict<Written> {
        match self.pieces[token as usize] {
            None if token == END => Verdict::Finish,
            None => Verdict::Forbid,
            Some(piece) => Verdict::Continue(written.after(token, piece)),
        }
    }

    fn countdown(&self, written: &Written) -> u32 {
        written.position()
    }

    fn forced(&self, written: &Written) -> Option<u32> {
        self.enough.is_some_and(|enough| written.words >= enough).then_some(END)
    }
}

impl TripleModel {
    pub fn new(config: TransformerConfig, bundle: &Bundle) -> Result<Self, BundleError> {
        if config.countdown != Written::POSITIONS {
            let cause = format!("a Transformer's countdown must have {} rows", Written::POSITIONS);
            return Err(BundleError::Inconsistent(cause));
        }
        let codec: TripleCodec = bundle.json(TOKENIZER_FILE)?;
        let transformer = Transformer::new(config, codec.vocabulary.size(), bundle.weights()?)?;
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

    pub fn generate(&self, facts: &Facts, plan: &Plan, request: &Request) -> Result<Response, GenerateError> {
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
        let decoder = self.transformer.encode(&self.codec.ids(&source.tokens));
        let counting = Counting { pieces: self.codec.pieces(&graph, &source), enough };
        let max_tokens = TOKENS_PER_FACT * (1 + plan.steps().count());
        let settings = Settings { beam: request.beam(), max_tokens, seed: request.seed };
        let best =
            search(&decoder, &counting, settings).into_iter().next().expect("free decoding may always end");

        let mut response =
            Response::check_aligned(facts, plan, self.codec.decode(&graph, &source, &best.tokens));
        response.check_ending(&best, words);
        Ok(response)
    }
}
