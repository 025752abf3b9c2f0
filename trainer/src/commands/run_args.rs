//! The arguments that name a recipe and its run's folder.

use std::path::PathBuf;

use anyhow::Result;

use crate::{recipe::Recipe, training::run::Run};

#[derive(clap::Args)]
pub struct RunArgs {
    /// The recipe, a TOML file
    pub recipe: PathBuf,
    /// The folder for data, checkpoints and logs [default: runs/NAME]
    #[arg(long, value_name = "DIR")]
    pub run: Option<PathBuf>,
}

impl RunArgs {
    pub fn open(&self) -> Result<(Recipe, Run)> {
        let recipe = Recipe::load(&self.recipe)?;
        let folder = self.run.clone().unwrap_or_else(|| PathBuf::from("runs").join(&recipe.name));
        Ok((recipe, Run::new(folder)))
    }
}
