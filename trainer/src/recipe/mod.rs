//! A recipe: everything that decides a model, in one TOML file.

pub mod shipped;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use shared::{
    notation::identifiers::Identifiers,
    papers::leng::TripleNotation,
    runtime::bundle::{DataCredit, LstmConfig, Precision, TransformerConfig},
};

use crate::{
    corpus::{self, Entry, Selection},
    disk::files::read_text,
    models,
    pretrained::start::Start,
};

/// The format version that this release reads.
const FORMAT: i64 = 1;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub seed: u64,
    /// The model to start from: a shipped one's name, a folder, or a T5's name on the hub.
    pub from: Option<String>,
    /// Of the exported bundle. Without it, that has 8 bits a weight.
    pub precision: Option<Precision>,
    pub model: Model,
    pub data: Data,
    #[serde(default)]
    pub training: Training,
    /// The `data` table as it is written, which a later release's defaults cannot change.
    #[serde(skip)]
    pub written_data: toml::Table,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Model {
    Lstm {
        identifiers: Identifiers,
        size: Option<LstmConfig>,
    },
    /// Mehta et al.'s seq2seq planner.
    Planner {
        size: Option<LstmConfig>,
    },
    Transformer {
        notation: TripleNotation,
        size: Option<TransformerSize>,
    },
    Writer {
        /// How many of a T5's subwords to keep.
        vocabulary: Option<usize>,
        // These are left out where they are not set, since a checkpoint's fingerprint covers the model.
        /// Which of `from`'s layers to keep, from 0.
        #[serde(skip_serializing_if = "Option::is_none")]
        encoder_layers: Option<Vec<usize>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        decoder_layers: Option<Vec<usize>>,
    },
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TransformerSize {
    width: usize,
    heads: usize,
    feed_forward: usize,
    /// In the encoder, and as many in the decoder.
    layers: usize,
}

impl TransformerSize {
    /// With T5's relative positions, beside the decoder's count of words.
    pub fn config(self, notation: TripleNotation) -> TransformerConfig {
        let Self { width, heads, feed_forward, layers } = self;
        TransformerConfig {
            width,
            heads,
            feed_forward,
            encoder_layers: layers,
            decoder_layers: layers,
            position_buckets: 32,
            max_distance: 128,
            countdown: notation.positions(),
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Data {
    /// Corpus files. A relative path starts from the recipe's folder.
    pub train: Vec<PathBuf>,
    pub dev: Vec<PathBuf>,
    /// For a writer: a phrasebook's folder, which gives examples and which the bundle carries.
    pub phrasebook: Option<PathBuf>,
    /// For a writer: whether the corpora's sentences and plans become its own. Otherwise they only train its choice of joins.
    #[serde(default = "yes")]
    pub teach: bool,
    /// For a writer: whether each field also takes the commonest verb phrases of the sentences that say it alone.
    #[serde(default)]
    pub teach_wordings: bool,
    /// Keeps only this WebNLG category.
    pub category: Option<String>,
    /// For a Transformer on a noisy corpus: drops facts that a text lacks and sentences without a
    /// fact, and plans around the entity that the facts share.
    #[serde(default)]
    pub denoise: bool,
    /// Keeps only this many training examples, to check that a model can overfit.
    pub limit: Option<usize>,
    /// Examples to add by recombining sentences, as a share of the corpus's own.
    #[serde(default)]
    pub recombine: f32,
    /// For a writer: sentences to compose from the phrasebook's wordings, as a share of its written ones.
    #[serde(default)]
    pub invent: f32,
    /// For a writer: the most sentences to take from records.
    pub max_record_sentences: Option<usize>,
    /// An example with a rarer word is left out.
    #[serde(default)]
    pub min_word_count: usize,
    /// For a writer: the model whose predictions the examples carry, as `from` names one.
    pub teacher: Option<String>,
    #[serde(default)]
    pub credits: Vec<DataCredit>,
}

fn yes() -> bool {
    true
}

impl Data {
    /// Reads `train` or `dev`.
    pub fn read(&self, paths: &[PathBuf]) -> Result<Vec<Entry>> {
        let mut entries = corpus::read(paths, &Default::default())?;
        entries.retain(|entry| !entry.references.is_empty());
        ensure!(!entries.is_empty(), "the corpus has no reference texts");
        Selection { category: self.category.clone(), ..Selection::default() }.apply(entries)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Training {
    // Left out at its default, since a checkpoint's fingerprint covers these settings.
    #[serde(skip_serializing_if = "OptimizerKind::is_default")]
    pub optimizer: OptimizerKind,
    pub epochs: usize,
    pub batch_size: usize,
    /// Parts of a batch that run side by side on the CPU.
    pub shards: usize,
    pub learning_rate: f32,
    pub warmup_steps: usize,
    pub clip_norm: f32,
    pub weight_decay: f32,
    pub dropout: f32,
    pub label_smoothing: f32,
    /// Steps between validations, each of which saves a checkpoint.
    pub validate_every: usize,
    /// The share of the steps, at the end, in which the model runs with its weights rounded as its bundle's will be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantized_share: Option<f32>,
    /// The steps after which to write a 4-bit bundle. They change no weight, and so are no part of a fingerprint.
    #[serde(skip_serializing)]
    pub snapshots: Vec<usize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OptimizerKind {
    #[default]
    AdamW,
    /// For a Transformer from scratch, which it trains in far fewer steps.
    Muon,
}

impl OptimizerKind {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for Training {
    fn default() -> Self {
        Self {
            optimizer: OptimizerKind::default(),
            epochs: 10,
            batch_size: 64,
            shards: 2,
            learning_rate: 1e-3,
            warmup_steps: 100,
            clip_norm: 1.0,
            weight_decay: 0.01,
            dropout: 0.1,
            label_smoothing: 0.0,
            validate_every: 500,
            quantized_share: None,
            snapshots: Vec::new(),
        }
    }
}

/// Whether it can serve as a folder's name anywhere.
pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}

impl Recipe {
    pub fn load(path: &Path) -> Result<Self> {
        let mut recipe = Self::parse(&read_text(path)?)
            .with_context(|| format!("cannot use the recipe {}", path.display()))?;
        for file in
            recipe.data.train.iter_mut().chain(&mut recipe.data.dev).chain(&mut recipe.data.phrasebook)
        {
            *file = path.with_file_name("").join(&*file);
        }
        for model in recipe.from.iter_mut().chain(&mut recipe.data.teacher) {
            if !models::is_shipped(model) && path.with_file_name(&*model).is_dir() {
                *model = path.with_file_name(&*model).to_string_lossy().into_owned();
            }
        }
        Ok(recipe)
    }

    pub fn precision(&self) -> Precision {
        self.precision.unwrap_or(Precision::Int8)
    }

    pub fn start(&self) -> Result<Option<Start>> {
        self.from.as_deref().map(Start::open).transpose()
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut table: toml::Table = text.parse()?;
        let format =
            table.remove("format").with_context(|| format!("it must start with `format = {FORMAT}`"))?;
        ensure!(
            format.as_integer() == Some(FORMAT),
            "it has format version {format}, and this Sayso reads version {FORMAT}"
        );
        let written_data = table.get("data").and_then(toml::Value::as_table).cloned().unwrap_or_default();
        let recipe = Self { written_data, ..table.try_into()? };
        ensure!(is_plain_name(&recipe.name), "name may hold only letters, digits, - and _");
        ensure!(
            !recipe.data.denoise || matches!(recipe.model, Model::Transformer { .. }),
            "denoise is only for a model of kind transformer"
        );
        ensure!(
            recipe.data.teacher.is_none() || matches!(recipe.model, Model::Writer { .. }),
            "teacher is only for a model of kind writer"
        );
        ensure!(
            recipe.training.quantized_share.is_none_or(|share| (0.0..=1.0).contains(&share)),
            "quantized_share must be from 0 to 1"
        );
        let Training { epochs, batch_size, shards, validate_every, dropout, label_smoothing, .. } =
            recipe.training;
        for (key, count) in [
            ("epochs", epochs),
            ("batch_size", batch_size),
            ("shards", shards),
            ("validate_every", validate_every),
        ] {
            ensure!(count > 0, "{key} must be at least 1");
        }
        for (key, share) in [
            ("dropout", dropout),
            ("label_smoothing", label_smoothing),
            ("weight_decay", recipe.training.weight_decay),
        ] {
            ensure!((0.0..1.0).contains(&share), "{key} must be at least 0 and less than 1");
        }
        for (key, value) in
            [("learning_rate", recipe.training.learning_rate), ("clip_norm", recipe.training.clip_norm)]
        {
            ensure!(value > 0.0, "{key} must be more than 0");
        }
        for (key, share) in [("recombine", recipe.data.recombine), ("invent", recipe.data.invent)] {
            ensure!((0.0..=100.0).contains(&share), "{key} must be from 0 to 100");
        }
        Ok(recipe)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHIPPED: &str = include_str!("../../recipes/lstm-position.toml");

    #[test]
    fn names_the_cause_of_each_fault() {
        assert_eq!(Recipe::parse(SHIPPED).unwrap().name, "lstm-position");
        for (from, to, cause) in [
            ("format = 1", "format = 2", "format version 2"),
            ("epochs", "epoch", "unknown field `epoch`"),
            ("dropout = 0", "dropout = 1", "dropout must be"),
            ("name = \"lstm-position\"", "name = \"../x\"", "name may hold only"),
        ] {
            let error = Recipe::parse(&SHIPPED.replace(from, to)).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
