use anyhow::{Context, Result};
use candle_core::Device;

use super::{RunArgs, prepare::prepare};
use crate::{
    dataset::Dataset,
    network,
    nn::Parameters,
    training::{self, Job},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Where to train; CUDA needs a build with `--features cuda`
    #[arg(long, value_enum, default_value_t)]
    device: DeviceChoice,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum DeviceChoice {
    #[default]
    Auto,
    Cpu,
    Cuda,
}

pub fn run(args: &Args) -> Result<()> {
    let device = match args.device {
        DeviceChoice::Auto => Device::new_cuda(0).unwrap_or(Device::Cpu),
        DeviceChoice::Cpu => Device::Cpu,
        DeviceChoice::Cuda => Device::new_cuda(0)
            .map_err(|error| anyhow::anyhow!("{}", error.to_string().lines().next().unwrap_or_default()))
            .context("cannot use CUDA")?,
    };
    let (recipe, run) = args.run.open()?;
    // A run goes on with the examples that it began with, even if a later Sayso would prepare others.
    let dataset =
        if run.checkpoint().exists() { Dataset::load(&run.data())? } else { prepare(&recipe, &run)? };
    let mut parameters = Parameters::new(recipe.seed, &device);
    let (network, _) = network::build(&recipe, &dataset, &mut parameters)?;
    eprintln!("training {} on {}", recipe.name, if device.is_cpu() { "the CPU" } else { "CUDA" });
    let job = Job {
        network: network.as_ref(),
        parameters: &parameters,
        settings: &recipe.training,
        seed: recipe.seed,
        train: &dataset.train,
        dev: &dataset.dev,
        fingerprint: dataset.fingerprint(&recipe)?,
    };
    let progress = training::train(&job, &run)?;
    let best = progress.best().context("the run has no validation")?;
    eprintln!("best dev loss {:.4} at step {}; see {}", best.dev_loss, best.step, run.loss_plot().display());
    Ok(())
}
