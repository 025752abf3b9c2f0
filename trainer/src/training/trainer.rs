//! One optimizer step. A batch is dealt into shards, each with its own thread, so that every
//! operation runs in parallel and not only the matrix products.

use anyhow::{Context, Result};
use candle_core::{Tensor, backprop::GradStore};

use shared::runtime::bundle::Precision;

use super::optimizer::Optimizer;
use crate::{
    nn::{
        Batch, Example, Network, Parameters,
        ops::{self, Dropout},
    },
    recipe::Training,
};

pub struct Trainer<'a> {
    network: &'a dyn Network,
    parameters: &'a Parameters,
    settings: &'a Training,
    seed: u64,
    // Lasting threads keep their freed memory from one step to the next.
    threads: rayon::ThreadPool,
    pub(super) optimizer: Optimizer,
    /// How the weights are rounded while the model runs.
    pub(super) rounding: Option<Precision>,
}

impl<'a> Trainer<'a> {
    pub fn new(
        network: &'a dyn Network,
        parameters: &'a Parameters,
        settings: &'a Training,
        seed: u64,
    ) -> Result<Self> {
        // One thread feeds a GPU, so that its work is queued in the same order in every run.
        let (shards, threads_per_shard) = if parameters.device().is_cpu() {
            (settings.shards, (rayon::current_num_threads() / settings.shards).max(1))
        } else {
            (1, 1)
        };
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(shards * threads_per_shard)
            .start_handler(move |_| ops::mark_training_thread(threads_per_shard))
            .build()?;
        Ok(Self {
            network,
            parameters,
            settings,
            seed,
            threads,
            optimizer: Optimizer::new(parameters, settings)?,
            rounding: None,
        })
    }

    /// Takes step number `step` (from 1), and gives the loss per token.
    pub fn step(&mut self, batch: &[&Example], step: usize, learning_rate: f32) -> Result<f32> {
        let tokens = label_count(batch.iter().copied());
        let learn = |shard: usize, batch: &Batch| {
            let mut dropout =
                Dropout::new(self.settings.dropout, self.seed, (step * self.settings.shards + shard) as u64);
            let logits = self.network.logits(batch, &mut dropout)?;
            let loss = (ops::cross_entropy(&logits, &batch.labels, self.settings.label_smoothing)?
                / f64::from(tokens))?;
            Ok((loss.to_scalar::<f32>()?, self.gradients(loss.backward()?)?))
        };
        let results = self.parameters.while_rounded(self.rounding, || self.on_shards(batch, learn))?;
        let (losses, gradients): (Vec<f32>, Vec<Vec<Tensor>>) = results.into_iter().unzip();
        self.threads.install(|| self.optimizer.step(&gradients, step, learning_rate))?;
        Ok(losses.iter().sum())
    }

    /// The loss per token, without dropout or smoothing.
    pub fn loss(&self, examples: &[Example]) -> Result<f32> {
        self.parameters.while_rounded(self.rounding, || self.mean_loss(examples))
    }

    fn mean_loss(&self, examples: &[Example]) -> Result<f32> {
        let mut total = 0.0;
        for batch in examples.chunks(self.settings.batch_size) {
            let losses = self.on_shards(&batch.iter().collect::<Vec<_>>(), |_, batch| {
                let logits = self.network.logits(batch, &mut Dropout::off())?;
                Ok(ops::cross_entropy(&logits, &batch.labels, 0.0)?.to_scalar::<f32>()?)
            })?;
            total += losses.iter().sum::<f32>();
        }
        Ok(total / label_count(examples.iter()))
    }

    /// In the order of the parameters. Some candle operations cut the gradient in silence, so a
    /// parameter without one is an error.
    fn gradients(&self, mut store: GradStore) -> Result<Vec<Tensor>> {
        let vars = self.parameters.vars().iter();
        vars.map(|(name, var)| store.remove(var).with_context(|| format!("{name} got no gradient"))).collect()
    }

    fn on_shards<R: Send>(
        &self,
        batch: &[&Example],
        work: impl Fn(usize, &Batch) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let device = self.parameters.device();
        let mut shards: Vec<Vec<&Example>> =
            vec![Vec::new(); if device.is_cpu() { self.settings.shards.min(batch.len()) } else { 1 }];
        let size = |example: &Example| example.source.len() + example.target.len();
        let mut longest_first = batch.to_vec();
        longest_first.sort_by_key(|example| std::cmp::Reverse(size(example)));
        for example in longest_first {
            let lightest =
                shards.iter_mut().min_by_key(|shard| shard.iter().copied().map(size).sum::<usize>());
            lightest.expect("there is a shard").push(example);
        }
        let results = self.threads.broadcast(|thread| {
            let examples = shards.get(thread.index())?;
            Some(
                Batch::new(examples, device)
                    .map_err(Into::into)
                    .and_then(|batch| work(thread.index(), &batch)),
            )
        });
        results.into_iter().flatten().collect()
    }
}

fn label_count<'a>(examples: impl Iterator<Item = &'a Example>) -> f32 {
    examples.map(|example| example.target.len() - 1).sum::<usize>() as f32
}
