//! The command line. Results go to standard output, and progress to standard error.

mod align;
mod data;
mod evaluate;
mod export;
mod generate;
mod phrasebook;
mod plan;
mod prepare;
mod recipe;
mod report;
mod run_args;
mod score;
mod serve;
mod site;
mod style;
mod train;

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use run_args::RunArgs;

#[derive(clap::Parser)]
#[command(
    name = "sayso",
    version,
    about,
    after_help = "Examples:
  sayso generate --facts 'Ada Quill | birthPlace | Łódź; Ada Quill | occupation | potter' --plan '2 / 1'
  sayso style products.csv > style.toml
  sayso generate products.csv --style style.toml --format table > texts.csv
  sayso train products.csv
  sayso site my-site --model runs/products/bundle --examples products.csv
  sayso serve my-site"
)]
pub enum Command {
    /// Turn facts into text
    Generate(generate::Args),
    /// Print how Sayso reads and words a table, as a style to edit
    Style(style::Args),
    /// List the best plans for some facts
    Plan(plan::Args),
    /// Show the plan that a text follows
    Align(align::Args),
    /// Print a shipped recipe, to train or to edit
    Recipe(recipe::Args),
    /// Align a recipe's corpus and turn it into training examples
    #[command(after_help = "Example:\n  sayso prepare recipe.toml")]
    Prepare(RunArgs),
    /// Fine-tune the writer on your table, or train a recipe's model
    Train(train::Args),
    /// Write a run's best weights as a quantized bundle and an f32 one
    Export(export::Args),
    /// Measure a model on a corpus
    Evaluate(evaluate::Args),
    /// Score a file of texts against a corpus's references
    Score(score::Args),
    /// Write a playground, as a static site
    Site(site::Args),
    /// Serve a site's folder to this computer, or to a classroom
    Serve(serve::Args),
    /// Copy or check a phrasebook, or put one into a writer
    #[command(subcommand)]
    Phrasebook(phrasebook::Args),
    /// Get the public corpora
    #[command(subcommand)]
    Data(data::Args),
    /// Print a shell's completions
    #[command(
        after_help = "Example:\n  sayso completions bash > ~/.local/share/bash-completion/completions/sayso"
    )]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Generate(args) => generate::run(&args),
            Self::Style(args) => style::run(&args),
            Self::Plan(args) => plan::run(&args),
            Self::Align(args) => align::run(&args),
            Self::Recipe(args) => recipe::run(&args),
            Self::Prepare(args) => prepare::run(&args),
            Self::Train(args) => train::run(&args),
            Self::Export(args) => export::run(&args),
            Self::Evaluate(args) => evaluate::run(&args),
            Self::Score(args) => score::run(&args),
            Self::Site(args) => site::run(&args),
            Self::Serve(args) => serve::run(&args),
            Self::Phrasebook(args) => phrasebook::run(&args),
            Self::Data(args) => data::run(&args),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "sayso", &mut script);
                Ok(std::io::stdout().write_all(&script)?)
            }
        }
    }
}
