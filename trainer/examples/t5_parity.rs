//! Our side of `cargo xtask bench parity`: holds our T5 against what `tools/t5_logits.py` saved.

use anyhow::{Context, Result, ensure};
use candle_core::{DType, Device, IndexOp, Tensor};
use sayso::{
    nn::{Batch, Example, Network, Parameters, Transformer, ops::Dropout},
    pretrained::t5::T5,
};

const TOLERANCE: f32 = 1e-3;

fn main() -> Result<()> {
    let [_, source, file] =
        std::env::args().collect::<Vec<String>>().try_into().ok().context("usage: t5_parity T5 FILE")?;
    let saved = candle_core::safetensors::load(file, &Device::Cpu)?;
    let unpadded = |name: &str| -> Result<Vec<Vec<u32>>> {
        let [ids, mask] = [name.to_owned(), format!("{name}_mask")]
            .map(|name| saved[&name].to_dtype(DType::U32)?.to_vec2::<u32>());
        Ok(ids?
            .into_iter()
            .zip(mask?)
            .map(|(ids, mask)| ids[..mask.iter().sum::<u32>() as usize].to_vec())
            .collect())
    };
    let example = |(source, target): (Vec<u32>, Vec<u32>)| Example {
        source,
        countdown: vec![0; target.len()],
        target: [&[0], &target[..]].concat(),
        soft_labels: Vec::new(),
    };
    let examples: Vec<Example> =
        unpadded("source")?.into_iter().zip(unpadded("target")?).map(example).collect();

    let (t5, vocabulary) = (T5::open(&source)?, saved["logits"].dim(2)?);
    let mut parameters = Parameters::new(0, &Device::Cpu);
    let network = Transformer::new(t5.config()?, vocabulary, &mut parameters)?;
    parameters.load(t5.weights(&(0..vocabulary as u32).collect::<Vec<u32>>())?)?;
    let ours = network
        .logits(&Batch::new(&examples.iter().collect::<Vec<_>>(), &Device::Cpu)?, &mut Dropout::off())?;

    let rows = examples
        .iter()
        .enumerate()
        .map(|(index, example)| saved["logits"].i((index, ..example.countdown.len())));
    let theirs = Tensor::cat(&rows.collect::<Result<Vec<Tensor>, _>>()?, 0)?;
    let difference: f32 = (ours - theirs)?.abs()?.max_all()?.to_scalar()?;
    let lengths: Vec<(usize, usize)> =
        examples.iter().map(|example| (example.source.len(), example.countdown.len())).collect();
    println!("largest difference in a logit: {difference:.1e}, over (source, target) lengths {lengths:?}");
    ensure!(difference <= TOLERANCE, "the logits differ by more than {TOLERANCE}");
    Ok(())
}
