//! Cuts a Transformer down to some of its layers.

use anyhow::{Result, ensure};
use shared::runtime::bundle::{TransformerConfig, Weights};

use crate::recipe::Model;

/// The layers that a recipe keeps of each stack that it cuts.
fn kept(model: &Model) -> Vec<(&'static str, &[usize])> {
    let Model::Writer { encoder_layers, decoder_layers, .. } = model else { return Vec::new() };
    let stacks = [("encoder", encoder_layers), ("decoder", decoder_layers)];
    stacks.into_iter().filter_map(|(stack, layers)| Some((stack, layers.as_deref()?))).collect()
}

pub fn config(model: &Model, mut config: TransformerConfig) -> Result<TransformerConfig> {
    for (stack, layers) in kept(model) {
        let count = if stack == "encoder" { &mut config.encoder_layers } else { &mut config.decoder_layers };
        ensure!(
            layers.is_sorted_by(|a, b| a < b) && layers.last().is_some_and(|last| last < count),
            "{stack}_layers must be rising numbers from 0 to {}, which are the layers of `from`",
            count.saturating_sub(1)
        );
        *count = layers.len();
    }
    Ok(config)
}

/// The kept layers are numbered anew.
pub fn weights(model: &Model, weights: Weights) -> Weights {
    let kept = kept(model);
    let rename = |name: String| {
        let [stack, layer, rest] = name.splitn(3, '.').collect::<Vec<&str>>()[..] else { return Some(name) };
        let Some((_, layers)) = kept.iter().find(|cut| cut.0 == stack) else { return Some(name) };
        let place = layers.iter().position(|kept| kept.to_string() == layer)?;
        Some(format!("{stack}.{place}.{rest}"))
    };
    Weights(weights.0.into_iter().filter_map(|(name, tensor)| Some((rename(name)?, tensor))).collect())
}

#[test]
fn keeps_the_named_layers_in_order() {
    use shared::runtime::bundle::{Tensor, Values};

    let names = ["embedding", "encoder.norm", "encoder.0.up", "encoder.1.up", "encoder.2.up", "decoder.1.up"];
    let tensor = |number: usize| Tensor { shape: vec![number], values: Values::F32(Vec::new()) };
    let all =
        Weights(names.iter().enumerate().map(|(number, name)| (name.to_string(), tensor(number))).collect());
    let model = Model::Writer { vocabulary: None, encoder_layers: Some(vec![0, 2]), decoder_layers: None };
    let left: Vec<String> =
        weights(&model, all).0.iter().map(|(name, kept)| format!("{name} {}", kept.shape[0])).collect();
    assert_eq!(left, ["decoder.1.up 5", "embedding 0", "encoder.0.up 2", "encoder.1.up 4", "encoder.norm 1"]);
}
