//! The command line. Results go to standard output, and progress to standard error.

mod align;
mod evaluate;
mod export;
mod generate;
mod plan;
mod prepare;
mod report;
mod score;
mod train;

use std::path::PathBuf;

use anyhow::Result;

use crate::{recipe::Recipe, run::Run};

#[derive(clap::Parser)]
#[command(name = "sayso", version, about)]
pub enum Command {
    /// Turn facts into text
    Generate(generate::Args),
    /// List the best plans for some facts
    Plan(plan::Args),
    /// Show the plan that a text follows
    Align(align::Args),
    /// Align a recipe's corpus and turn it into training examples
    Prepare(RunArgs),
    /// Train a recipe's model, resuming from its checkpoint if there is one
    Train(train::Args),
    /// Write a run's best weights as a quantized bundle and an f32 one
    Export(export::Args),
    /// Measure a model on a corpus
    Evaluate(evaluate::Args),
    /// Score a file of texts against a corpus's references
    Score(score::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Generate(args) => generate::run(&args),
            Self::Plan(args) => plan::run(&args),
            Self::Align(args) => align::run(&args),
            Self::Prepare(args) => prepare::run(&args),
            Self::Train(args) => train::run(&args),
            Self::Export(args) => export::run(&args),
            Self::Evaluate(args) => evaluate::run(&args),
            Self::Score(args) => score::run(&args),
        }
    }
}

#[derive(clap::Args)]
pub struct RunArgs {
    /// The recipe, a TOML file
    recipe: PathBuf,
    /// The folder for data, checkpoints and logs [default: runs/NAME]
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
}

impl RunArgs {
    fn open(&self) -> Result<(Recipe, Run)> {
        let recipe = Recipe::load(&self.recipe)?;
        let folder = self.run.clone().unwrap_or_else(|| PathBuf::from("runs").join(&recipe.name));
        Ok((recipe, Run::new(folder)))
    }
}
