//! Root-mean-square normalization. candle-nn's fast one has no backward pass.

use candle_core::{Result, Tensor};
use shared::runtime::backend::RMS_EPSILON;

use super::{
    fuse::{BackwardContext, fuse},
    kernels::dot,
};

pub fn rms_norm(x: &Tensor, gain: &Tensor) -> Result<Tensor> {
    if !x.device().is_cpu() {
        return unfused(x, gain);
    }
    fuse(&[x, gain], x.shape(), |inputs| {
        let mut out = vec![0.0; inputs[0].len()];
        shared::runtime::backend::rms_norm(inputs[0], inputs[1], &mut out);
        (out, backward)
    })
}

fn backward(context: BackwardContext) -> Vec<Vec<f32>> {
    let (gain, width) = (context.inputs[1], context.inputs[1].len());
    let (mut of_x, mut of_gain) = (context.gradient.to_vec(), vec![0.0; width]);
    for (row, gradient) in context.inputs[0].chunks(width).zip(of_x.chunks_mut(width)) {
        let scale = 1.0 / (dot(row, row) / width as f32 + RMS_EPSILON).sqrt();
        for (((gradient, of_gain), gain), x) in gradient.iter_mut().zip(&mut of_gain).zip(gain).zip(row) {
            *of_gain += *gradient * x * scale;
            *gradient *= gain * scale;
        }
        let along = dot(gradient, row) * scale * scale / width as f32;
        gradient.iter_mut().zip(row).for_each(|(gradient, x)| *gradient -= x * along);
    }
    vec![of_x, of_gain]
}

fn unfused(x: &Tensor, gain: &Tensor) -> Result<Tensor> {
    candle_nn::ops::rms_norm_slow(x, gain, RMS_EPSILON)
}

#[test]
fn fused_matches_unfused() {
    super::fuse::testing::assert_same(&[&[3, 21], &[21]], &|x| rms_norm(&x[0], &x[1]), &|x| {
        unfused(&x[0], &x[1])
    });
}
