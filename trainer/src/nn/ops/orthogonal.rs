//! The nearest matrix with singular values of about 1, by the Newton–Schulz steps of Muon
//! (Jordan et al. 2024).

use candle_core::{Result, Tensor};

use super::{fuse::read, kernels::dot, matmul::matmul, matrix_view::MatrixView};

const STEPS: usize = 5;
/// Each step takes `x` to `(a + b·gram + c·gram²)·x`. These converge fast and roughly.
const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
const EPSILON: f32 = 1e-12;

pub fn orthogonalize(matrix: &Tensor) -> Result<Tensor> {
    if !matrix.device().is_cpu() {
        return unfused(matrix);
    }
    let ((rows, columns), [a, b, c]) = (matrix.dims2()?, COEFFICIENTS);
    let mut x: Vec<f32> = read(&[matrix], |values| {
        let scale = 1.0 / (dot(values[0], values[0]).sqrt() + EPSILON);
        values[0].iter().map(|value| value * scale).collect()
    })?;
    // The Gram matrix is taken on the shorter side.
    let side = rows.min(columns);
    for _ in 0..STEPS {
        let view = MatrixView::new(&x, columns);
        let gram = if rows == side { matmul(view, view.t()) } else { matmul(view.t(), view) };
        let mut factor = matmul(MatrixView::new(&gram, side).t(), MatrixView::new(&gram, side));
        factor.iter_mut().zip(&gram).for_each(|(square, gram)| *square = b * gram + c * *square);
        factor.iter_mut().step_by(side + 1).for_each(|diagonal| *diagonal += a);
        let factor = MatrixView::new(&factor, side);
        x = if rows == side { matmul(factor.t(), view) } else { matmul(view, factor) };
    }
    Tensor::from_vec(x, (rows, columns), matrix.device())
}

fn unfused(matrix: &Tensor) -> Result<Tensor> {
    let [a, b, c] = COEFFICIENTS.map(f64::from);
    let mut x = matrix.broadcast_div(&(super::total(&matrix.sqr()?)?.sqrt()? + f64::from(EPSILON))?)?;
    for _ in 0..STEPS {
        let gram = x.matmul(&x.t()?)?;
        x = (((&gram * b)? + (gram.matmul(&gram)? * c)?)?.matmul(&x)? + (x * a)?)?;
    }
    Ok(x)
}

#[test]
fn evens_out_singular_values_as_the_unfused_form_does() {
    let wide = Tensor::new(&[[30.0f32, 0.0, 40.0], [0.0, -1.0, 0.0]], &candle_core::Device::Cpu).unwrap();
    for matrix in [wide.t().unwrap().contiguous().unwrap(), wide] {
        let found = orthogonalize(&matrix).unwrap();
        let values = found.flatten_all().unwrap().to_vec1::<f32>().unwrap();
        assert!(values.iter().any(|value| (-1.3..-0.6).contains(value)), "{values:?}");
        let error = (found - unfused(&matrix).unwrap()).unwrap().abs().unwrap().sum_all().unwrap();
        assert!(error.to_scalar::<f32>().unwrap() < 1e-3);
    }
}
