//! Gathers the steps of searches that run side by side, and takes them in one pass.
//!
//! A row's result does not depend on the rows beside it, so batching changes no text.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    pin::pin,
    rc::Rc,
    sync::Arc,
    task::Poll,
};

use super::{
    Transformer,
    cache::{Chain, Slots},
    passes::{Beam, Row, Source},
};
use crate::{
    backend::{Backend, BackendError, Matrix, Program, add_scaled},
    model::{Decoder, Prediction},
    tasks::poll_once,
    tokenizer::Subwords,
};

/// Source tokens in one pass of the encoder, past which the next source waits for another.
const ENCODER_TOKENS: usize = 256;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stopped {
    Cancelled,
    Backend(BackendError),
}

pub struct Batcher {
    model: Arc<Transformer>,
    slots: Rc<RefCell<Slots>>,
    waiting: RefCell<Waiting>,
    /// Away while a pass runs.
    runner: Cell<Option<Runner>>,
    last: RefCell<Batch>,
}

#[derive(Default)]
struct Waiting {
    sources: Vec<Source>,
    rows: Vec<Row>,
    beams: Vec<Beam>,
    is_watched: bool,
}

struct Runner {
    backend: Box<dyn Backend>,
    program: Program,
    /// Last round's lists, kept for their capacity.
    spare: Waiting,
}

/// The decoder's last pass.
#[derive(Default)]
struct Batch {
    number: u64,
    output: Vec<f32>,
    logits: usize,
    rows: usize,
}

impl Batcher {
    pub fn new(model: Arc<Transformer>, backend: Box<dyn Backend>) -> Self {
        Self {
            slots: Slots::new(model.slot_size()),
            model,
            waiting: RefCell::default(),
            runner: Cell::new(Some(Runner {
                backend,
                program: Program::default(),
                spare: Waiting::default(),
            })),
            last: RefCell::default(),
        }
    }

    /// Has the next batch read a non-empty source. `shortlist` limits the output layer to the model's
    /// common tokens and these rising ones.
    pub fn encode(&self, ids: &[u32], mut shortlist: Option<Vec<u32>>) -> EncodedSource<'_> {
        let common = if shortlist.is_some() { &self.model.common.0[..] } else { &[] };
        shortlist.iter_mut().for_each(|tokens| tokens.retain(|token| common.binary_search(token).is_err()));
        let mut chain = Chain::new(&self.slots);
        ids.iter().for_each(|_| chain.push());
        self.waiting.borrow_mut().sources.push(Source { ids: ids.to_vec(), chain: chain.clone() });
        let embedding = &self.model.embedding;
        let output_layer =
            shortlist.as_ref().map_or_else(|| embedding.clone(), |tokens| embedding.select(tokens));
        EncodedSource { batcher: self, chain, output_layer, common, shortlist }
    }

    /// Runs `work` and the steps that it asks for. Between batches, `go_on` may let other things happen, or end it.
    pub async fn drive<T>(
        &self,
        work: impl Future<Output = T>,
        go_on: impl AsyncFn() -> bool,
    ) -> Result<T, Stopped> {
        let mut work = pin!(work);
        loop {
            if let Poll::Ready(result) = poll_once(work.as_mut()) {
                return Ok(result);
            }
            let mut runner = self.runner.take().expect("one driver runs at a time");
            let outcome = self.run_waiting(&mut runner).await;
            self.runner.set(Some(runner));
            outcome.map_err(Stopped::Backend)?;
            if !go_on().await {
                return Err(Stopped::Cancelled);
            }
        }
    }

    async fn run_waiting(&self, Runner { backend, program, spare }: &mut Runner) -> Result<(), BackendError> {
        std::mem::swap(spare, &mut self.waiting.borrow_mut());
        let Batch { number, mut output, .. } = self.last.take();
        program.clear();
        program.cache_size = self.slots.borrow().floats();
        // The passes share one program, and each takes over the scratch memory of the one before.
        let (mut first, mut tokens, mut most_scratch) = (0, 0, 0);
        for (index, source) in spare.sources.iter().enumerate() {
            tokens += source.ids.len();
            if tokens >= ENCODER_TOKENS || index + 1 == spare.sources.len() {
                self.model.encoder_pass(&spare.sources[first..=index], program);
                most_scratch = most_scratch.max(std::mem::take(&mut program.scratch_size));
                (first, tokens) = (index + 1, 0);
            }
        }
        self.model.decoder_pass(&spare.rows, &spare.beams, spare.is_watched, program);
        program.scratch_size = program.scratch_size.max(most_scratch);
        let outcome = backend.run(program, &mut output).await;
        let logits = spare.rows.len() * self.model.common.0.len()
            + spare.beams.iter().map(Beam::logits).sum::<usize>();
        self.last.replace(Batch { number: number + 1, output, logits, rows: spare.rows.len() });
        spare.sources.clear();
        spare.rows.clear();
        spare.beams.clear();
        spare.is_watched = false;
        outcome
    }
}

pub struct EncodedSource<'a> {
    batcher: &'a Batcher,
    chain: Chain,
    output_layer: Matrix,
    common: &'a [u32],
    shortlist: Option<Vec<u32>>,
}

/// A hypothesis's tokens so far.
#[derive(Clone)]
pub struct Past(Chain);

impl Decoder for EncodedSource<'_> {
    type State = Past;

    fn start(&self) -> (Past, u32) {
        (Past(Chain::new(&self.batcher.slots)), Subwords::START)
    }

    fn token(&self, column: usize) -> u32 {
        self.shortlist.as_ref().map_or(column as u32, |own| {
            *self.common.get(column).unwrap_or_else(|| &own[column - self.common.len()])
        })
    }

    fn column(&self, token: u32) -> Option<usize> {
        let Some(own) = &self.shortlist else { return Some(token as usize) };
        self.common
            .binary_search(&token)
            .or_else(|_| own.binary_search(&token).map(|at| self.common.len() + at))
            .ok()
    }

    async fn step(
        &self,
        states: &mut [Past],
        tokens: &[u32],
        countdown: &[u32],
        prediction: &mut Prediction,
    ) {
        let (rows, first_logit) = {
            let waiting = &mut *self.batcher.waiting.borrow_mut();
            let (first_row, first_logit) =
                (waiting.rows.len(), waiting.beams.iter().map(Beam::logits).sum::<usize>());
            for ((Past(chain), &token), &countdown) in states.iter_mut().zip(tokens).zip(countdown) {
                chain.push();
                waiting.rows.push(Row { token, countdown, chain: chain.clone() });
            }
            let rows = first_row..waiting.rows.len();
            let (source, output_layer) = (self.chain.clone(), self.output_layer.clone());
            waiting.beams.push(Beam { rows: rows.clone(), source, output_layer });
            waiting.is_watched |= prediction.attention.is_some();
            (rows, first_logit)
        };
        let before = self.batcher.last.borrow().number;
        poll_fn(|_| if self.batcher.last.borrow().number > before { Poll::Ready(()) } else { Poll::Pending })
            .await;

        let batch = self.batcher.last.borrow();
        prediction.logits.clear();
        let (all_common, own) = (self.batcher.model.common.0.len(), self.output_layer.outputs());
        for (number, row) in rows.clone().enumerate() {
            prediction.logits.extend(&batch.output[row * all_common..][..self.common.len()]);
            prediction
                .logits
                .extend(&batch.output[batch.rows * all_common + first_logit + number * own..][..own]);
        }
        if let Some(attention) = &mut prediction.attention {
            // The mean over layers and heads.
            let (config, length) = (self.batcher.model.config, self.chain.len());
            let (weights, count) = (&batch.output[batch.logits..], config.decoder_layers * config.heads);
            *attention = vec![0.0; rows.len() * length];
            for (index, weights) in weights.chunks(weights.len() / (count * batch.rows)).enumerate() {
                let row = index / config.heads % batch.rows;
                if rows.contains(&row) {
                    add_scaled(
                        &mut attention[(row - rows.start) * length..][..length],
                        weights,
                        1.0 / count as f32,
                    );
                }
            }
        }
    }
}
