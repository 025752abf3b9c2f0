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
    cache::{Sequence, SlotPool},
    passes::{Beam, DecoderRow, Source},
};
use crate::runtime::{
    backend::{Backend, BackendError, Matrix, Program, add_scaled},
    model::{Decoder, Prediction},
    tasks::poll_once,
    tokenizer::Subwords,
};

/// Source tokens in one pass of the encoder, past which the next source waits for another. Each takes 16 kB of
/// scratch memory, which a browser never gets back.
const ENCODER_TOKENS: usize = if cfg!(target_family = "wasm") { 32 } else { 128 };

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stopped {
    Cancelled,
    Backend(BackendError),
}

pub struct Batcher {
    model: Arc<Transformer>,
    slots: Rc<RefCell<SlotPool>>,
    waiting: RefCell<Queue>,
    /// Taken out while a pass runs, so that no borrow is held across an await.
    runner: Cell<Option<Runner>>,
    last: RefCell<BatchOutput>,
}

#[derive(Default)]
struct Queue {
    sources: Vec<Source>,
    rows: Vec<DecoderRow>,
    beams: Vec<Beam>,
    /// Rows that only leave their keys and values in the cache, each with its source.
    fed: Vec<(DecoderRow, Sequence)>,
    outputs_attention: bool,
}

struct Runner {
    backend: Box<dyn Backend>,
    program: Program,
    /// Last round's lists, kept for their capacity.
    spare: Queue,
}

/// The decoder's last pass.
#[derive(Default)]
struct BatchOutput {
    number: u64,
    /// The logits, and then any cross-attention weights.
    output: Vec<f32>,
    /// How much of `output` is logits.
    logits: usize,
    rows: usize,
    fed: usize,
}

impl Batcher {
    pub fn new(model: Arc<Transformer>, backend: Box<dyn Backend>) -> Self {
        Self {
            slots: SlotPool::new(model.slot_size()),
            model,
            waiting: RefCell::default(),
            runner: Cell::new(Some(Runner { backend, program: Program::default(), spare: Queue::default() })),
            last: RefCell::default(),
        }
    }

    /// Queues a non-empty source for the next batch's encoder pass. `shortlist` limits the output layer to the model's
    /// common tokens and these, whose ids must ascend.
    pub fn encode(&self, ids: &[u32], mut shortlist: Option<Vec<u32>>) -> EncodedSource<'_> {
        let common = if shortlist.is_some() { &self.model.common.0[..] } else { &[] };
        shortlist.iter_mut().for_each(|tokens| tokens.retain(|token| common.binary_search(token).is_err()));
        let mut sequence = Sequence::new(&self.slots);
        ids.iter().for_each(|_| sequence.push());
        self.waiting.borrow_mut().sources.push(Source { ids: ids.to_vec(), sequence: sequence.clone() });
        let embedding = &self.model.embedding;
        let output_layer =
            shortlist.as_ref().map_or_else(|| embedding.clone(), |tokens| embedding.select(tokens));
        EncodedSource { batcher: self, sequence, output_layer, common, shortlist }
    }

    /// Runs `work` and the steps that it asks for. Between batches, `should_continue` may let other things happen, or end it.
    pub async fn drive<T>(
        &self,
        work: impl Future<Output = T>,
        should_continue: impl AsyncFn() -> bool,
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
            if !should_continue().await {
                return Err(Stopped::Cancelled);
            }
        }
    }

    async fn run_waiting(&self, Runner { backend, program, spare }: &mut Runner) -> Result<(), BackendError> {
        std::mem::swap(spare, &mut self.waiting.borrow_mut());
        // The work may only wait for a part of itself that has just ended.
        if spare.sources.is_empty() && spare.rows.is_empty() && spare.fed.is_empty() {
            return Ok(());
        }
        let BatchOutput { number, mut output, .. } = self.last.take();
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
        self.model.decoder_pass(&spare.rows, &spare.beams, &spare.fed, spare.outputs_attention, program);
        program.scratch_size = program.scratch_size.max(most_scratch);
        let outcome = backend.run(program, &mut output).await;
        let logits = spare.rows.len() * self.model.common.0.len()
            + spare.beams.iter().map(Beam::logits).sum::<usize>();
        self.last.replace(BatchOutput {
            number: number + 1,
            output,
            logits,
            rows: spare.rows.len(),
            fed: spare.fed.len(),
        });
        spare.sources.clear();
        spare.rows.clear();
        spare.beams.clear();
        spare.fed.clear();
        spare.outputs_attention = false;
        outcome
    }
}

pub struct EncodedSource<'a> {
    batcher: &'a Batcher,
    sequence: Sequence,
    output_layer: Matrix,
    common: &'a [u32],
    shortlist: Option<Vec<u32>>,
}

/// The cached keys and values of a hypothesis's tokens so far.
#[derive(Clone)]
pub struct KeyValueCache(Sequence);

impl Decoder for EncodedSource<'_> {
    type State = KeyValueCache;

    fn start(&self) -> (KeyValueCache, u32) {
        (KeyValueCache(Sequence::new(&self.batcher.slots)), Subwords::START)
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

    async fn feed(&self, KeyValueCache(sequence): &mut KeyValueCache, token: u32) {
        sequence.push();
        let row = DecoderRow { token, countdown: 0, sequence: sequence.clone() };
        self.batcher.waiting.borrow_mut().fed.push((row, self.sequence.clone()));
    }

    async fn step(
        &self,
        states: &mut [KeyValueCache],
        tokens: &[u32],
        countdown: &[u32],
        prediction: &mut Prediction,
    ) {
        let (rows, first_logit) = {
            let waiting = &mut *self.batcher.waiting.borrow_mut();
            let (first_row, first_logit) =
                (waiting.rows.len(), waiting.beams.iter().map(Beam::logits).sum::<usize>());
            for ((KeyValueCache(sequence), &token), &countdown) in
                states.iter_mut().zip(tokens).zip(countdown)
            {
                sequence.push();
                waiting.rows.push(DecoderRow { token, countdown, sequence: sequence.clone() });
            }
            let rows = first_row..waiting.rows.len();
            let (source, output_layer) = (self.sequence.clone(), self.output_layer.clone());
            waiting.beams.push(Beam { rows: rows.clone(), source, output_layer });
            waiting.outputs_attention |= prediction.attention.is_some();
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
            // `[layers, rows, heads, longest source]` to this beam's `[rows, source]`, by the mean over layers
            // and heads.
            let (config, length) = (self.batcher.model.config, self.sequence.len());
            let (weights, count) = (&batch.output[batch.logits..], config.decoder_layers * config.heads);
            let all_rows = batch.rows + batch.fed;
            *attention = vec![0.0; rows.len() * length];
            for (index, weights) in weights.chunks(weights.len() / (count * all_rows)).enumerate() {
                let row = index / config.heads % all_rows;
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
