use std::path::PathBuf;

use anyhow::Result;

use super::run_args::RunArgs;
use crate::{
    corpus::ColumnArgs,
    pipeline::{Destination, train},
    training::device::DeviceChoice,
    tune::Tuning,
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

pub fn run(args: &Args) -> Result<()> {
    let device = args.device.open()?;
    if shared::formats::Format::of(&args.file.to_string_lossy()) != shared::formats::Format::Lines {
        let (table, reading) = (&args.file, args.columns.reading()?);
        return Tuning {
            table,
            reading,
            style: args.columns.style.as_deref(),
            run: args.run.as_deref(),
            export: &args.export,
        }
        .run(&device);
    }
    anyhow::ensure!(
        args.columns == ColumnArgs::default() && args.export == Destination::default(),
        "--style, --subject, --text-column, --sheet, --out and --force are for a table; after a recipe, run `sayso export`"
    );
    let (recipe, run) = RunArgs { recipe: args.file.clone(), run: args.run.clone() }.open()?;
    let _lock = run.lock()?;
    train(&recipe, &run, &device)
}
