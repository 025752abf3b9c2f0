//! Our side of `cargo xtask bench train`. `tools/train_speed.py` does the same in PyTorch.

use std::time::Instant;

use anyhow::Result;
use candle_core::Device;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sayso::{
    nn::{Example, Parameters, Transformer},
    pretrained::t5::T5,
    recipe::Training,
    training::Trainer,
};

const VOCABULARY: u32 = 32_128;
const BATCH: usize = 16;
const SOURCE_TOKENS: usize = 48;
const TARGET_TOKENS: usize = 32;
const WARM_UP_STEPS: usize = 2;
const STEPS: usize = 6;

fn main() -> Result<()> {
    // SAFETY: no other thread has started.
    unsafe { sayso::process::configure() };
    let device = if std::env::args().any(|word| word == "cuda") {
        sayso::training::device::cuda()?
    } else {
        Device::Cpu
    };
    let mut parameters = Parameters::new(1, &device);
    let network =
        Transformer::new(T5::open("google-t5/t5-small")?.config()?, VOCABULARY as usize, &mut parameters)?;
    let settings = Training { dropout: 0.1, ..Training::default() };
    let mut trainer = Trainer::new(&network, &parameters, &settings, 1)?;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut tokens = |count: usize| (0..count).map(|_| rng.random_range(0..VOCABULARY)).collect::<Vec<u32>>();
    let example = |_| Example {
        source: tokens(SOURCE_TOKENS),
        target: tokens(TARGET_TOKENS + 1),
        countdown: vec![0; TARGET_TOKENS],
        soft_labels: Vec::new(),
    };
    let examples: Vec<Example> = (0..BATCH).map(example).collect();

    let mut started = Instant::now();
    for step in 1..=WARM_UP_STEPS + STEPS {
        trainer.step(&examples.iter().collect::<Vec<_>>(), step, 1e-4)?;
        device.synchronize()?;
        if step == WARM_UP_STEPS {
            started = Instant::now();
        }
    }
    println!(
        "{} {}",
        (STEPS * BATCH) as f64 / started.elapsed().as_secs_f64(),
        peak_gigabytes().unwrap_or(f64::NAN)
    );
    Ok(())
}

/// Linux alone reports it so.
fn peak_gigabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e9)
}
