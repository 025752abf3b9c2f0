//! An activation followed by dropout.

use candle_core::{Result, Tensor};
use multiversion::multiversion;

use super::{
    dropout::{Dropout, Mask},
    fuse::{BackwardContext, fuse},
    kernels::{accumulate, tanh},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Tanh,
    Relu,
}

pub fn activate(x: &Tensor, activation: Activation, dropout: &mut Dropout) -> Result<Tensor> {
    if activation == Activation::Identity && dropout.is_off() {
        return Ok(x.clone());
    }
    if !x.device().is_cpu() {
        return dropout.unfused(&unfused(x, activation)?);
    }
    let mask = dropout.next_mask();
    fuse(&[x], x.shape(), |values| {
        (forward(values[0], activation, mask), move |context: BackwardContext| {
            vec![backward(context.output, context.gradient, activation, mask)]
        })
    })
}

/// `x` plus `branch` after dropout.
pub fn residual(x: &Tensor, branch: &Tensor, dropout: &mut Dropout) -> Result<Tensor> {
    if !x.device().is_cpu() {
        return x + dropout.unfused(branch)?;
    }
    let mask = dropout.next_mask();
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

fn unfused(x: &Tensor, activation: Activation) -> Result<Tensor> {
    match activation {
        Activation::Identity => Ok(x.clone()),
        Activation::Tanh => x.tanh(),
        Activation::Relu => x.relu(),
    }
}

#[test]
fn fused_matches_unfused() {
    use super::fuse::testing::assert_same;

    let dropout = || Dropout::new(0.3, 1, 2);
    let mask = dropout().next_mask();
    let mask = Tensor::from_iter((0..45).map(|index| mask.at(index)), &candle_core::Device::Cpu).unwrap();
    assert_same(&[&[45], &[45]], &|x| residual(&x[0], &x[1], &mut dropout()), &|x| &x[0] + (&x[1] * &mask)?);
    for activation in [Activation::Identity, Activation::Tanh, Activation::Relu] {
        assert_same(&[&[45]], &|x| activate(&x[0], activation, &mut dropout()), &|x| {
            unfused(&x[0], activation)? * &mask
        });
    }
}
