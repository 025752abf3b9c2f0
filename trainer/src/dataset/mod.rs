//! Corpora turned into the examples that a model trains on.

mod recombine;
mod records;
mod restaurant_text;

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use shared::bundle::sha256;

use crate::{
    files::replace_folder,
    nn::Example,
    recipe::{Model, Recipe},
};

const TRAIN_FILE: &str = "train.json";
const DEV_FILE: &str = "dev.json";

pub struct Dataset {
    pub train: Vec<Example>,
    pub dev: Vec<Example>,
    /// What a bundle needs beside its weights, such as the tokenizer.
    pub bundle_files: BTreeMap<String, Vec<u8>>,
}

impl Dataset {
    pub fn prepare(recipe: &Recipe) -> Result<Self> {
        let mut dataset = match recipe.model {
            Model::Lstm { identifiers, .. } => records::prepare(&recipe.data, identifiers, recipe.seed)?,
        };
        dataset.train.truncate(recipe.data.limit.unwrap_or(usize::MAX));
        ensure!(!dataset.train.is_empty(), "no training example is usable");
        ensure!(!dataset.dev.is_empty(), "no dev example is usable");
        Ok(dataset)
    }

    fn files(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut files = self.bundle_files.clone();
        files.insert(TRAIN_FILE.to_owned(), serde_json::to_vec(&self.train)?);
        files.insert(DEV_FILE.to_owned(), serde_json::to_vec(&self.dev)?);
        Ok(files)
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        replace_folder(folder, &self.files()?)
    }

    pub fn load(folder: &Path) -> Result<Self> {
        let mut files = BTreeMap::new();
        for entry in fs_err::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            // A file manager may have left files of its own.
            if name.ends_with(".json") && !name.starts_with('.') {
                files.insert(name, fs_err::read(entry.path())?);
            }
        }
        let (train, dev) = (parse(&files, TRAIN_FILE)?, parse(&files, DEV_FILE)?);
        files.retain(|name, _| name != TRAIN_FILE && name != DEV_FILE);
        Ok(Self { train, dev, bundle_files: files })
    }

    pub fn json<T: DeserializeOwned>(&self, file: &str) -> Result<T> {
        parse(&self.bundle_files, file)
    }

    /// A checksum of all that decides a run: this data, and the recipe's seed, model and training.
    pub fn fingerprint(&self, recipe: &Recipe) -> Result<String> {
        let checksums: Vec<String> = self.files()?.values().map(|bytes| sha256(bytes)).collect();
        Ok(sha256(&serde_json::to_vec(&(recipe.seed, &recipe.model, &recipe.training, checksums))?))
    }
}

fn parse<T: DeserializeOwned>(files: &BTreeMap<String, Vec<u8>>, file: &str) -> Result<T> {
    let bytes = files.get(file).with_context(|| format!("the prepared data lacks {file}"))?;
    serde_json::from_slice(bytes).with_context(|| format!("the prepared {file} is damaged"))
}

/// Tells how many texts were left out, and why.
fn report(split: &str, kept: usize, reasons: impl IntoIterator<Item = &'static str>) {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    reasons.into_iter().for_each(|reason| *counts.entry(reason).or_default() += 1);
    eprintln!("{split}: kept {kept} texts");
    counts.iter().for_each(|(reason, count)| eprintln!("  left out {count}: {reason}"));
}
