//! The training twin of `shared::runtime::model::Transformer`.

use candle_core::{Result, Tensor};
use shared::runtime::{bundle::TransformerConfig, model::position_bucket};

use super::{
    Batch, Init, Network, Parameters,
    ops::{self, Activation, Attention, Dropout, Segments},
};

pub struct Transformer {
    config: TransformerConfig,
    embedding: Tensor,
    countdown: Tensor,
    encoder: Stack,
    decoder: Stack,
}

struct Stack {
    position_bias: Tensor,
    layers: Vec<Layer>,
    norm: Tensor,
}

struct Layer {
    attention: MultiHeadAttention,
    cross_attention: Option<MultiHeadAttention>,
    norm: Tensor,
    up: Tensor,
    down: Tensor,
}

struct MultiHeadAttention {
    norm: Tensor,
    query: Tensor,
    key_value: Tensor,
    output: Tensor,
}

/// The encoder's output, and where each sequence lies in it.
type Memory<'a> = (&'a Tensor, &'a Segments);

impl MultiHeadAttention {
    /// Attends to `memory`, or to `x` itself.
    fn apply(
        &self,
        x: &Tensor,
        memory: Option<&Tensor>,
        attention: &Attention,
        bias: Option<&Tensor>,
    ) -> Result<Tensor> {
        let normed = ops::rms_norm(x, &self.norm)?;
        let keys_values = ops::linear(memory.unwrap_or(&normed), &self.key_value, None)?;
        ops::linear(
            &attention.apply(&ops::linear(&normed, &self.query, None)?, &keys_values, bias)?,
            &self.output,
            None,
        )
    }
}

/// A first position bias, `[buckets, heads]`, under which each head looks nearby, some further than
/// others and in the encoder to one side. It is the model's only sense of order, and slow to grow from noise.
fn local_bias(config: &TransformerConfig, sees_ahead: bool) -> Vec<f32> {
    let sides = 1 + usize::from(sees_ahead);
    let per_side = config.position_buckets / sides;
    let bias = |index: usize| {
        let (bucket, head) = (index / config.heads, index % config.heads);
        let slope = 0.5_f32.powi((head / sides * sides) as i32);
        let is_other_side = bucket / per_side != head % sides;
        -slope * (bucket % per_side) as f32 - if is_other_side { 3.0 } else { 0.0 }
    };
    (0..config.position_buckets * config.heads).map(bias).collect()
}

impl Stack {
    fn new(
        parameters: &mut Parameters,
        name: &str,
        config: &TransformerConfig,
        layers: usize,
    ) -> anyhow::Result<Self> {
        let TransformerConfig { width, heads, feed_forward, .. } = *config;
        let multi_head = |parameters: &mut Parameters, name: String| {
            anyhow::Ok(MultiHeadAttention {
                norm: parameters.add(&format!("{name}.norm"), &[width], Init::Constant(1.0))?,
                // The queries start small, in place of scaling the scores.
                query: parameters.add(
                    &format!("{name}.query"),
                    &[width, width],
                    Init::fan_in(width * width / heads),
                )?,
                key_value: parameters.add(
                    &format!("{name}.key_value"),
                    &[2 * width, width],
                    Init::fan_in(width),
                )?,
                output: parameters.add(&format!("{name}.output"), &[width, width], Init::fan_in(width))?,
            })
        };
        let layer = |index: usize| {
            Ok(Layer {
                attention: multi_head(parameters, format!("{name}.{index}.attention"))?,
                cross_attention: (name == "decoder")
                    .then(|| multi_head(parameters, format!("{name}.{index}.cross_attention")))
                    .transpose()?,
                norm: parameters.add(
                    &format!("{name}.{index}.feed_forward.norm"),
                    &[width],
                    Init::Constant(1.0),
                )?,
                up: parameters.add(
                    &format!("{name}.{index}.feed_forward.up"),
                    &[feed_forward, width],
                    Init::fan_in(width),
                )?,
                down: parameters.add(
                    &format!("{name}.{index}.feed_forward.down"),
                    &[width, feed_forward],
                    Init::fan_in(feed_forward),
                )?,
            })
        };
        Ok(Self {
            layers: (0..layers).map(layer).collect::<anyhow::Result<_>>()?,
            position_bias: parameters.add_values(
                &format!("{name}.position_bias"),
                &[config.position_buckets * heads],
                local_bias(config, name == "encoder"),
            )?,
            norm: parameters.add(&format!("{name}.norm"), &[width], Init::Constant(1.0))?,
        })
    }

    /// `[rows, width]` to `[rows, width]`. A stack with a memory is the decoder.
    fn run(
        &self,
        config: &TransformerConfig,
        x: &Tensor,
        segments: &Segments,
        memory: Option<Memory>,
        dropout: &mut Dropout,
    ) -> Result<Tensor> {
        let length = segments.longest();
        let buckets = (0..length * length)
            .map(|pair| position_bucket(config, pair / length, pair % length, memory.is_none()) as u32);
        let bias = self
            .position_bias
            .reshape(((), config.heads))?
            .embedding(&Tensor::from_iter(buckets, x.device())?)?;
        let bias = bias.t()?.contiguous()?.reshape((config.heads, length, length))?;
        let own = Attention {
            heads: config.heads,
            causal: memory.is_some(),
            queries: segments.clone(),
            keys: segments.clone(),
        };

        let mut x = ops::activate(x, Activation::Identity, dropout)?;
        for layer in &self.layers {
            x = ops::residual(&x, &layer.attention.apply(&x, None, &own, Some(&bias))?, dropout)?;
            if let (Some(cross_attention), Some((memory, keys))) = (&layer.cross_attention, memory) {
                let cross = Attention { causal: false, keys: keys.clone(), ..own.clone() };
                x = ops::residual(&x, &cross_attention.apply(&x, Some(memory), &cross, None)?, dropout)?;
            }
            let hidden = ops::activate(
                &ops::linear(&ops::rms_norm(&x, &layer.norm)?, &layer.up, None)?,
                Activation::Relu,
                dropout,
            )?;
            x = ops::residual(&x, &ops::linear(&hidden, &layer.down, None)?, dropout)?;
        }
        ops::activate(&ops::rms_norm(&x, &self.norm)?, Activation::Identity, dropout)
    }
}

impl Transformer {
    pub fn new(
        config: TransformerConfig,
        vocabulary: usize,
        parameters: &mut Parameters,
    ) -> anyhow::Result<Self> {
        config.check().map_err(anyhow::Error::msg)?;
        Ok(Self {
            embedding: parameters.add("embedding", &[vocabulary, config.width], Init::Uniform(1.0))?,
            countdown: parameters.add("countdown", &[config.countdown, config.width], Init::Uniform(0.5))?,
            encoder: Stack::new(parameters, "encoder", &config, config.encoder_layers)?,
            decoder: Stack::new(parameters, "decoder", &config, config.decoder_layers)?,
            config,
        })
    }
}

impl Network for Transformer {
    fn logits(
        &self,
        Batch { source, target, countdown, .. }: &Batch,
        dropout: &mut Dropout,
    ) -> Result<Tensor> {
        // One lookup for both sides, since the backward pass of each copies the whole table.
        let embedded = self.embedding.embedding(&Tensor::cat(&[&source.ids, &target.ids], 0)?)?;
        let (source_rows, target_rows) = (source.ids.dim(0)?, target.ids.dim(0)?);
        let memory = self.encoder.run(
            &self.config,
            &embedded.narrow(0, 0, source_rows)?,
            &source.segments,
            None,
            dropout,
        )?;
        let x = (embedded.narrow(0, source_rows, target_rows)? + self.countdown.embedding(countdown)?)?;
        let x = self.decoder.run(
            &self.config,
            &x,
            &target.segments,
            Some((&memory, &source.segments)),
            dropout,
        )?;
        ops::linear(&(x * (self.config.width as f64).powf(-0.5))?, &self.embedding, None)
    }
}
