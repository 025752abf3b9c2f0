//! `x · weightᵀ + bias`.

use candle_core::{Result, Tensor};

use super::{
    fuse::{BackwardContext, fuse},
    kernels::accumulate,
    matmul::matmul,
    matrix_view::MatrixView,
};

/// `[rows, inputs]` and `[outputs, inputs]` to `[rows, outputs]`.
pub fn linear(x: &Tensor, weight: &Tensor, bias: Option<&Tensor>) -> Result<Tensor> {
    if !x.device().is_cpu() {
        return unfused(x, weight, bias);
    }
    let (outputs, inputs) = weight.dims2()?;
    let tensors: Vec<&Tensor> = [x, weight].into_iter().chain(bias).collect();
    fuse(&tensors, (x.dim(0)?, outputs), |values| {
        let mut out = matmul(MatrixView::new(values[0], inputs), MatrixView::new(values[1], inputs).t());
        if let Some(bias) = values.get(2) {
            out.chunks_mut(outputs).for_each(|row| accumulate(row, bias));
        }
        let backward = move |context: BackwardContext| {
            let gradient = MatrixView::new(context.gradient, outputs);
            let (x, weight) =
                (MatrixView::new(context.inputs[0], inputs), MatrixView::new(context.inputs[1], inputs));
            let mut gradients = vec![matmul(gradient, weight), matmul(gradient.t(), x)];
            if context.inputs.len() == 3 {
                let mut bias = vec![0.0; outputs];
                context.gradient.chunks(outputs).for_each(|row| accumulate(&mut bias, row));
                gradients.push(bias);
            }
            gradients
        };
        (out, backward)
    })
}

fn unfused(x: &Tensor, weight: &Tensor, bias: Option<&Tensor>) -> Result<Tensor> {
    x.apply(&candle_nn::Linear::new(weight.clone(), bias.cloned()))
}

#[test]
fn fused_matches_unfused() {
    for shapes in [&[&[5, 7][..], &[3, 7], &[3]][..], &[&[1, 7], &[19, 7]]] {
        super::fuse::testing::assert_same(shapes, &|x| linear(&x[0], &x[1], x.get(2)), &|x| {
            unfused(&x[0], &x[1], x.get(2))
        });
    }
}
