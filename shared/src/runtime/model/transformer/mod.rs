//! A Transformer encoder-decoder in T5's layout (Raffel et al. 2020): RMS norms before each
//! sublayer, no biases, relative positions, and an output layer tied to the embedding.

mod batcher;
mod cache;
mod passes;

pub use batcher::{Batcher, EncodedSource, Stopped};

use crate::runtime::{
    backend::{Floats, Matrix},
    bundle::{BundleError, TransformerConfig, Weights},
};

/// Attention's memory grows with the square of a source's length.
pub const MAX_SOURCE_TOKENS: usize = 400;

pub struct Transformer {
    config: TransformerConfig,
    /// `[vocabulary, width]`
    embedding: Matrix,
    /// Tells the decoder how many words it has left, or has written: `[countdown, width]`.
    countdown: Matrix,
    /// The ascending ids that every shortlist starts with, and their rows of the output layer.
    common: (Vec<u32>, Matrix),
    encoder: Stack,
    decoder: Stack,
}

struct Stack {
    /// `[buckets, heads]`
    position_bias: Floats,
    layers: Vec<Layer>,
    norm: Floats,
}

struct Layer {
    attention: Attention,
    cross_attention: Option<Attention>,
    norm: Floats,
    /// `[feed_forward, width]`
    up: Matrix,
    /// `[width, feed_forward]`
    down: Matrix,
}

struct Attention {
    norm: Floats,
    /// `[width, width]`
    query: Matrix,
    /// `[2 * width, width]`
    key_value: Matrix,
    /// `[width, width]`
    output: Matrix,
}

/// The bucket of a key's position as a query sees it: exact nearby, logarithmic further off. A
/// decoder sees only the past, and gives it all the buckets.
pub fn position_bucket(
    config: &TransformerConfig,
    query: usize,
    key: usize,
    is_bidirectional: bool,
) -> usize {
    let buckets = if is_bidirectional { config.position_buckets / 2 } else { config.position_buckets };
    let (offset, distance) =
        if key > query && is_bidirectional { (buckets, key - query) } else { (0, query.saturating_sub(key)) };
    let exact = buckets / 2;
    if distance < exact {
        return offset + distance;
    }
    let share =
        libm::log2f(distance as f32 / exact as f32) / libm::log2f(config.max_distance as f32 / exact as f32);
    offset + (exact + (share * (buckets - exact) as f32) as usize).min(buckets - 1)
}

impl Stack {
    fn take(
        weights: &mut Weights,
        name: &str,
        config: &TransformerConfig,
        layers: usize,
    ) -> Result<Self, BundleError> {
        let TransformerConfig { width, feed_forward, .. } = *config;
        let attention = |weights: &mut Weights, name: String| {
            Ok(Attention {
                norm: weights.take(&format!("{name}.norm"), &[width])?.to_f32().into(),
                query: Matrix::take(weights, &format!("{name}.query"), width, width)?,
                key_value: Matrix::take(weights, &format!("{name}.key_value"), 2 * width, width)?,
                output: Matrix::take(weights, &format!("{name}.output"), width, width)?,
            })
        };
        let layer = |index: usize| {
            Ok(Layer {
                attention: attention(weights, format!("{name}.{index}.attention"))?,
                cross_attention: (name == "decoder")
                    .then(|| attention(weights, format!("{name}.{index}.cross_attention")))
                    .transpose()?,
                norm: weights.take(&format!("{name}.{index}.feed_forward.norm"), &[width])?.to_f32().into(),
                up: Matrix::take(weights, &format!("{name}.{index}.feed_forward.up"), feed_forward, width)?,
                down: Matrix::take(
                    weights,
                    &format!("{name}.{index}.feed_forward.down"),
                    width,
                    feed_forward,
                )?,
            })
        };
        Ok(Self {
            layers: (0..layers).map(layer).collect::<Result<_, BundleError>>()?,
            position_bias: weights
                .take(
                    &format!("{name}.position_bias"),
                    &[config.position_buckets.saturating_mul(config.heads)],
                )?
                .to_f32()
                .into(),
            norm: weights.take(&format!("{name}.norm"), &[width])?.to_f32().into(),
        })
    }
}

impl Transformer {
    pub fn new(
        config: TransformerConfig,
        vocabulary: usize,
        mut weights: Weights,
    ) -> Result<Self, BundleError> {
        config.check().map_err(BundleError::Inconsistent)?;
        // The output layer's input has outliers, and at 7 bits it would err ten times as much as all the other layers.
        let embedding = Matrix::take_table(&mut weights, "embedding", vocabulary, config.width)?.precise();
        let mut model = Self {
            common: (Vec::new(), embedding.select(&[])),
            embedding,
            countdown: Matrix::take(&mut weights, "countdown", config.countdown, config.width)?,
            encoder: Stack::take(&mut weights, "encoder", &config, config.encoder_layers)?,
            decoder: Stack::take(&mut weights, "decoder", &config, config.decoder_layers)?,
            config,
        };
        weights.finish()?;
        // The tied output layer divides by the root of the width.
        let scale = 1.0 / (config.width as f32).sqrt();
        model.decoder.norm = model.decoder.norm.iter().map(|gain| gain * scale).collect();
        Ok(model)
    }

    /// Has every shortlist start with these ascending ids, whose logits then take one product for the whole batch.
    pub fn with_common_tokens(self, tokens: Vec<u32>) -> Self {
        let layer = self.embedding.select(&tokens);
        Self { common: (tokens, layer), ..self }
    }
}
