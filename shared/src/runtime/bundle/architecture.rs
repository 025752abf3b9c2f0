//! The kinds of model that a manifest can name, and their sizes.

use serde::{Deserialize, Serialize};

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
