//! A run's weights as a bundle while it is still training: for a sample text, and for its snapshots.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use shared::{
    generate::Generator,
    papers::mehta::Seq2seqPlanner,
    runtime::bundle::{Architecture, Bundle, ModelCard, Precision},
};

use crate::{
    corpus::Entry,
    dataset::Dataset,
    disk::folders::replace_folder,
    nn::Parameters,
    recipe::Recipe,
    training::{Watcher, run::Run},
};

/// An untrained model writes on without end.
const MAX_SAMPLE_CHARS: usize = 200;

pub struct Preview<'a> {
    run: &'a Run,
    parameters: &'a Parameters,
    card: ModelCard,
    files: BTreeMap<String, Vec<u8>>,
    /// The dev input in the middle, since a corpus may be sorted by size.
    input: Entry,
}

impl<'a> Preview<'a> {
    pub fn new(
        recipe: &Recipe,
        dataset: &Dataset,
        run: &'a Run,
        parameters: &'a Parameters,
        card: ModelCard,
    ) -> Result<Self> {
        let mut dev = recipe.data.read(&recipe.data.dev)?;
        let input = dev.swap_remove(dev.len() / 2);
        Ok(Self { run, parameters, card, files: dataset.bundle_files(recipe)?, input })
    }

    fn bundle(&self, precision: Precision) -> Result<Bundle> {
        Ok(Bundle::pack(self.card.clone(), precision, &self.parameters.to_weights()?, self.files.clone()))
    }

    fn output(&self, bundle: &Bundle) -> Result<String> {
        if let Architecture::Planner(_) = self.card.architecture {
            let record = self.input.record().context("the input is no record")?;
            return Ok(Seq2seqPlanner::new(bundle)?.best(record, 1)?.remove(0).0.to_string());
        }
        Ok(Generator::new(bundle)?.generate(&self.input.request())?.text)
    }
}

impl Watcher for Preview<'_> {
    fn sample(&self) -> Result<String> {
        // An input that the model refuses must not end its training.
        let output =
            self.output(&self.bundle(Precision::Int8)?).unwrap_or_else(|cause| format!("none: {cause}"));
        Ok(format!("sample: {}", output.chars().take(MAX_SAMPLE_CHARS).collect::<String>()))
    }

    fn snapshot(&self, step: usize, dev_loss: f32) -> Result<()> {
        let mut bundle = self.bundle(Precision::Int4)?;
        let dev_loss = (f64::from(dev_loss) * 1000.0).round() / 1000.0;
        bundle.set_scores([("step".to_owned(), step as f64), ("dev_loss".to_owned(), dev_loss)].into());
        replace_folder(&self.run.snapshot(step), &bundle.into_files())
    }
}
