//! From a recipe's examples to its weights.

use anyhow::{Context, Result};
use candle_core::Device;

use super::{architecture, prepare::prepare, preview::Preview, provenance::provenance};
use crate::{
    dataset::Dataset,
    nn::Parameters,
    recipe::Recipe,
    training::{self, Job, run::Run},
};

/// The caller holds the run's lock.
pub fn train(recipe: &Recipe, run: &Run, device: &Device) -> Result<()> {
    // A run goes on with the examples that it began with, even if a later Sayso would prepare others.
    let dataset = if run.checkpoint().exists() { Dataset::load(&run.data())? } else { prepare(recipe, run)? };
    let mut parameters = Parameters::new(recipe.seed, device);
    let (network, card) = architecture::build(recipe, &dataset, &mut parameters)?;
    eprintln!("training {} on {}", recipe.name, if device.is_cpu() { "the CPU" } else { "CUDA" });
    let job = Job {
        network: network.as_ref(),
        parameters: &parameters,
        settings: &recipe.training,
        seed: recipe.seed,
        precision: recipe.precision(),
        train: &dataset.train,
        dev: &dataset.dev,
        provenance: provenance(recipe, &dataset)?,
        watcher: &Preview::new(recipe, &dataset, run, &parameters, card)?,
    };
    let state = training::train(&job, run)?;
    let best = state.best().context("the run has no validation")?;
    eprintln!("best dev loss {:.4} at step {}; see {}", best.dev_loss, best.step, run.loss_plot().display());
    Ok(())
}
