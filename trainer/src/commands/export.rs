use anyhow::Result;

use super::run_args::RunArgs;
use crate::pipeline::{Destination, export};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sayso export recipe.toml --out my-model")]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(args: &Args) -> Result<()> {
    let (recipe, run) = args.run.open()?;
    export(&recipe, &run, &args.destination).map(drop)
}
