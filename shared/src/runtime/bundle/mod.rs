//! A model as it is stored and shipped: a manifest, and the files whose checksums it lists.

mod architecture;
mod checksum;
mod error;
mod format;
mod four_bit;
mod json;
mod manifest;
mod weights;

use std::{collections::BTreeMap, fmt::Display};

pub use architecture::{Architecture, LstmConfig, TransformerConfig};
pub use checksum::{CheckedFile, sha256};
pub use error::BundleError;
pub use format::{
    FORMAT, LENGTH_FILE, MANIFEST_FILE, MAX_BUNDLE_BYTES, MAX_MANIFEST_BYTES, PLANNER_FILE, RELATIONS_FILE,
    TOKENIZER_FILE,
};
pub use four_bit::{FourBit, GROUP};
pub use json::parse_json;
pub use manifest::{DataCredit, FileEntry, Manifest, ModelCard, Precision};
use serde::de::DeserializeOwned;
pub use weights::{Tensor, Values, Weights};

/// A manifest and its files, each of which matches its checksum.
pub struct Bundle {
    manifest: Manifest,
    files: BTreeMap<String, Vec<u8>>,
}

/// A bundle whose files are still arriving, in the order of its manifest.
pub struct PartialBundle(Bundle);

impl PartialBundle {
    pub fn new(manifest: Manifest) -> Self {
        Self(Bundle { manifest, files: BTreeMap::new() })
    }

    pub fn next_file(&self) -> Option<FileEntry> {
        self.0.manifest.files.iter().find(|file| !self.0.files.contains_key(&file.name)).cloned()
    }

    pub fn add(&mut self, file: CheckedFile) {
        let CheckedFile { entry, bytes } = file;
        assert!(self.next_file().is_some_and(|next| next == entry), "the file is not the next");
        self.0.files.insert(entry.name, bytes);
    }

    pub fn finish(self) -> Bundle {
        assert!(self.next_file().is_none(), "a file is missing");
        self.0
    }
}

impl Bundle {
    /// Packs `weights` at the given precision, with the other `files`.
    pub fn pack(
        card: ModelCard,
        precision: Precision,
        weights: &Weights,
        mut files: BTreeMap<String, Vec<u8>>,
    ) -> Self {
        files.extend(weights.to_shards(precision));
        let entry = |(name, bytes): (&String, &Vec<u8>)| FileEntry {
            name: name.clone(),
            bytes: bytes.len(),
            sha256: sha256(bytes),
        };
        let entries = files.iter().map(entry).collect();
        Self {
            manifest: Manifest { format: FORMAT, card, precision, scores: BTreeMap::new(), files: entries },
            files,
        }
    }

    /// Reads a bundle through `read`, which gives a file's bytes by name.
    pub fn read<E: Display>(mut read: impl FnMut(&str) -> Result<Vec<u8>, E>) -> Result<Self, BundleError> {
        let mut read = |file: &str| {
            read(file)
                .map_err(|cause| BundleError::Unreadable { file: file.to_owned(), cause: cause.to_string() })
        };
        let mut partial = PartialBundle::new(Manifest::parse(&read(MANIFEST_FILE)?)?);
        while let Some(file) = partial.next_file() {
            partial.add(file.check(read(&file.name)?)?);
        }
        Ok(partial.finish())
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn set_scores(&mut self, scores: BTreeMap<String, f64>) {
        self.manifest.scores = scores;
    }

    /// Every file to store, the manifest included.
    pub fn into_files(mut self) -> BTreeMap<String, Vec<u8>> {
        self.files.insert(MANIFEST_FILE.to_owned(), self.manifest.to_bytes());
        self.files
    }

    pub fn json<T: DeserializeOwned>(&self, file: &str) -> Result<T, BundleError> {
        let bytes = self
            .files
            .get(file)
            .ok_or_else(|| BundleError::damaged(MANIFEST_FILE, format!("it does not list {file}")))?;
        parse_json(bytes).map_err(|cause| BundleError::damaged(file, cause))
    }

    /// A text file, or `None` if the manifest lists none of that name.
    pub fn text(&self, file: &str) -> Result<Option<&str>, BundleError> {
        let text = self.files.get(file).map(|bytes| str::from_utf8(bytes));
        text.transpose().map_err(|cause| BundleError::damaged(file, cause))
    }

    /// Puts other content into a file that the manifest lists.
    pub fn replace(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), BundleError> {
        let entry = self.manifest.files.iter_mut().find(|entry| entry.name == file);
        let entry = entry.ok_or_else(|| BundleError::Inconsistent(format!("it has no {file}")))?;
        (entry.bytes, entry.sha256) = (bytes.len(), sha256(&bytes));
        self.files.insert(file.to_owned(), bytes);
        Ok(())
    }

    pub fn weights(&self) -> Result<Weights, BundleError> {
        Weights::from_shards(&self.files)
    }

    /// Leaves only its other files.
    pub(crate) fn take_weights(&mut self) -> Result<Weights, BundleError> {
        let weights = self.weights();
        self.files.retain(|name, _| !name.ends_with(weights::SHARD_SUFFIX));
        weights
    }
}
