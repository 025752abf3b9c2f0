use std::path::PathBuf;

use anyhow::{Context, Result};
use candle_core::Device;

use super::{run_args::RunArgs, tune::Tuning};
use crate::{
    corpus::ColumnArgs,
    pipeline::{Destination, train},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sayso train products.csv     fine-tunes the writer on a table with a text column, and exports it
  sayso train recipe.toml      trains a recipe's model; `sayso export` makes its bundle

Ctrl-C saves a checkpoint, from which the same command goes on.")]
pub struct Args {
    /// A recipe (.toml), or facts with example texts in any format that `generate` reads
    #[arg(value_name = "RECIPE|TABLE")]
    file: PathBuf,
    /// The folder for data, checkpoints and logs [default: runs/NAME]
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
    /// Where to train; CUDA needs a build with `--features cuda`
    #[arg(long, value_enum, default_value_t)]
    device: DeviceChoice,
    #[command(flatten, next_help_heading = "For a table")]
    columns: ColumnArgs,
    #[command(flatten)]
    export: Destination,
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
    if shared::files::Format::of(&args.file.to_string_lossy()) != Ok(shared::files::Format::Lines) {
        let (table, columns) = (&args.file, args.columns.columns());
        return Tuning { table, columns, run: args.run.as_deref(), export: &args.export }.run(&device);
    }
    anyhow::ensure!(
        args.columns.columns() == Default::default() && args.export == Destination::default(),
        "--subject, --text-column, --out and --force are for a table; after a recipe, run `sayso export`"
    );
    let (recipe, run) = RunArgs { recipe: args.file.clone(), run: args.run.clone() }.open()?;
    train(&recipe, &run, &device)
}
