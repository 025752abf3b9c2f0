//! The first half of `cargo xtask bench cuda`: holds CUDA's losses, gradients and updates to the CPU's.

use anyhow::{Context, Result, ensure};
use candle_core::{DType, Device, Tensor};
use sayso::{
    nn::{Batch, Example, Lstm, Network, Parameters, Transformer, ops},
    recipe::{OptimizerKind, Training},
    training::Trainer,
};
use shared::runtime::bundle::{LstmConfig, TransformerConfig};

/// Sizes under which the CPU does not round its products.
const VOCABULARY: usize = 40;
const LSTM: LstmConfig = LstmConfig { width: 12, decoder_layers: 2 };
const TRANSFORMER: TransformerConfig = TransformerConfig {
    width: 32,
    heads: 4,
    feed_forward: 48,
    encoder_layers: 2,
    decoder_layers: 2,
    position_buckets: 8,
    max_distance: 12,
    countdown: 5,
};
const STEPS: usize = 5;
/// As a share of a tensor's largest value.
const TOLERANCE: f32 = 2e-3;

/// The first loss, each parameter's gradient, and the loss at each further step.
fn measure(is_lstm: bool, optimizer: OptimizerKind, device: &Device) -> Result<Vec<(String, Vec<f32>)>> {
    let examples = [(17, 4), (3, 18), (9, 9)].map(|(source, target)| Example {
        source: (0..source).map(|n| n * 7 % 37).collect(),
        target: (0..=target).map(|n| n * 3 % 31).collect(),
        countdown: (0..target).map(|n| n % 5).collect(),
        soft_labels: Vec::new(),
    });
    let mut parameters = Parameters::new(1, device);
    let network: Box<dyn Network> = if is_lstm {
        Box::new(Lstm::new(LSTM, VOCABULARY, VOCABULARY, &mut parameters)?)
    } else {
        Box::new(Transformer::new(TRANSFORMER, VOCABULARY, &mut parameters)?)
    };
    let batch = Batch::new(&examples.each_ref(), device)?;
    let loss = ops::cross_entropy(&network.logits(&batch, &mut ops::Dropout::off())?, &batch.labels, 0.1)?;
    let (gradients, values) = (loss.backward()?, |tensor: &Tensor| tensor.flatten_all()?.to_vec1::<f32>());
    let mut found = vec![("the loss".to_owned(), values(&loss)?)];
    for (name, var) in parameters.vars() {
        found.push((
            format!("the gradient of {name}"),
            values(gradients.get(var).context("a gradient is missing")?)?,
        ));
    }
    let settings = Training { optimizer, shards: 1, dropout: 0.0, ..Training::default() };
    let mut trainer = Trainer::new(network.as_ref(), &parameters, &settings, 1)?;
    let losses = (1..=STEPS).map(|step| trainer.step(&examples.each_ref(), step, 1e-2));
    found.push((format!("the losses of {STEPS} steps"), losses.collect::<Result<_>>()?));
    Ok(found)
}

/// A resumed run needs the same mask for the same step, and another for another.
fn check_dropout(cuda: &Device) -> Result<()> {
    let ones = Tensor::ones(10_001, DType::F32, cuda)?;
    let mask = |step: u64| {
        ops::activate(&ones, ops::Activation::Identity, &mut ops::Dropout::new(0.25, 1, step))?
            .to_vec1::<f32>()
    };
    let first = mask(1)?;
    ensure!(first != mask(2)? && first == mask(1)?, "dropout's masks do not follow the step");
    let dropped = first.iter().filter(|&&value| value == 0.0).count();
    ensure!(dropped.abs_diff(2_500) < 250, "dropout dropped {dropped} values of 10,001 at a rate of 0.25");
    Ok(())
}

fn main() -> Result<()> {
    let cuda = sayso::training::device::cuda()
        .context("this check needs a GPU, and a build with --features cuda")?;
    check_dropout(&cuda)?;
    for (model, optimizer) in [
        ("LSTM", OptimizerKind::AdamW),
        ("Transformer", OptimizerKind::AdamW),
        ("Transformer", OptimizerKind::Muon),
    ] {
        let mut worst = 0.0f32;
        let on = |device: &Device| measure(model == "LSTM", optimizer, device);
        for ((name, expected), (_, found)) in on(&Device::Cpu)?.into_iter().zip(on(&cuda)?) {
            let size = expected.iter().fold(f32::MIN_POSITIVE, |size, value| value.abs().max(size));
            for error in expected.iter().zip(found).map(|(expected, found)| (expected - found).abs() / size) {
                ensure!(error <= TOLERANCE, "{model}: {name} is off by {error} of its size");
                worst = worst.max(error);
            }
        }
        println!("{model} with {optimizer:?}: CUDA agrees with the CPU to {worst:.1e}");
    }
    Ok(())
}
