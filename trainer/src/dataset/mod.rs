//! Corpora turned into the examples that a model trains on.

pub mod earlier_formats;
mod lstm;
mod teacher;
mod transformer;
mod writer;

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use shared::runtime::bundle::{LENGTH_FILE, PLANNER_FILE, RELATIONS_FILE, TOKENIZER_FILE, sha256};

pub use writer::{audit, found_wordings};

use crate::{
    disk::folders::replace_folder,
    nn::Example,
    recipe::{Model, Recipe},
};

const TRAIN_FILE: &str = "train.json";
const DEV_FILE: &str = "dev.json";

pub struct Dataset {
    pub train: Vec<Example>,
    pub dev: Vec<Example>,
    /// The bundle's `tokenizer.json`.
    pub tokenizer: Vec<u8>,
}

impl Dataset {
    pub fn prepare(recipe: &Recipe) -> Result<Self> {
        let start = recipe.start()?;
        let mut dataset = match recipe.model {
            Model::Lstm { identifiers, .. } => {
                lstm::prepare(&recipe.data, start.as_ref(), identifiers, recipe.seed)?
            }
            Model::Planner { .. } => lstm::prepare_plans(&recipe.data)?,
            Model::Transformer { notation, .. } => {
                transformer::prepare(&recipe.data, start.as_ref(), notation, recipe.seed)?
            }
            Model::Writer { vocabulary, .. } => {
                let start = start.context("a writer needs `from`: a T5 or another writer")?;
                writer::prepare(&recipe.data, &start, vocabulary, recipe.seed)?
            }
        };
        dataset.train.truncate(recipe.data.limit.unwrap_or(usize::MAX));
        ensure!(!dataset.train.is_empty(), "no training example is usable");
        ensure!(!dataset.dev.is_empty(), "no dev example is usable");
        if let Some(teacher) = &recipe.data.teacher {
            teacher::add_predictions(teacher, &dataset.tokenizer()?, &mut dataset.train)?;
        }
        Ok(dataset)
    }

    fn files(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut files = BTreeMap::from([(TOKENIZER_FILE.to_owned(), self.tokenizer.clone())]);
        files.insert(TRAIN_FILE.to_owned(), serde_json::to_vec(&self.train)?);
        files.insert(DEV_FILE.to_owned(), serde_json::to_vec(&self.dev)?);
        Ok(files)
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        replace_folder(folder, &self.files()?)
    }

    pub fn load(folder: &Path) -> Result<Self> {
        let examples = |file: &str| -> Result<Vec<Example>> {
            let path = folder.join(file);
            serde_json::from_slice(&fs_err::read(&path)?)
                .with_context(|| format!("{} is damaged", path.display()))
        };
        let tokenizer = fs_err::read(folder.join(TOKENIZER_FILE))?;
        Ok(Self { train: examples(TRAIN_FILE)?, dev: examples(DEV_FILE)?, tokenizer })
    }

    pub fn tokenizer<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.tokenizer).context("the prepared tokenizer is damaged")
    }

    /// What a bundle holds beside its weights: the tokenizer, and what is counted from the corpus.
    pub fn bundle_files(&self, recipe: &Recipe) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut files = BTreeMap::from([(TOKENIZER_FILE.to_owned(), self.tokenizer.clone())]);
        let entries = || recipe.data.read(&recipe.data.train);
        let mut add = |name: &str, bytes: Vec<u8>| files.insert(name.to_owned(), bytes);
        match recipe.model {
            Model::Planner { .. } => {}
            Model::Lstm { .. } => {
                let planner =
                    lstm::planner(&entries()?)?.context("the corpus has no usable restaurant record")?;
                add(PLANNER_FILE, serde_json::to_vec(&planner)?);
            }
            Model::Transformer { .. } => {
                let (lengths, relations) = transformer::counts(&recipe.data)?;
                add(LENGTH_FILE, serde_json::to_vec(&lengths)?);
                add(RELATIONS_FILE, serde_json::to_vec(&relations)?);
            }
            Model::Writer { .. } => {
                let start = recipe.start()?.context("a writer needs `from`")?;
                for (name, bytes) in writer::bundle_files(&recipe.data, &start, recipe.seed)? {
                    // Without a phrasebook, a bundle is read as one of format 1.
                    if name == PLANNER_FILE || !self.is_of_format_one_writer() {
                        add(name, bytes);
                    }
                }
            }
        }
        Ok(files)
    }

    /// A checksum of all that decides a run: this data, and the recipe's seed, model and training.
    pub fn fingerprint(&self, recipe: &Recipe) -> Result<String> {
        let checksums: Vec<String> = self.files()?.values().map(|bytes| sha256(bytes)).collect();
        Ok(sha256(&serde_json::to_vec(&(recipe.seed, &recipe.model, &recipe.training, checksums))?))
    }
}

/// Tells how many texts were left out, and why.
fn report(split: &str, kept: usize, unit: &str, reasons: impl IntoIterator<Item = &'static str>) {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    reasons.into_iter().for_each(|reason| *counts.entry(reason).or_default() += 1);
    eprintln!("{split}: kept {kept} {unit}");
    counts.iter().for_each(|(reason, count)| eprintln!("  left out {count}: {reason}"));
}
