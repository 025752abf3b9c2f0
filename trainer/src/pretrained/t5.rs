//! Loads a pretrained T5 from the Hugging Face hub or from a folder, in our Transformer's layout.
//!
//! Only the configuration is candle-transformers'. Its model has no padding mask or dropout, and gives
//! only the last position's logits, so it cannot be trained.

use anyhow::{Context, Result, ensure};
use candle_core::{DType, Device, Tensor};
use candle_nn::Activation;
use candle_transformers::models::t5::Config;
use serde_json::{Map, Value};
use shared::runtime::bundle::{self, TransformerConfig, Values, Weights};

use super::hub::{ModelFile, Repository};

/// A writer reads only the first row of its countdown. Stored checkpoints have this many.
const COUNTDOWN_SIZE: usize = 48;

pub struct T5(Repository);

impl T5 {
    /// `source` is a folder, or a name on the hub such as `google-t5/t5-small`.
    pub fn open(source: &str) -> Result<Self> {
        Repository::open(source).map(Self)
    }

    pub fn config(&self) -> Result<TransformerConfig> {
        let mut json: Map<String, Value> = self.0.json(ModelFile::Config, "T5")?;
        // Older files leave it out. To T5 that means ReLU, and to candle-transformers GELU.
        json.entry("feed_forward_proj").or_insert("relu".into());
        let config: Config = serde_json::from_value(json.into()).context("config.json is not a T5's")?;
        let is_original = !config.feed_forward_proj.gated
            && config.feed_forward_proj.activation == Activation::Relu
            && config.tie_word_embeddings
            && config.d_kv * config.num_heads == config.d_model;
        ensure!(
            is_original,
            "only the original T5 layout loads, as in t5-small and t5-base; version 1.1 and Flan-T5 do not"
        );
        Ok(TransformerConfig {
            width: config.d_model,
            heads: config.num_heads,
            feed_forward: config.d_ff,
            encoder_layers: config.num_layers,
            decoder_layers: config.num_decoder_layers.unwrap_or(config.num_layers),
            position_buckets: config.relative_attention_num_buckets,
            max_distance: config.relative_attention_max_distance,
            countdown: COUNTDOWN_SIZE,
        })
    }

    /// Each piece with its log probability, in order of id.
    pub fn pieces(&self) -> Result<Vec<(String, f32)>> {
        let mut tokenizer: Value = self.0.json(ModelFile::Tokenizer, "T5")?;
        serde_json::from_value(tokenizer["model"]["vocab"].take())
            .context("tokenizer.json has no unigram vocabulary")
    }

    /// The weights, with only these `rows` of the embedding.
    pub fn weights(&self, rows: &[u32]) -> Result<Weights> {
        let config = self.config()?;
        let stored = candle_core::safetensors::load(self.0.path(ModelFile::Weights)?, &Device::Cpu)?;
        let get = |name: String| {
            anyhow::Ok(
                stored
                    .get(&format!("{name}.weight"))
                    .with_context(|| format!("the T5 lacks {name}"))?
                    .to_dtype(DType::F32)?,
            )
        };
        let mut weights = Weights::default();
        let mut put = |name: String, tensor: Tensor| {
            weights.0.insert(
                name,
                bundle::Tensor {
                    shape: tensor.dims().to_vec(),
                    values: Values::F32(tensor.flatten_all()?.to_vec1()?),
                },
            );
            anyhow::Ok(())
        };
        let embedding = get("shared".into())?.embedding(&Tensor::new(rows, &Device::Cpu)?)?;
        put("countdown".into(), Tensor::zeros((COUNTDOWN_SIZE, config.width), DType::F32, &Device::Cpu)?)?;
        put("embedding".into(), embedding)?;
        let encoder = ("encoder", config.encoder_layers, &[("attention", "SelfAttention")][..]);
        let decoder = (
            "decoder",
            config.decoder_layers,
            &[("attention", "SelfAttention"), ("cross_attention", "EncDecAttention")][..],
        );
        for (stack, layers, attentions) in [encoder, decoder] {
            put(
                format!("{stack}.position_bias"),
                get(format!("{stack}.block.0.layer.0.SelfAttention.relative_attention_bias"))?
                    .flatten_all()?,
            )?;
            put(format!("{stack}.norm"), get(format!("{stack}.final_layer_norm"))?)?;
            for layer in 0..layers {
                let of = |sublayer: usize, name: &str| {
                    get(format!("{stack}.block.{layer}.layer.{sublayer}.{name}"))
                };
                for (sublayer, (ours, theirs)) in attentions.iter().enumerate() {
                    let projection = |name: &str| of(sublayer, &format!("{theirs}.{name}"));
                    put(format!("{stack}.{layer}.{ours}.norm"), of(sublayer, "layer_norm")?)?;
                    put(format!("{stack}.{layer}.{ours}.query"), projection("q")?)?;
                    put(
                        format!("{stack}.{layer}.{ours}.key_value"),
                        Tensor::cat(&[projection("k")?, projection("v")?], 0)?,
                    )?;
                    put(format!("{stack}.{layer}.{ours}.output"), projection("o")?)?;
                }
                for (ours, theirs) in
                    [("norm", "layer_norm"), ("up", "DenseReluDense.wi"), ("down", "DenseReluDense.wo")]
                {
                    put(format!("{stack}.{layer}.feed_forward.{ours}"), of(attentions.len(), theirs)?)?;
                }
            }
        }
        Ok(weights)
    }
}
