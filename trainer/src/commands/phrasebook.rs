use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use shared::writer::PHRASEBOOK_FILE;

use super::report;
use crate::{
    evaluation::phrasebook_scores::PhrasebookScores,
    files::replace,
    models,
    phrasebook::{Coverage, PhrasebookFolder, Split, lint},
};

const MISSES_SHOWN: usize = 40;

#[derive(clap::Subcommand)]
pub enum Args {
    /// List each mistake, with its file and line
    #[command(after_help = "Example:\n  sayso phrasebook check phrasebook")]
    Check {
        /// The phrasebook's folder
        folder: PathBuf,
    },
    /// Put a phrasebook into a writer's bundle, in place of the one that it has
    #[command(after_help = "Example:\n  sayso phrasebook pack phrasebook runs/tents/bundle")]
    Pack {
        /// The phrasebook's folder
        folder: PathBuf,
        /// The bundle's folder
        bundle: PathBuf,
    },
    /// Measure how many sentences of the planned texts the grammar can build, and list what it most often lacks
    #[command(after_help = "Example:\n  sayso phrasebook coverage phrasebook")]
    Coverage {
        /// The phrasebook's folder
        folder: PathBuf,
    },
    /// Measure how often a writer words the examples that training never showed as they are written
    #[command(after_help = "Example:\n  sayso phrasebook score phrasebook")]
    Score {
        /// The phrasebook's folder
        folder: PathBuf,
        /// A shipped model's name, or a bundle's folder
        #[arg(long, value_name = "NAME|DIR", default_value = models::DEFAULT)]
        model: String,
        /// Take the dev examples, which are for tuning, and list what the writer words otherwise
        #[arg(long)]
        dev: bool,
    },
}

pub fn run(args: &Args) -> Result<()> {
    match args {
        Args::Check { folder } => {
            let faults = lint(&PhrasebookFolder::read(folder)?);
            faults.iter().try_for_each(|fault| writeln!(std::io::stdout(), "{fault}"))?;
            ensure!(faults.is_empty(), "the phrasebook has {} mistakes", faults.len());
            Ok(())
        }
        Args::Pack { folder, bundle } => pack(folder, bundle),
        Args::Coverage { folder } => coverage(&PhrasebookFolder::read(folder)?),
        Args::Score { folder, model, dev } => {
            let split = if *dev { Split::Dev } else { Split::Test };
            report::print(
                &PhrasebookScores::of(&PhrasebookFolder::read(folder)?, split, &models::bundle(model)?)?,
                false,
            )
        }
    }
}

/// The misses come from the training texts, so that mending them leaves the test texts unread.
fn coverage(folder: &PhrasebookFolder) -> Result<()> {
    let [train, test] = [Split::Train, Split::Test].map(|split| Coverage::of(folder, split));
    report::print(&serde_json::json!({ "test": test, "train": train }), false)?;
    for ((built, written), count) in train.misses.iter().take(MISSES_SHOWN) {
        writeln!(std::io::stdout(), "{count:>5}  \"{written}\" for \"{built}\"")?;
    }
    Ok(())
}

fn pack(folder: &Path, destination: &Path) -> Result<()> {
    let mut bundle = models::bundle(&Path::new(".").join(destination).to_string_lossy())?;
    bundle.replace(PHRASEBOOK_FILE, PhrasebookFolder::read(folder)?.packed.into_bytes())?;
    let files = bundle.into_files();
    [PHRASEBOOK_FILE, shared::runtime::bundle::MANIFEST_FILE]
        .iter()
        .try_for_each(|name| replace(&destination.join(name), &files[*name]))
}
