//! From a recipe's corpus to its examples.

use anyhow::{Result, ensure};

use crate::{dataset::Dataset, recipe::Recipe, training::run::Run};

/// Prepares the recipe's data into the run, unless a checkpoint there depends on other data.
pub fn prepare(recipe: &Recipe, run: &Run) -> Result<Dataset> {
    let dataset = Dataset::prepare(recipe)?;
    if run.checkpoint().exists() && run.data().exists() {
        let is_same = Dataset::load(&run.data())?.fingerprint(recipe)? == dataset.fingerprint(recipe)?;
        ensure!(
            is_same,
            "{} holds a run on other data; choose another folder with --run",
            run.folder().display()
        );
    } else {
        dataset.save(&run.data())?;
    }
    Ok(dataset)
}
