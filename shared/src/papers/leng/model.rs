//! Generation with Leng et al.'s Transformers. They decode freely: nothing holds them to the plan.

use std::sync::Arc;

use super::{
    LengthMethod, LengthPredictor, Progress, TripleCodec, TripleNotation, TripleSource, UNKNOWN_WORD,
};
use crate::{
    english::Piece,
    facts::{Facts, Graph},
    inspect::{InputToken, Pass, Watch, replay},
    papers::{Output, Refusal},
    plan::Plan,
    runtime::{
        bundle::{
            Bundle, BundleError, LENGTH_FILE, RELATIONS_FILE, TOKENIZER_FILE, TransformerConfig, Weights,
        },
        model::{Batcher, MAX_SOURCE_TOKENS, Transformer},
        search::{Constraint, Settings, Transition, search},
        tokenizer::END,
    },
};

/// A text that runs past this many tokens, and as many again for each fact, is going round in circles.
const TOKENS_PER_FACT: usize = 16;

pub struct TripleModel {
    codec: TripleCodec,
    lengths: LengthPredictor,
    /// The predicates that it was trained on, where its bundle lists them.
    relations: Option<Vec<String>>,
    pub transformer: Arc<Transformer>,
}

#[derive(Clone, Copy)]
pub struct TripleOptions {
    pub beam: usize,
    pub seed: Option<u64>,
    pub words: Option<usize>,
    /// Given without `words`, it has the length predicted.
    pub length_method: Option<LengthMethod>,
}

/// Free decoding that counts its words. Once it has `enough`, the end is always among the candidates.
struct LengthControl<'a> {
    pieces: Vec<Option<Piece<'a>>>,
    source: &'a TripleSource,
    enough: Option<usize>,
}

impl Constraint for LengthControl<'_> {
    type State = Progress;

    fn start(&self) -> Progress {
        Progress::default()
    }

    fn advance(&self, progress: &Progress, token: u32) -> Transition<Progress> {
        match self.pieces[token as usize] {
            None if token == END => Transition::Finish,
            None => Transition::Forbid,
            Some(piece) => Transition::Continue(progress.after(token, piece)),
        }
    }

    fn countdown(&self, progress: &Progress) -> u32 {
        progress.position(self.source)
    }

    fn forced(&self, progress: &Progress) -> Option<u32> {
        self.enough.is_some_and(|enough| progress.words >= enough).then_some(END)
    }
}

impl TripleModel {
    pub fn new(config: TransformerConfig, bundle: &Bundle, weights: Weights) -> Result<Self, BundleError> {
        let codec: TripleCodec = bundle.json(TOKENIZER_FILE)?;
        if config.countdown != codec.notation.positions() {
            return Err(BundleError::Inconsistent("its countdown does not suit its notation".to_owned()));
        }
        if codec.vocabulary.id(UNKNOWN_WORD).is_none() {
            return Err(BundleError::Inconsistent(format!("its vocabulary lacks {UNKNOWN_WORD}")));
        }
        let transformer = Transformer::new(config, codec.vocabulary.size(), weights)?.into();
        let relations = bundle.text(RELATIONS_FILE)?.map(|_| bundle.json(RELATIONS_FILE)).transpose()?;
        Ok(Self { codec, lengths: bundle.json(LENGTH_FILE)?, relations, transformer })
    }

    /// Whether training showed it this predicate or, where the bundle does not tell, each of its words.
    pub fn knows(&self, predicate: &str) -> bool {
        match &self.relations {
            Some(relations) => relations.iter().any(|known| known == predicate),
            None => predicate.split([' ', '/']).all(|word| self.codec.vocabulary.id(word).is_some()),
        }
    }

    fn graph(facts: &Facts) -> Result<Graph, Refusal> {
        Some(Graph::new(facts))
            .filter(|graph| !graph.is_record)
            .ok_or(Refusal::Unsupported("read a record, only triples"))
    }

    pub fn predict_words(&self, facts: &Facts, plan: &Plan) -> Result<usize, Refusal> {
        Ok(self.lengths.predict(&Self::graph(facts)?, plan))
    }

    /// `batcher` must be this model's.
    pub async fn write(
        &self,
        batcher: &Batcher,
        facts: &Facts,
        plan: &Plan,
        options: TripleOptions,
        watch: Watch<'_>,
    ) -> Result<Output, Refusal> {
        let graph = Self::graph(facts)?;
        let reads_length = self.codec.notation == TripleNotation::Brackets;
        let words =
            options.words.or_else(|| options.length_method.map(|_| self.lengths.predict(&graph, plan)));
        let (told, enough) = match options.length_method {
            Some(LengthMethod::Input) | None if reads_length => (words, None),
            Some(LengthMethod::Input) => {
                return Err(Refusal::Unsupported("read a length in its input"));
            }
            Some(LengthMethod::Decoding) | None => (None, words),
        };
        let source = self.codec.source(&graph, plan, told);
        if source.entities.len() > self.codec.placeholders() {
            return Err(Refusal::TooManyEntities(self.codec.placeholders()));
        }
        if source.tokens.len() > MAX_SOURCE_TOKENS {
            return Err(Refusal::TooLong);
        }
        let (ids, constraint) = (
            self.codec.ids(&source.tokens),
            LengthControl { pieces: self.codec.pieces(&graph, &source), source: &source, enough },
        );
        let writable = (0..).zip(&constraint.pieces).filter(|&(id, piece)| id == END || piece.is_some());
        let decoder = batcher.encode(&ids, Some(writable.map(|(id, _)| id).collect()));
        let max_tokens = TOKENS_PER_FACT * (1 + plan.steps().count());
        let settings = Settings { beam: options.beam, max_tokens, seed: options.seed };
        let on_step = |tokens: &[u32]| watch.draft(0, || self.codec.decode(&graph, &source, tokens));
        let found = search(&decoder, &constraint, settings, on_step).await;
        let best = found.into_iter().next().expect("free decoding may always end");

        let label = |id: u32| self.codec.vocabulary.token(id).to_owned();
        let show = |(&id, &fact): (&u32, &Option<usize>)| InputToken::new(id, label(id), fact);
        let mut pass = Pass::of_whole_text(ids.iter().zip(&source.facts).map(show).collect());
        if watch.inspects {
            pass.steps = replay(&decoder, &constraint, &best.tokens, END, label).await;
        }
        Ok(Output { text: self.codec.decode(&graph, &source, &best.tokens), hypothesis: best, pass, words })
    }
}
