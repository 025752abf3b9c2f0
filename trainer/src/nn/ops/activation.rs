//! An activation followed by dropout.

use candle_core::{Result, Tensor};
use multiversion::multiversion;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    fuse::{BackwardContext, fuse},
    kernels::{accumulate, tanh},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Tanh,
    Relu,
}

/// A seeded source of dropout masks.
pub struct Dropout {
    rate: f32,
    keys: ChaCha8Rng,
}

impl Dropout {
    pub fn new(rate: f32, seed: u64, stream: u64) -> Self {
        let mut keys = ChaCha8Rng::seed_from_u64(seed);
        keys.set_stream(stream);
        Self { rate, keys }
    }

    pub fn off() -> Self {
        Self::new(0.0, 0, 0)
    }

    fn next_mask(&mut self) -> Mask {
        Mask {
            key: self.keys.next_u32(),
            threshold: (f64::from(self.rate) * f64::from(u32::MAX)) as u32,
            scale: 1.0 / (1.0 - self.rate),
        }
    }
}

/// A mask is a hash of each index, so the backward pass needs no stored copy.
#[derive(Clone, Copy)]
struct Mask {
    key: u32,
    threshold: u32,
    scale: f32,
}

impl Mask {
    #[inline(always)]
    fn at(self, index: usize) -> f32 {
        // MurmurHash3's finalizer.
        let hash = (index as u32).wrapping_add(self.key);
        let hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
        let hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
        if hash ^ hash >> 16 >= self.threshold { self.scale } else { 0.0 }
    }
}

pub fn activate(x: &Tensor, activation: Activation, dropout: &mut Dropout) -> Result<Tensor> {
    if activation == Activation::Identity && dropout.rate == 0.0 {
        return Ok(x.clone());
    }
    let mask = dropout.next_mask();
    if !x.device().is_cpu() {
        return unfused(x, activation, mask);
    }
    fuse(&[x], x.shape(), |values| {
        (forward(values[0], activation, mask), move |context: BackwardContext| {
            vec![backward(context.output, context.gradient, activation, mask)]
        })
    })
}

/// `x` plus `branch` after dropout.
pub fn residual(x: &Tensor, branch: &Tensor, dropout: &mut Dropout) -> Result<Tensor> {
    let mask = dropout.next_mask();
    if !x.device().is_cpu() {
        return x + unfused(branch, Activation::Identity, mask)?;
    }
    fuse(&[x, branch], x.shape(), |values| {
        let mut out = forward(values[1], Activation::Identity, mask);
        accumulate(&mut out, values[0]);
        (out, move |context: BackwardContext| {
            vec![context.gradient.to_vec(), forward(context.gradient, Activation::Identity, mask)]
        })
    })
}

#[multiversion(targets("x86_64+avx2"))]
fn forward(x: &[f32], activation: Activation, mask: Mask) -> Vec<f32> {
    let mut out = x.to_vec();
    for (index, x) in out.iter_mut().enumerate() {
        *x = mask.at(index)
            * match activation {
                Activation::Identity => *x,
                Activation::Tanh => tanh(*x),
                Activation::Relu => x.max(0.0),
            };
    }
    out
}

#[multiversion(targets("x86_64+avx2"))]
fn backward(output: &[f32], gradient: &[f32], activation: Activation, mask: Mask) -> Vec<f32> {
    let mut out = gradient.to_vec();
    for (index, (gradient, y)) in out.iter_mut().zip(output).enumerate() {
        *gradient *= mask.at(index)
            * match activation {
                Activation::Identity => 1.0,
                Activation::Relu => f32::from(*y > 0.0),
                Activation::Tanh => 1.0 - (y / mask.scale) * (y / mask.scale),
            };
    }
    out
}

fn unfused(x: &Tensor, activation: Activation, mask: Mask) -> Result<Tensor> {
    let y = match activation {
        Activation::Identity => x.clone(),
        Activation::Tanh => x.tanh()?,
        Activation::Relu => x.relu()?,
    };
    y * Tensor::from_iter((0..x.elem_count()).map(|index| mask.at(index)), x.device())?.reshape(x.shape())?
}

#[cfg(test)]
mod tests {
    use super::{super::fuse::testing::assert_same, *};

    #[test]
    fn fused_matches_unfused() {
        let dropout = || Dropout::new(0.3, 1, 2);
        assert_same(&[&[5, 9], &[5, 9]], &|x| residual(&x[0], &x[1], &mut dropout()), &|x| {
            &x[0] + unfused(&x[1], Activation::Identity, dropout().next_mask())?
        });
        for activation in [Activation::Identity, Activation::Tanh, Activation::Relu] {
            assert_same(&[&[5, 9]], &|x| activate(&x[0], activation, &mut dropout()), &|x| {
                unfused(&x[0], activation, dropout().next_mask())
            });
        }
    }

    #[test]
    fn masks_drop_at_the_rate_and_differ() {
        let mut dropout = Dropout::new(0.25, 1, 2);
        let (a, b) = (dropout.next_mask(), dropout.next_mask());
        let dropped = (0..40_000).filter(|&index| a.at(index) == 0.0).count();
        let in_both = (0..40_000).filter(|&index| a.at(index) + b.at(index) == 0.0).count();
        assert!(dropped.abs_diff(10_000) < 300 && in_both.abs_diff(2_500) < 200, "{dropped}, {in_both}");
    }
}
