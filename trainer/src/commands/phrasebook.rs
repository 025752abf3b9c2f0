use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use shared::{
    runtime::{backend::Cpu, bundle::MANIFEST_FILE},
    table::knowledge::TABLES_FILE,
    writer::PHRASEBOOK_FILE,
};

use super::report;
use crate::{
    disk::{
        files::{read_text, replace},
        folders::replace_folder,
    },
    evaluation::phrasebook_scores::PhrasebookScores,
    models,
    phrasebook::{Coverage, PhrasebookFolder, Split, Tables, lint},
    recipe::shipped,
};

const MISSES_SHOWN: usize = 40;

#[derive(clap::Subcommand)]
pub enum Args {
    /// Write Sayso's own phrasebook to a new folder, to edit or to train on
    #[command(after_help = "Example:\n  sayso phrasebook copy phrasebook")]
    Copy {
        /// The folder to write
        folder: PathBuf,
    },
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
    /// Print the texts of the examples in a file of kinds of table, or of any table under those kinds
    #[command(after_help = "Example:\n  sayso phrasebook tables phrasebook food")]
    Tables {
        /// The phrasebook's folder
        folder: PathBuf,
        /// The name of a file in its folder `tables`, or a CSV file
        file: PathBuf,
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
        Args::Copy { folder } => {
            ensure!(!folder.exists(), "{} already exists", folder.display());
            replace_folder(folder, &shipped::phrasebook())
        }
        Args::Check { folder } => {
            let faults = [lint(&PhrasebookFolder::read(folder)?), Tables::read(folder)?.lint()].concat();
            faults.iter().try_for_each(|fault| writeln!(std::io::stdout(), "{fault}"))?;
            ensure!(faults.is_empty(), "the phrasebook has {} mistakes", faults.len());
            Ok(())
        }
        Args::Tables { folder, file } => tables(&Tables::read(folder)?, file),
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

fn tables(tables: &Tables, file: &Path) -> Result<()> {
    let of_file =
        tables.kinds.kinds.iter().zip(&tables.files).filter(|(_, own)| own.file_stem() == file.file_stem());
    let examples: Vec<(String, String)> = match file.extension().is_some_and(|ending| ending == "csv") {
        true => vec![(file.display().to_string(), read_text(file)?)],
        false => of_file.map(|(kind, _)| ("table.csv".to_owned(), kind.example.clone())).collect(),
    };
    ensure!(!examples.is_empty(), "the phrasebook has no kinds of table in a file called {}", file.display());
    let generator = models::generator(models::DEFAULT)?;
    let session = generator.session(Box::<Cpu>::default());
    for (name, csv) in examples {
        let rows = tables.rows(&name, &csv)?;
        let kind = rows.table.as_ref().and_then(|table| table.schema.findings.kind.as_deref());
        writeln!(
            std::io::stdout(),
            "[{}] {}",
            kind.unwrap_or("no kind"),
            csv.lines().next().unwrap_or_default()
        )?;
        for row in rows {
            let response = session.finish(generator.respond(&session, &row?.request));
            let lines = response.map_or_else(
                |error| vec![format!("error: {error}")],
                |own| [own.text.clone()].into_iter().chain(own.notes()).collect(),
            );
            writeln!(std::io::stdout(), "  {}", lines.join("\n  warning: "))?;
        }
    }
    Ok(())
}

fn pack(folder: &Path, destination: &Path) -> Result<()> {
    let mut bundle = models::bundle(&Path::new(".").join(destination).to_string_lossy())?;
    bundle.replace(PHRASEBOOK_FILE, PhrasebookFolder::read(folder)?.packed.into_bytes())?;
    // A fine-tuned writer has no kinds of table, which would overrule its own phrases.
    if let Some(tables) =
        Tables::read(folder)?.packed()?.filter(|_| bundle.text(TABLES_FILE).is_ok_and(|own| own.is_some()))
    {
        bundle.replace(TABLES_FILE, tables)?;
    }
    let files = bundle.into_files();
    [PHRASEBOOK_FILE, TABLES_FILE, MANIFEST_FILE]
        .into_iter()
        .filter(|name| files.contains_key(*name))
        .try_for_each(|name| replace(&destination.join(name), &files[name]))
}
