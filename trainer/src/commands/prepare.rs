use anyhow::Result;

use super::run_args::RunArgs;
use crate::pipeline::prepare;

pub fn run(args: &RunArgs) -> Result<()> {
    let (recipe, run) = args.open()?;
    let _lock = run.lock()?;
    let dataset = prepare(&recipe, &run)?;
    eprintln!(
        "wrote {} training and {} dev examples to {}",
        dataset.train.len(),
        dataset.dev.len(),
        run.data().display()
    );
    Ok(())
}
