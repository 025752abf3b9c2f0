use std::io::Write;

use anyhow::Result;
use serde_json::json;
use shared::{generate::Planner, notation};

use crate::models::ModelArgs;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sayso plan --facts 'Ada Quill | birthPlace | Łódź; Łódź | country | Poland'"
)]
pub struct Args {
    /// A record or triples
    #[arg(long, value_name = "TEXT")]
    facts: String,
    /// The most plans to list
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=100))]
    count: u8,
    /// learned, top-frequent, seq2seq, depth-first or random [default: the model's own]
    #[arg(long, value_name = "NAME")]
    planner: Option<Planner>,
    #[command(flatten)]
    model: ModelArgs,
    /// For random plans
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object a line, with the probability and the paper's notation
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (facts, _) = notation::read(&args.facts)?;
    for (plan, probability) in args.model.load()?.plans(&facts, args.planner, args.seed, args.count.into())? {
        let described = json!({ "plan": plan.to_string(), "probability": probability, "notation": notation::write(&facts, &plan) });
        writeln!(std::io::stdout(), "{}", if args.json { described.to_string() } else { plan.to_string() })?;
    }
    Ok(())
}
