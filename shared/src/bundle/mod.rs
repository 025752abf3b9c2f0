//! A model as it is stored and shipped: a manifest, and the files whose checksums it lists.

mod manifest;
mod weights;

use std::{collections::BTreeMap, fmt::Display};

pub use manifest::{
    Architecture, DataCredit, FORMAT, FileEntry, LstmConfig, Manifest, ModelCard, Precision,
    TransformerConfig,
};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
pub use weights::{Tensor, Values, Weights};

pub const MANIFEST_FILE: &str = "manifest.json";
pub const TOKENIZER_FILE: &str = "tokenizer.json";
pub const CUES_FILE: &str = "cues.json";
pub const LENGTH_FILE: &str = "length.json";
pub const PLANNER_FILE: &str = "planner.json";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BundleError {
    #[error("cannot read the model's {file}: {cause}")]
    Unreadable { file: String, cause: String },
    #[error("the model's {file} is damaged: {cause}")]
    Damaged { file: String, cause: String },
    #[error("the model has format version {0}, and this Sayso reads versions 1 to {FORMAT}; update Sayso")]
    UnknownFormat(u64),
    #[error("the model's files do not fit together: {0}")]
    Inconsistent(String),
    #[error("the model is not {0}")]
    WrongKind(&'static str),
}

impl BundleError {
    fn damaged(file: &str, cause: impl Display) -> Self {
        Self::Damaged { file: file.to_owned(), cause: cause.to_string() }
    }
}

/// A manifest and its files, each of which matches its checksum.
pub struct Bundle {
    manifest: Manifest,
    files: BTreeMap<String, Vec<u8>>,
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
        let manifest = Manifest::parse(&read(MANIFEST_FILE)?)?;
        let mut files = BTreeMap::new();
        for FileEntry { name, bytes: length, sha256: checksum } in &manifest.files {
            let bytes = read(name)?;
            if bytes.len() != *length {
                return Err(BundleError::damaged(
                    name,
                    format!("it has {} bytes where the manifest says {length}", bytes.len()),
                ));
            }
            if sha256(&bytes) != *checksum {
                return Err(BundleError::damaged(name, "its checksum differs from the manifest's"));
            }
            files.insert(name.clone(), bytes);
        }
        Ok(Self { manifest, files })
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
        serde_json::from_slice(bytes).map_err(|cause| BundleError::damaged(file, cause))
    }

    pub fn weights(&self) -> Result<Weights, BundleError> {
        Weights::from_shards(&self.files)
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
