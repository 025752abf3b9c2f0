use std::{io::Write, path::PathBuf};

use anyhow::Result;

use crate::corpus::fetch::{E2E, WEBNLG};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Download a corpus, check it and unpack it
    #[command(after_help = "Example:\n  sayso data fetch e2e")]
    Fetch {
        corpus: Corpus,
        /// The folder to unpack it in
        #[arg(long, value_name = "DIR", default_value = "data")]
        data: PathBuf,
        /// A mirror of its archive
        #[arg(long)]
        url: Option<String>,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Corpus {
    /// Restaurant records
    E2e,
    /// Triples from DBpedia
    Webnlg,
}

pub fn run(Args::Fetch { corpus, data, url }: &Args) -> Result<()> {
    let source = match corpus {
        Corpus::E2e => E2E,
        Corpus::Webnlg => WEBNLG,
    };
    eprintln!("{}\nLicence: {}", source.title, source.licence);
    let folder = source.fetch(url.as_deref().unwrap_or(source.url), data)?;
    Ok(writeln!(std::io::stdout(), "{}", folder.display())?)
}
