//! The one training loop.

mod batches;
pub mod checkpoint;
pub mod device;
pub mod interrupt;
mod log;
mod optimizer;
mod provenance;
pub mod run;
mod trainer;

use std::time::Instant;

use anyhow::{Result, ensure};
use checkpoint::{TrainingState, Validation};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
pub use provenance::Provenance;
use run::Run;
use shared::runtime::bundle::Precision;
pub use trainer::Trainer;

use crate::{
    nn::{Example, Network, Parameters},
    recipe::Training,
};

pub struct Job<'a> {
    pub network: &'a dyn Network,
    pub parameters: &'a Parameters,
    pub settings: &'a Training,
    pub seed: u64,
    /// Of the bundle that it will make.
    pub precision: Precision,
    pub train: &'a [Example],
    pub dev: &'a [Example],
    /// Identifies the recipe and the data, so that a checkpoint resumes only its own run.
    pub provenance: Provenance,
    pub watcher: &'a dyn Watcher,
}

/// Looks at the weights as they stand between two steps.
pub trait Watcher {
    /// What they make of one input.
    fn sample(&self) -> Result<String>;
    fn snapshot(&self, step: usize, dev_loss: f32) -> Result<()>;
}

/// Trains from the run's checkpoint, or from the start if it has none. Batches, dropout and the
/// learning rate depend on the seed and the step alone, so a resumed run ends as an unbroken one.
pub fn train(job: &Job, run: &Run) -> Result<TrainingState> {
    let settings = job.settings;
    let mut trainer = Trainer::new(job.network, job.parameters, settings, job.seed)?;
    let mut state = checkpoint::resume(run, job.parameters, &trainer.optimizer, &job.provenance)?;
    let steps_per_epoch = job.train.len().div_ceil(settings.batch_size);
    let total = steps_per_epoch * settings.epochs;
    eprintln!(
        "{} parameters, {} examples, step {} of {total}",
        job.parameters.count(),
        job.train.len(),
        state.step
    );
    let bar = progress_bar(state.step, total);

    let guard = interrupt::InterruptGuard::start();
    let (started, first_step) = (Instant::now(), state.step);
    let (mut loss_sum, mut loss_count) = (0.0, 0.0);
    let snapshot = |trainer: &Trainer, step: usize| match settings.snapshots.contains(&step) {
        true => job.watcher.snapshot(step, trainer.loss(job.dev)?),
        false => Ok(()),
    };
    snapshot(&trainer, state.step)?;
    for epoch in state.step / steps_per_epoch..settings.epochs {
        let batches = batches::shuffled(job.train, settings.batch_size, job.seed, epoch);
        for batch in &batches[state.step % steps_per_epoch..] {
            state.step += 1;
            let learning_rate = learning_rate(settings, state.step, total);
            let is_rounded = settings
                .quantized_share
                .is_some_and(|share| state.step as f32 > (1.0 - share) * total as f32);
            trainer.rounding = is_rounded.then_some(job.precision);
            let loss = trainer.step(batch, state.step, learning_rate)?;
            ensure!(loss.is_finite(), "the loss is {loss} at step {}; try a lower learning_rate", state.step);
            (loss_sum, loss_count) = (loss_sum + loss, loss_count + 1.0);
            let left = HumanDuration(
                started.elapsed().mul_f64((total - state.step) as f64 / (state.step - first_step) as f64),
            );
            bar.set_message(format!("epoch {}, loss {:.3}, {left} left", epoch + 1, loss_sum / loss_count));
            bar.inc(1);
            snapshot(&trainer, state.step)?;

            if state.step % settings.validate_every == 0 || state.step == total {
                // Every validation is rounded then, so that the best weights are the best in their bundle.
                trainer.rounding = settings.quantized_share.map(|_| job.precision);
                let (train_loss, dev_loss) = (loss_sum / loss_count, trainer.loss(job.dev)?);
                (loss_sum, loss_count) = (0.0, 0.0);
                state.history.push(Validation { step: state.step, learning_rate, train_loss, dev_loss });
                checkpoint::save(run, job.parameters, &trainer.optimizer, &state)?;
                log::write(run, &state.history)?;

                let sample = job.watcher.sample()?;
                bar.suspend(|| {
                    eprintln!(
                        "step {} of {total}: train loss {train_loss:.4}, dev loss {dev_loss:.4}, {left} left\n  {sample}",
                        state.step
                    )
                });
            }
            if guard.was_interrupted() {
                checkpoint::save(run, job.parameters, &trainer.optimizer, &state)?;
                bar.finish_and_clear();
                return Err(interrupt::Interrupted { step: state.step }.into());
            }
        }
    }
    bar.finish_and_clear();
    // A kill may have come between the last checkpoint and its log.
    log::write(run, &state.history)?;
    Ok(state)
}

/// Rises linearly over the warm-up, then falls linearly to nothing.
fn learning_rate(settings: &Training, step: usize, total: usize) -> f32 {
    let rising = step as f32 / settings.warmup_steps.max(1) as f32;
    let falling = (total + 1 - step) as f32 / total.saturating_sub(settings.warmup_steps).max(1) as f32;
    settings.learning_rate * rising.min(falling).min(1.0)
}

fn progress_bar(done: usize, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {msg}").expect("the template is valid");
    ProgressBar::new(total as u64).with_style(style).with_position(done as u64)
}
