use std::{collections::HashMap, path::PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use shared::generate::GivenFacts;

use crate::{
    corpus::{self, Entry},
    evaluation::model::{self, Outcome, Trial},
    files::{read_text, replace},
    models,
};

#[derive(clap::Args)]
pub struct Args {
    /// A corpus with references
    corpus: PathBuf,
    /// A shipped model's name, or a bundle's folder
    #[arg(long, value_name = "NAME|DIR", default_value = models::DEFAULT)]
    model: String,
    #[command(flatten)]
    trial: Trial,
    /// Take only inputs with at least this many facts
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_facts: usize,
    /// Take only this many inputs, evenly spaced
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Also score by group: a JSON object from input id to group, like WebNLG's instance types
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
    /// Write each input and its response to a new JSON Lines file
    #[arg(long, value_name = "FILE")]
    outputs: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.outputs {
        ensure!(!path.exists(), "{} already exists", path.display());
    }
    let groups: HashMap<String, String> = match &args.groups {
        Some(path) => serde_json::from_str(&read_text(path)?)
            .with_context(|| format!("cannot read the groups in {}", path.display()))?,
        None => HashMap::new(),
    };
    let mut entries = corpus::read_with_references(&[&args.corpus])?;
    entries.retain(|entry| entry.facts.count() >= args.min_facts);
    let entries = model::spread(entries, args.limit.unwrap_or(usize::MAX));
    ensure!(!entries.is_empty(), "no input is left to evaluate");

    let generator = models::generator(&args.model)?;
    let outcomes = model::run(&generator, &entries, args.trial)?;
    if let Some(path) = &args.outputs {
        let line = |Outcome { entry, response, resized }: &Outcome| {
            format!(
                "{}\n",
                json!({ "facts": GivenFacts::from(&entry.facts), "response": response, "resized": resized })
            )
        };
        replace(path, outcomes.iter().map(line).collect::<String>().as_bytes())?;
    }
    super::report::print(
        &model::score(&generator, &outcomes, |entry: &Entry| groups.get(&entry.id).cloned())?,
        args.json,
    )
}
