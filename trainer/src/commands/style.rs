use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use shared::{
    formats::Row,
    table::chat::{SURVEYED_ROWS, prompt},
};

use crate::{
    corpus::{self, ColumnArgs, Reading},
    generation::starter::starter,
    models::ModelArgs,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sayso style products.csv > style.toml
  sayso generate products.csv --style style.toml

  sayso style products.csv --prompt      # for your chat model, whose answer you save
  sayso generate products.csv --style answer.txt")]
pub struct Args {
    /// A table, or any other file that `generate` reads
    file: PathBuf,
    /// Print a request that has a chat model write the style; Sayso sends it nowhere
    #[arg(long)]
    prompt: bool,
    /// Leave the sample rows, and every other cell, out of that request
    #[arg(long, requires = "prompt")]
    no_rows: bool,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    model: ModelArgs,
}

fn request(args: &Args, reading: &Reading) -> Result<String> {
    let mut rows = corpus::rows(&args.file, reading)?;
    let table = rows
        .table
        .take()
        .with_context(|| format!("{} is no table, which --prompt needs", args.file.display()))?;
    let sample: Vec<Row> =
        rows.take(if args.no_rows { 0 } else { SURVEYED_ROWS }).collect::<Result<_, _>>()?;
    let facts: Vec<_> = sample.iter().map(|row| &row.request.facts).collect();
    Ok(prompt(&args.file.to_string_lossy(), &table.schema, &facts))
}

pub fn run(args: &Args) -> Result<()> {
    let (mut reading, (bundle, knowledge)) =
        (args.columns.reading()?, args.model.bundle_for(Some(&args.file))?);
    reading.options.knowledge = knowledge;
    let text = if args.prompt {
        request(args, &reading)?
    } else {
        let starter = starter(&args.file, &reading, &args.model.generator(bundle)?)?;
        starter.notes.iter().for_each(|note| eprintln!("note: {note}"));
        starter.to_toml()
    };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}
