//! Loads a pretrained T5 from the Hugging Face hub or from a folder, in our Transformer's layout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use candle_core::{DType, Device, Tensor};
use serde::Deserialize;
use shared::{
    bundle::{self, TransformerConfig, Values, Weights},
    constraint::COUNTDOWN_SIZE,
};

use crate::{download::download, files::read_text};

/// The countdown starts at about a third of the size of T5's embeddings, so that it is heard.
const COUNTDOWN_SHARE: f32 = 0.35;

pub struct T5 {
    folder: PathBuf,
}

#[derive(Deserialize)]
struct Config {
    d_model: usize,
    d_kv: usize,
    d_ff: usize,
    num_heads: usize,
    num_layers: usize,
    num_decoder_layers: Option<usize>,
    relative_attention_num_buckets: usize,
    relative_attention_max_distance: Option<usize>,
    feed_forward_proj: Option<String>,
}

impl T5 {
    /// `source` is a folder, or a name on the hub such as `google-t5/t5-small`.
    pub fn open(source: &str) -> Result<Self> {
        if Path::new(source).is_dir() {
            return Ok(Self { folder: source.into() });
        }
        let is_name = source.split('/').all(|part| part.starts_with(char::is_alphanumeric))
            && source.matches('/').count() == 1;
        ensure!(
            is_name,
            "\"{source}\" is not a shipped model, a folder, or a name on the hub like google-t5/t5-small"
        );
        let folder = dirs::cache_dir()
            .context("there is no cache folder to download into")?
            .join("sayso")
            .join(source);
        let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
        for file in ["config.json", "tokenizer.json", "model.safetensors"] {
            if !folder.join(file).exists() {
                download(
                    &format!("{}/{source}/resolve/main/{file}", hub.trim_end_matches('/')),
                    &folder.join(file),
                )?;
            }
        }
        Ok(Self { folder })
    }

    fn json<T: serde::de::DeserializeOwned>(&self, file: &str) -> Result<T> {
        let path = self.folder.join(file);
        serde_json::from_str(&read_text(&path)?).with_context(|| format!("{} is not a T5's", path.display()))
    }

    pub fn config(&self) -> Result<TransformerConfig> {
        let config: Config = self.json("config.json")?;
        let is_original = config.feed_forward_proj.as_deref().is_none_or(|kind| kind == "relu")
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
            max_distance: config.relative_attention_max_distance.unwrap_or(128),
            countdown: COUNTDOWN_SIZE,
        })
    }

    /// Each piece with its log probability, in order of id.
    pub fn pieces(&self) -> Result<Vec<(String, f32)>> {
        let mut tokenizer: serde_json::Value = self.json("tokenizer.json")?;
        serde_json::from_value(tokenizer["model"]["vocab"].take())
            .context("tokenizer.json has no unigram vocabulary")
    }

    /// The weights, with only these `rows` of the embedding.
    pub fn weights(&self, rows: &[u32]) -> Result<Weights> {
        let config = self.config()?;
        let stored = candle_core::safetensors::load(self.folder.join("model.safetensors"), &Device::Cpu)?;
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
        let size: f32 = embedding.sqr()?.mean_all()?.sqrt()?.to_scalar()?;
        put("countdown".into(), countdown(config.width, size * COUNTDOWN_SHARE)?)?;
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

/// Waves of many lengths, so that near counts look alike. Row 0, no budget, leaves T5 as it was.
fn countdown(width: usize, size: f32) -> Result<Tensor> {
    let value = |index: usize| {
        let (count, column) = ((index / width) as f32, (index % width) as f32);
        let frequency = 0.05 * 40f32.powf(column / width as f32);
        if count == 0.0 { 0.0 } else { size * 2f32.sqrt() * (frequency * count + column * column).sin() }
    };
    Ok(Tensor::from_iter((0..COUNTDOWN_SIZE * width).map(value), &Device::Cpu)?
        .reshape((COUNTDOWN_SIZE, width))?)
}
