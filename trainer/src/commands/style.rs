use std::{io::Write, path::PathBuf};

use anyhow::Result;

use crate::{
    corpus::ColumnArgs,
    models::ModelArgs,
    starter::{ideas, starter},
};

#[derive(clap::Args)]
#[command(after_help = "Example:
  sayso style products.csv > style.toml
  sayso generate products.csv --style style.toml")]
pub struct Args {
    /// A table, or any other file that `generate` reads
    file: PathBuf,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (style, notes) = starter(&args.file, &args.columns.reading()?, &args.model.load()?)?;
    notes.iter().for_each(|note| eprintln!("note: {note}"));
    Ok(write!(
        std::io::stdout(),
        "# Each {{}} is a cell's value. Any line may be changed or removed.\n{}{}",
        style.to_toml(),
        ideas(&style)
    )?)
}
