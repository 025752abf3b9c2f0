//! `manifest.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Architecture, BundleError, FORMAT, MANIFEST_FILE, MAX_BUNDLE_BYTES, json::parse_json};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u64,
    #[serde(flatten)]
    pub card: ModelCard,
    pub precision: Precision,
    /// Measured with these weights, on a sample of each dev corpus.
    pub scores: BTreeMap<String, f64>,
    pub files: Vec<FileEntry>,
}

/// What a model is, whatever the precision of its weights.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ModelCard {
    pub name: String,
    pub description: String,
    pub architecture: Architecture,
    /// The kind of `tokenizer.json`.
    pub tokenizer: String,
    /// How the plan is written in the model's input.
    pub notation: String,
    pub training_data: Vec<DataCredit>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Precision {
    F32,
    /// Matrices in signed bytes, with one scale a row.
    Int8,
    /// Matrices in four bits a weight, which unpack to those.
    Int4,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DataCredit {
    pub name: String,
    pub credit: String,
    pub licence: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileEntry {
    pub name: String,
    pub bytes: usize,
    pub sha256: String,
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Result<Self, BundleError> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let damaged = |cause: serde_json::Error| BundleError::damaged(MANIFEST_FILE, cause);
        // The version comes first, since a later format may differ in everything else.
        let Versioned { format } = parse_json(bytes).map_err(damaged)?;
        if !(1..=FORMAT).contains(&format) {
            return Err(BundleError::UnknownFormat(format));
        }
        let manifest: Self = parse_json(bytes).map_err(damaged)?;
        if manifest.bytes() > MAX_BUNDLE_BYTES {
            return Err(BundleError::TooLarge);
        }
        // A listed name becomes a path or an address, which must stay inside the bundle's folder.
        let is_plain = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphanumeric())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        match manifest.files.iter().find(|file| !is_plain(&file.name)) {
            Some(file) => Err(BundleError::damaged(
                MANIFEST_FILE,
                format!("\"{}\" is not a plain file name", file.name),
            )),
            None => Ok(manifest),
        }
    }

    /// The size of the files that it lists.
    pub fn bytes(&self) -> usize {
        self.files.iter().fold(0, |total, file| file.bytes.saturating_add(total))
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec_pretty(self).expect("a manifest has only string keys");
        bytes.push(b'\n');
        bytes
    }
}
