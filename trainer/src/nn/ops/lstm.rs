//! An LSTM layer over packed sequences. The gates are input, forget, candidate and output.

use candle_core::{IndexOp, Result, Tensor};
use multiversion::multiversion;

use super::{
    Segments,
    fuse::{BackwardContext, fuse},
    kernels::{accumulate, sigmoid, tanh},
    matmul::matmul,
    matrix_view::MatrixView,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

/// `gates` is the input's share of the gates, `[rows, 4 × size]`, and `first` is each sequence's
/// first hidden state. Gives the hidden states, `[rows, size]`.
pub fn lstm(
    gates: &Tensor,
    recurrent: &Tensor,
    first: &Tensor,
    segments: &Segments,
    direction: Direction,
) -> Result<Tensor> {
    if !gates.device().is_cpu() {
        return unfused(gates, recurrent, first, segments, direction);
    }
    let (rows, size) = (gates.dim(0)?, recurrent.dim(1)?);
    fuse(&[gates, recurrent, first], (rows, size), |inputs| {
        let mut activations = Activations {
            size,
            steps: steps(segments, direction),
            gates: inputs[0].to_vec(),
            hidden_before: vec![0.0; rows * size],
            cell_before: vec![0.0; rows * size],
        };
        (activations.forward(inputs[1], inputs[2]), move |context: BackwardContext| {
            activations.backward(&context)
        })
    })
}

/// For each time step, the (sequence, row) of every sequence that is still running.
fn steps(segments: &Segments, direction: Direction) -> Vec<Vec<(usize, usize)>> {
    let at = |step: usize| {
        let running = segments.iter().enumerate().filter(|(_, rows)| step < rows.len());
        running
            .map(|(sequence, rows)| {
                (
                    sequence,
                    if direction == Direction::Forward { rows.start + step } else { rows.end - 1 - step },
                )
            })
            .collect()
    };
    (0..segments.longest()).map(at).collect()
}

/// What the forward pass leaves for the backward one, by row.
struct Activations {
    size: usize,
    steps: Vec<Vec<(usize, usize)>>,
    /// After their activations, once the forward pass is done.
    gates: Vec<f32>,
    hidden_before: Vec<f32>,
    cell_before: Vec<f32>,
}

fn span(index: usize, width: usize) -> std::ops::Range<usize> {
    index * width..(index + 1) * width
}

impl Activations {
    fn forward(&mut self, recurrent: &[f32], first: &[f32]) -> Vec<f32> {
        let size = self.size;
        // Transposed once, since every step would otherwise repack it.
        let recurrent: Vec<f32> =
            (0..size).flat_map(|unit| recurrent[unit..].iter().step_by(size)).copied().collect();
        let (mut hidden, mut cell) = (first.to_vec(), vec![0.0; first.len()]);
        let mut out = vec![0.0; self.hidden_before.len()];
        for step in &self.steps {
            let running: Vec<&[f32]> =
                step.iter().map(|&(sequence, _)| &hidden[span(sequence, size)]).collect();
            let shares =
                matmul(MatrixView::new(&running.concat(), size), MatrixView::new(&recurrent, 4 * size));
            for (&(sequence, row), share) in step.iter().zip(shares.chunks(4 * size)) {
                let (hidden, cell) = (&mut hidden[span(sequence, size)], &mut cell[span(sequence, size)]);
                self.hidden_before[span(row, size)].copy_from_slice(hidden);
                self.cell_before[span(row, size)].copy_from_slice(cell);
                let gates = &mut self.gates[span(row, 4 * size)];
                accumulate(gates, share);
                cell_forward(gates, hidden, cell);
                out[span(row, size)].copy_from_slice(hidden);
            }
        }
        out
    }

    fn backward(&self, context: &BackwardContext) -> Vec<Vec<f32>> {
        let size = self.size;
        let mut gates = self.gates.clone();
        let (mut hidden, mut cell) = (vec![0.0; context.inputs[2].len()], vec![0.0; context.inputs[2].len()]);
        for step in self.steps.iter().rev() {
            for &(sequence, row) in step {
                let (hidden, cell) = (&mut hidden[span(sequence, size)], &mut cell[span(sequence, size)]);
                accumulate(hidden, &context.gradient[span(row, size)]);
                cell_backward(
                    &mut gates[span(row, 4 * size)],
                    &self.cell_before[span(row, size)],
                    hidden,
                    cell,
                );
            }
            let running: Vec<&[f32]> = step.iter().map(|&(_, row)| &gates[span(row, 4 * size)]).collect();
            let earlier = matmul(
                MatrixView::new(&running.concat(), 4 * size),
                MatrixView::new(context.inputs[1], size),
            );
            for (&(sequence, _), earlier) in step.iter().zip(earlier.chunks(size)) {
                hidden[span(sequence, size)].copy_from_slice(earlier);
            }
        }
        let recurrent =
            matmul(MatrixView::new(&gates, 4 * size).t(), MatrixView::new(&self.hidden_before, size));
        vec![gates, recurrent, hidden]
    }
}

#[inline(always)]
fn split_gates(gates: &mut [f32], size: usize) -> [&mut [f32]; 4] {
    let (input, rest) = gates.split_at_mut(size);
    let (forget, rest) = rest.split_at_mut(size);
    let (candidate, output) = rest.split_at_mut(size);
    [input, forget, candidate, &mut output[..size]]
}

#[multiversion(targets("x86_64+avx2"))]
fn cell_forward(gates: &mut [f32], hidden: &mut [f32], cell: &mut [f32]) {
    let size = hidden.len();
    let ([i, f, g, o], cell) = (split_gates(gates, size), &mut cell[..size]);
    for u in 0..size {
        (i[u], f[u], g[u], o[u]) = (sigmoid(i[u]), sigmoid(f[u]), tanh(g[u]), sigmoid(o[u]));
        cell[u] = f[u] * cell[u] + i[u] * g[u];
        hidden[u] = o[u] * tanh(cell[u]);
    }
}

/// Turns `gates` into their gradients, and takes the gradient of `cell` one step back.
#[multiversion(targets("x86_64+avx2"))]
fn cell_backward(gates: &mut [f32], cell_before: &[f32], hidden: &[f32], cell: &mut [f32]) {
    let size = hidden.len();
    let ([i, f, g, o], before, cell) = (split_gates(gates, size), &cell_before[..size], &mut cell[..size]);
    for u in 0..size {
        let squashed = tanh(f[u] * before[u] + i[u] * g[u]);
        let through = cell[u] + hidden[u] * o[u] * (1.0 - squashed * squashed);
        cell[u] = through * f[u];
        (i[u], f[u], g[u], o[u]) = (
            through * g[u] * i[u] * (1.0 - i[u]),
            through * before[u] * f[u] * (1.0 - f[u]),
            through * i[u] * (1.0 - g[u] * g[u]),
            hidden[u] * squashed * o[u] * (1.0 - o[u]),
        );
    }
}

fn unfused(
    gates: &Tensor,
    recurrent: &Tensor,
    first: &Tensor,
    segments: &Segments,
    direction: Direction,
) -> Result<Tensor> {
    if direction == Direction::Backward {
        let reversed = Tensor::from_iter(
            segments.iter().flat_map(|rows| rows.rev().map(|row| row as u32)),
            gates.device(),
        )?;
        return unfused(&gates.embedding(&reversed)?, recurrent, first, segments, Direction::Forward)?
            .embedding(&reversed);
    }
    let sigmoid = |x: &Tensor| candle_nn::ops::sigmoid(&x.contiguous()?);
    let padded = segments.pad(gates)?;
    let (mut hidden, mut cell) = (first.clone(), first.zeros_like()?);
    let mut states = Vec::new();
    for step in 0..segments.longest() {
        let gates = (padded.i((.., step))? + hidden.matmul(&recurrent.t()?)?)?.chunk(4, 1)?;
        cell = ((sigmoid(&gates[1])? * cell)? + (sigmoid(&gates[0])? * gates[2].tanh()?)?)?;
        hidden = (sigmoid(&gates[3])? * cell.tanh()?)?.contiguous()?;
        states.push(hidden.clone());
    }
    segments.pack(&Tensor::stack(&states, 1)?)
}

#[test]
fn fused_matches_unfused() {
    let segments = Segments::new([3, 5, 1]);
    for direction in [Direction::Forward, Direction::Backward] {
        super::fuse::testing::assert_same(
            &[&[9, 20], &[20, 5], &[3, 5]],
            &|x| lstm(&x[0], &x[1], &x[2], &segments, direction),
            &|x| unfused(&x[0], &x[1], &x[2], &segments, direction),
        );
    }
}
