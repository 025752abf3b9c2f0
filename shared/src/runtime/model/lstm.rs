//! An LSTM encoder-decoder with dot attention (Mehta et al., section 3; Luong et al. 2015).
//!
//! The encoder is bidirectional. Each decoder layer is an LSTM followed by attention, so a higher
//! layer remembers what was attended to. The output layer is the target embedding.

use super::{Decoder, Prediction};
use crate::runtime::{
    backend::{Matrix, add, add_scaled, dot, sigmoid, softmax},
    bundle::{BundleError, LstmConfig, Weights},
    tokenizer::START,
};

pub struct Lstm {
    width: usize,
    /// `[source vocabulary, width]`
    source_embedding: Matrix,
    /// `[target vocabulary, width]`
    target_embedding: Matrix,
    output_bias: Vec<f32>,
    forward: Cell,
    backward: Cell,
    /// Each decoder layer's cell, and the `[width, 2 * width]` matrix that combines its state and context.
    layers: Vec<(Cell, Matrix)>,
}

struct Cell {
    size: usize,
    /// `[4 * size, inputs]`: the input, forget, candidate and output gates, in that order.
    input: Matrix,
    /// `[4 * size, size]`
    recurrent: Matrix,
    bias: Vec<f32>,
}

#[derive(Clone)]
pub struct CellState {
    hidden: Vec<f32>,
    cell: Vec<f32>,
}

impl CellState {
    fn new(hidden: Vec<f32>) -> Self {
        Self { cell: vec![0.0; hidden.len()], hidden }
    }
}

impl Cell {
    fn take(weights: &mut Weights, name: &str, inputs: usize, size: usize) -> Result<Self, BundleError> {
        Ok(Self {
            size,
            input: Matrix::take(weights, &format!("{name}.input"), 4 * size, inputs)?,
            recurrent: Matrix::take(weights, &format!("{name}.recurrent"), 4 * size, size)?,
            bias: weights.take(&format!("{name}.bias"), &[4 * size])?.to_f32(),
        })
    }

    /// Advances each state by its row of `x`, which is `[states, inputs]`.
    fn step(&self, x: &[f32], states: &mut [&mut CellState]) {
        let hidden: Vec<f32> = states.iter().flat_map(|state| &state.hidden).copied().collect();
        let mut gates = self.input.apply(x);
        add(&mut gates, &self.bias);
        add(&mut gates, &self.recurrent.apply(&hidden));
        for (state, gates) in states.iter_mut().zip(gates.chunks(4 * self.size)) {
            for unit in 0..self.size {
                let [input, forget, candidate, output] =
                    [0, 1, 2, 3].map(|gate| gates[gate * self.size + unit]);
                state.cell[unit] = sigmoid(forget) * state.cell[unit] + sigmoid(input) * tanh(candidate);
                state.hidden[unit] = sigmoid(output) * tanh(state.cell[unit]);
            }
        }
    }

    /// The hidden state after each row of a sequence: `[rows, size]`.
    fn read<'a>(&self, rows: impl Iterator<Item = &'a [f32]>) -> Vec<Vec<f32>> {
        let mut state = CellState::new(vec![0.0; self.size]);
        let read_row = |row| {
            self.step(row, &mut [&mut state]);
            state.hidden.clone()
        };
        rows.map(read_row).collect()
    }
}

impl Lstm {
    pub fn new(
        config: LstmConfig,
        source_size: usize,
        target_size: usize,
        mut weights: Weights,
    ) -> Result<Self, BundleError> {
        let LstmConfig { width, decoder_layers } = config;
        if width % 2 != 0 {
            return Err(BundleError::Inconsistent(format!("an LSTM's width must be even, not {width}")));
        }
        let all = &mut weights;
        let model = Self {
            width,
            source_embedding: Matrix::take(all, "source_embedding", source_size, width)?,
            target_embedding: Matrix::take(all, "target_embedding", target_size, width)?,
            output_bias: all.take("output_bias", &[target_size])?.to_f32(),
            forward: Cell::take(all, "encoder.forward", width, width / 2)?,
            backward: Cell::take(all, "encoder.backward", width, width / 2)?,
            layers: (0..decoder_layers)
                .map(|layer| {
                    let cell = Cell::take(all, &format!("decoder.{layer}"), width, width)?;
                    Ok((cell, Matrix::take(all, &format!("decoder.{layer}.combine"), width, 2 * width)?))
                })
                .collect::<Result<_, BundleError>>()?,
        };
        weights.finish()?;
        Ok(model)
    }

    /// Reads a non-empty source.
    pub fn encode(&self, source: &[u32]) -> impl Decoder + use<'_> {
        let embedded = self.source_embedding.rows(source);
        let forward = self.forward.read(embedded.chunks(self.width));
        let backward = self.backward.read(embedded.chunks(self.width).rev());
        let last = source.len() - 1;
        Encoded {
            model: self,
            summary: [&forward[last][..], &backward[last][..]].concat(),
            memory: forward
                .iter()
                .zip(backward.iter().rev())
                .flat_map(|(a, b)| a.iter().chain(b))
                .copied()
                .collect(),
        }
    }
}

struct Encoded<'a> {
    model: &'a Lstm,
    /// The last state of each direction: `[width]`.
    summary: Vec<f32>,
    /// The encoder's states, both directions side by side: `[source, width]`.
    memory: Vec<f32>,
}

impl Encoded<'_> {
    /// The context, `[width]`, and the attention weights, `[source]`.
    fn attend(&self, query: &[f32]) -> (Vec<f32>, Vec<f32>) {
        let rows = self.memory.chunks(self.model.width);
        let mut attention: Vec<f32> = rows.clone().map(|row| dot(row, query)).collect();
        softmax(&mut attention);
        let mut context = vec![0.0; self.model.width];
        rows.zip(&attention).for_each(|(row, &weight)| add_scaled(&mut context, row, weight));
        (context, attention)
    }
}

impl Decoder for Encoded<'_> {
    type State = Vec<CellState>;

    fn start(&self) -> (Self::State, u32) {
        (vec![CellState::new(self.summary.clone()); self.model.layers.len()], START)
    }

    async fn step(&self, states: &mut [Self::State], tokens: &[u32], _: &[u32], prediction: &mut Prediction) {
        let Lstm { layers, target_embedding, output_bias, width, .. } = self.model;
        let (mut x, length) = (target_embedding.rows(tokens), self.memory.len() / width);
        let mut attention = vec![0.0; states.len() * length];
        for (layer, (cell, combine)) in layers.iter().enumerate() {
            let mut states: Vec<&mut CellState> = states.iter_mut().map(|state| &mut state[layer]).collect();
            cell.step(&x, &mut states);
            let mut joined = Vec::with_capacity(2 * x.len());
            for (state, mean) in states.iter().zip(attention.chunks_mut(length)) {
                let (context, weights) = self.attend(&state.hidden);
                joined.extend(state.hidden.iter().chain(&context));
                add_scaled(mean, &weights, 1.0 / layers.len() as f32);
            }
            x = combine.apply(&joined).into_iter().map(tanh).collect();
        }
        prediction.logits = target_embedding.apply(&x);
        add(&mut prediction.logits, output_bias);
        prediction.attention = prediction.attention.take().and(Some(attention));
    }
}

fn tanh(x: f32) -> f32 {
    2.0 * sigmoid(2.0 * x) - 1.0
}
