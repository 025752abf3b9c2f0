//! `manifest.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BundleError, MANIFEST_FILE, MAX_BUNDLE_BYTES};

/// The format version that this release writes.
pub const FORMAT: u64 = 1;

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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Architecture {
    Lstm(LstmConfig),
    /// An LSTM that writes a record's plan, and no text.
    Planner(LstmConfig),
    /// A Transformer that writes a whole text freely.
    Transformer(TransformerConfig),
    /// A Transformer that writes one sentence at a time, held to the plan.
    Writer(TransformerConfig),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TransformerConfig {
    pub width: usize,
    pub heads: usize,
    pub feed_forward: usize,
    pub encoder_layers: usize,
    pub decoder_layers: usize,
    pub position_buckets: usize,
    /// Positions further apart than this share one bucket.
    pub max_distance: usize,
    /// The rows of the embedding that tells the decoder how many words it has left.
    pub countdown: usize,
}

impl TransformerConfig {
    pub fn check(&self) -> Result<(), String> {
        if self.heads == 0 || self.width == 0 || !self.width.is_multiple_of(self.heads) {
            Err(format!("a width of {} does not divide into {} heads", self.width, self.heads))
        } else if self.width.max(self.feed_forward) > 1 << 20 {
            Err("a Transformer's layers may have a million units at most".to_owned())
        } else if self.countdown == 0 {
            Err("a Transformer's countdown needs a row".to_owned())
        } else if self.decoder_layers == 0
            || self.position_buckets < 4
            || self.max_distance <= self.position_buckets
        {
            Err("a Transformer needs a decoder layer, 4 position buckets, and a longer max_distance"
                .to_owned())
        } else {
            Ok(())
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LstmConfig {
    /// The size of embeddings and decoder states. Each direction of the encoder has half.
    pub width: usize,
    pub decoder_layers: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Precision {
    F32,
    /// Matrices in signed bytes, with one scale a row.
    Int8,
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
        let Versioned { format } = serde_json::from_slice(bytes).map_err(damaged)?;
        if !(1..=FORMAT).contains(&format) {
            return Err(BundleError::UnknownFormat(format));
        }
        let manifest: Self = serde_json::from_slice(bytes).map_err(damaged)?;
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
