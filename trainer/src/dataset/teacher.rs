//! Distillation (Hinton et al. 2015): each example takes a teacher's predictions beside its own labels.

use anyhow::{Context, Result, bail, ensure};
use candle_core::Device;
use rayon::prelude::*;
use shared::{
    runtime::bundle::{Architecture, TOKENIZER_FILE},
    writer::WriterCodec,
};

use crate::{
    models,
    nn::{Batch, Example, Network, Parameters, Transformer, ops},
};

/// The teacher's share of each label's probability.
const TEACHERS_SHARE: f32 = 0.5;
/// A less likely token is left out, which keeps the prepared data small.
const LEAST_PROBABILITY: f32 = 0.002;
const BATCH_SIZE: usize = 24;

/// A label, mixed with the teacher's `probabilities`. They sum to 1.
fn soft_label(label: u32, probabilities: &[f32]) -> Vec<(u32, f32)> {
    let likely =
        (0..).zip(probabilities).filter(|&(token, &share)| token != label && share >= LEAST_PROBABILITY);
    let mut mixed: Vec<(u32, f32)> = likely.map(|(token, share)| (token, TEACHERS_SHARE * share)).collect();
    mixed.push((label, 1.0 - mixed.iter().map(|other| other.1).sum::<f32>()));
    mixed
}

pub fn add_predictions(teacher: &str, codec: &WriterCodec, examples: &mut [Example]) -> Result<()> {
    let bundle = models::bundle(teacher).context("cannot load the teacher")?;
    let Architecture::Writer(config) = bundle.manifest().card.architecture else {
        bail!("the teacher must be a writer");
    };
    ensure!(
        bundle.json::<WriterCodec>(TOKENIZER_FILE)? == *codec,
        "the teacher has another vocabulary than `from`"
    );
    let mut parameters = Parameters::new(0, &Device::Cpu);
    let network = Transformer::new(config, codec.subwords.size(), &mut parameters)?;
    parameters.load(bundle.weights()?)?;
    eprintln!("the teacher reads {} examples", examples.len());
    let predict = |examples: &mut [Example]| {
        let batch = Batch::new(&examples.iter().collect::<Vec<&Example>>(), &Device::Cpu)?;
        let logits = network.logits(&batch, &mut ops::Dropout::off())?;
        let mut rows = candle_nn::ops::softmax_last_dim(&logits)?.to_vec2::<f32>()?.into_iter();
        for example in examples {
            let labels = example.target[1..].iter().zip(&mut rows);
            example.soft_labels = labels.map(|(&label, row)| soft_label(label, &row)).collect();
        }
        Ok(())
    };
    let threads = rayon::ThreadPoolBuilder::new().start_handler(|_| ops::mark_training_thread(1)).build()?;
    threads.install(|| examples.par_chunks_mut(BATCH_SIZE).try_for_each(predict))
}

#[test]
fn a_label_shares_its_probability_with_the_teachers_likely_tokens() {
    assert_eq!(soft_label(2, &[0.5, 0.001, 0.249, 0.25]), [(0, 0.25), (3, 0.125), (2, 0.625)]);
}
