use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{corpus, disk::files::read_text, evaluation::scores::Scores};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sayso score texts.txt --refs products.csv")]
pub struct Args {
    /// One text a line, for each row or each distinct input of the corpus, in order
    outputs: PathBuf,
    /// A corpus with references
    #[arg(long, value_name = "CORPUS_FILE")]
    refs: PathBuf,
    #[command(flatten)]
    columns: corpus::ColumnArgs,
    /// Ignore letter case, as the E2E challenge does
    #[arg(long)]
    lowercase: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let entries = corpus::read_with_references(&[&args.refs], &args.columns.reading()?)?;
    let mut outputs: Vec<String> = read_text(&args.outputs)?.lines().map(str::to_owned).collect();
    // `generate` gives a table a text for each row, even where rows share their facts.
    let mut rows: Vec<usize> = entries.iter().flat_map(|entry| entry.reference_lines.clone()).collect();
    rows.sort_unstable();
    rows.dedup();
    if outputs.len() == rows.len() && rows.len() > entries.len() {
        outputs = entries
            .iter()
            .map(|entry| outputs[rows.partition_point(|&row| row < entry.reference_lines[0])].clone())
            .collect();
    }
    // An empty line is an empty text, unless it trails after the last input.
    while outputs.len() > entries.len() && outputs.pop_if(|line| line.trim().is_empty()).is_some() {}
    ensure!(
        outputs.len() == entries.len(),
        "{} has {} lines, but the corpus has {} inputs",
        args.outputs.display(),
        outputs.len(),
        entries.len()
    );
    super::report::print(&Scores::of_texts(&outputs, &entries, args.lowercase), args.json)
}
