use std::path::PathBuf;

use anyhow::Result;

use crate::{corpus, evaluation::evaluate, models};

#[derive(clap::Args)]
pub struct Args {
    /// A corpus with references
    corpus: PathBuf,
    /// A shipped model's name, or a bundle's folder
    #[arg(long, value_name = "NAME|DIR", default_value = models::DEFAULT)]
    model: String,
    /// Hypotheses to keep; 1 is greedy search [default: 4]
    #[arg(long, value_name = "N")]
    beam: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let entries = corpus::read_with_references(&[&args.corpus])?;
    super::report::print(&evaluate(&models::generator(&args.model)?, &entries, args.beam)?, args.json)
}
