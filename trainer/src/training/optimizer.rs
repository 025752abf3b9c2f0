//! AdamW and Muon, with gradient clipping and state that can be saved. AdamW is fused on the CPU.

use anyhow::Result;
use candle_core::{Tensor, Var};
use multiversion::multiversion;
use rayon::prelude::*;

use crate::{
    nn::{Parameters, ops},
    recipe::{OptimizerKind, Training},
};

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.99;
const EPSILON: f32 = 1e-8;
/// Gives Muon's update the size that AdamW's usually has, so that both take like learning rates.
const MUON_SIZE: f32 = 0.2;
/// Beside Muon, tables of values near 1 learn this much faster than the matrices, whose values are small.
const TABLE_RATE: f32 = 10.0;

pub struct Optimizer {
    clip_norm: f32,
    weight_decay: f32,
    states: Vec<State>,
}

struct State {
    name: String,
    rule: Rule,
    weights: Var,
    mean: Var,
    square: Var,
}

#[derive(Clone, Copy)]
enum Rule {
    /// With a multiple of the learning rate.
    Adam(f32),
    Muon,
}

impl Rule {
    fn of(name: &str, var: &Var, method: OptimizerKind) -> Self {
        let is_table = ["embedding", "countdown", "position_bias"].iter().any(|table| name.ends_with(table));
        match method {
            OptimizerKind::Muon if is_table => Self::Adam(TABLE_RATE),
            OptimizerKind::Muon if var.rank() == 2 => Self::Muon,
            _ => Self::Adam(1.0),
        }
    }
}

/// One step's coefficients.
#[derive(Clone, Copy)]
struct Coefficients {
    clip: f32,
    decay: f32,
    rate: f32,
    square_correction: f32,
}

impl Optimizer {
    pub fn new(parameters: &Parameters, settings: &Training) -> Result<Self> {
        let state = |(name, var): (&String, &Var)| {
            let zeros = || Var::zeros(var.shape(), var.dtype(), var.device());
            let rule = Rule::of(name, var, settings.optimizer);
            Ok(State { name: name.clone(), rule, weights: var.clone(), mean: zeros()?, square: zeros()? })
        };
        let states = parameters.vars().iter().map(state).collect::<Result<_>>()?;
        Ok(Self { clip_norm: settings.clip_norm, weight_decay: settings.weight_decay, states })
    }

    /// The optimizer's own tensors, by the names that checkpoints use.
    pub fn vars(&self) -> impl Iterator<Item = (String, &Var)> {
        self.states.iter().flat_map(|state| {
            [
                (format!("adam.mean.{}", state.name), &state.mean),
                (format!("adam.square.{}", state.name), &state.square),
            ]
        })
    }

    /// `shards` holds each shard's gradients, in the order of the parameters. Steps count from 1.
    pub fn step(&self, shards: &[Vec<Tensor>], step: usize, learning_rate: f32) -> Result<()> {
        let summed = (0..self.states.len())
            .into_par_iter()
            .map(|index| sum_shards(shards.iter().map(|gradients| &gradients[index]).collect()));
        let (gradients, squares): (Vec<Tensor>, Vec<f32>) =
            summed.collect::<Result<Vec<_>>>()?.into_iter().unzip();
        let norm = squares.iter().sum::<f32>().sqrt();
        self.states.par_iter().zip(gradients).try_for_each(|(state, gradient)| {
            let update = Coefficients {
                clip: (self.clip_norm / norm).min(1.0),
                // Biases and gains are not decayed.
                decay: if state.weights.rank() > 1 { 1.0 - learning_rate * self.weight_decay } else { 1.0 },
                rate: learning_rate / (1.0 - BETA_1.powi(step as i32)),
                square_correction: 1.0 / (1.0 - BETA_2.powi(step as i32)),
            };
            let Rule::Adam(multiple) = state.rule else {
                return state.muon(&gradient, Coefficients { rate: learning_rate, ..update });
            };
            let update = Coefficients { rate: update.rate * multiple, ..update };
            if gradient.device().is_cpu() {
                state.fused(&gradient, update)
            } else {
                state.unfused(&gradient, update)
            }
        })?;
        Ok(())
    }
}

/// The sum of the shards' gradients, and its squared norm.
fn sum_shards(gradients: Vec<&Tensor>) -> Result<(Tensor, f32)> {
    let (total, others) = (gradients[0].contiguous()?, &gradients[1..]);
    if !total.device().is_cpu() {
        let total = others.iter().try_fold(total, |total, &other| total + other)?;
        let square = ops::total(&total.sqr()?)?.to_scalar()?;
        return Ok((total, square));
    }
    for other in others {
        ops::update(&total, |total| {
            ops::read(&[&other.contiguous()?], |other| ops::accumulate(total, other[0]))
        })?;
    }
    let square = ops::read(&[&total], |total| ops::dot(total[0], total[0]))?;
    Ok((total, square))
}

impl State {
    /// Steps along Nesterov momentum whose singular values are evened out.
    fn muon(&self, gradient: &Tensor, update: Coefficients) -> candle_core::Result<()> {
        let gradient = (gradient.detach() * f64::from(update.clip))?;
        let with_momentum = |mean: &Tensor| (mean.detach() * f64::from(BETA_1))? + &gradient;
        self.mean.set(&with_momentum(&self.mean)?)?;
        let (rows, columns) = self.weights.dims2()?;
        let rate = update.rate * MUON_SIZE * (rows.max(columns) as f32).sqrt();
        let step = (ops::orthogonalize(&with_momentum(&self.mean)?)? * f64::from(rate))?;
        self.weights.set(&((self.weights.as_tensor().detach() * f64::from(update.decay))? - step)?)
    }

    fn fused(&self, gradient: &Tensor, update: Coefficients) -> candle_core::Result<()> {
        ops::update(&self.weights, |weights| {
            ops::update(&self.mean, |mean| {
                ops::update(&self.square, |square| {
                    ops::read(&[gradient], |gradient| apply(weights, mean, square, gradient[0], update))
                })
            })
        })
    }

    fn unfused(&self, gradient: &Tensor, update: Coefficients) -> candle_core::Result<()> {
        let scaled = |tensor: &Tensor, by: f32| tensor.detach() * f64::from(by);
        let gradient = scaled(gradient, update.clip)?;
        self.mean.set(&(scaled(&self.mean, BETA_1)? + scaled(&gradient, 1.0 - BETA_1)?)?)?;
        self.square.set(&(scaled(&self.square, BETA_2)? + scaled(&gradient.sqr()?, 1.0 - BETA_2)?)?)?;
        let deviation = (scaled(&self.square, update.square_correction)?.sqrt()? + f64::from(EPSILON))?;
        self.weights
            .set(&(scaled(&self.weights, update.decay)? - (scaled(&self.mean, update.rate)? / deviation)?)?)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn apply(weights: &mut [f32], mean: &mut [f32], square: &mut [f32], gradient: &[f32], update: Coefficients) {
    // The moments of an unused weight would decay into subnormal numbers, which are slow.
    let flush = |x: f32| if x.abs() < 1e-30 { 0.0 } else { x };
    for (((weight, mean), square), gradient) in weights.iter_mut().zip(mean).zip(square).zip(gradient) {
        let gradient = gradient * update.clip;
        *mean = flush(BETA_1 * *mean + (1.0 - BETA_1) * gradient);
        *square = flush(BETA_2 * *square + (1.0 - BETA_2) * gradient * gradient);
        *weight = *weight * update.decay
            - update.rate * *mean / ((*square * update.square_correction).sqrt() + EPSILON);
    }
}

#[cfg(test)]
mod tests {
    use candle_core::Device;

    use super::*;
    use crate::nn::Init;

    fn optimizer() -> Optimizer {
        let mut parameters = Parameters::new(1, &Device::Cpu);
        parameters.add("w", &[1, 2], Init::Constant(1.0)).unwrap();
        Optimizer::new(&parameters, &Training { clip_norm: 1.0, weight_decay: 0.5, ..Training::default() })
            .unwrap()
    }

    fn assert_near(tensor: &Tensor, expected: &[f32]) {
        let found = tensor.flatten_all().unwrap().to_vec1::<f32>().unwrap();
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
    }

    #[test]
    fn a_first_step_sums_clips_decays_and_moves_by_the_rate() {
        let optimizer = optimizer();
        let shard = |values: [f32; 2]| vec![Tensor::new(&[values], &Device::Cpu).unwrap()];
        optimizer.step(&[shard([1.0, -4.0]), shard([2.0, 0.0])], 1, 0.1).unwrap();
        assert_near(&optimizer.states[0].mean, &[0.06, -0.08]);
        assert_near(&optimizer.states[0].weights, &[0.85, 1.05]);
    }

    #[test]
    fn fused_matches_unfused() {
        let (fused, unfused) = (optimizer(), optimizer());
        let update = Coefficients { clip: 0.7, decay: 0.9, rate: 0.01, square_correction: 3.0 };
        for values in [[0.3f32, -2.0], [1.0, 0.5]] {
            let gradient = Tensor::new(&[values], &Device::Cpu).unwrap();
            fused.states[0].fused(&gradient, update).unwrap();
            unfused.states[0].unfused(&gradient, update).unwrap();
        }
        assert_near(&fused.states[0].weights, &unfused.states[0].weights.to_vec2().unwrap()[0]);
    }
}
