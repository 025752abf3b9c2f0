//! The training twin of `shared::runtime::model::Lstm`.

use candle_core::{DType, Result, Tensor};
use shared::runtime::bundle::LstmConfig;

use super::{
    Batch, Init, Network, Parameters,
    ops::{self, Activation, Attention, Direction, Dropout, Segments},
};

pub struct Lstm {
    source_embedding: Tensor,
    target_embedding: Tensor,
    output_bias: Tensor,
    forward: Cell,
    backward: Cell,
    layers: Vec<(Cell, Tensor)>,
}

struct Cell {
    input: Tensor,
    recurrent: Tensor,
    bias: Tensor,
}

impl Cell {
    fn new(parameters: &mut Parameters, name: &str, inputs: usize, size: usize) -> anyhow::Result<Self> {
        Ok(Self {
            input: parameters.add(&format!("{name}.input"), &[4 * size, inputs], Init::fan_in(inputs / 4))?,
            recurrent: parameters.add(&format!("{name}.recurrent"), &[4 * size, size], Init::fan_in(size))?,
            bias: parameters.add(&format!("{name}.bias"), &[4 * size], Init::Constant(0.0))?,
        })
    }

    fn run(&self, x: &Tensor, first: &Tensor, segments: &Segments, direction: Direction) -> Result<Tensor> {
        ops::lstm(
            &ops::linear(x, &self.input, Some(&self.bias))?,
            &self.recurrent,
            first,
            segments,
            direction,
        )
    }
}

impl Lstm {
    pub fn new(
        config: LstmConfig,
        source_size: usize,
        target_size: usize,
        parameters: &mut Parameters,
    ) -> anyhow::Result<Self> {
        let LstmConfig { width, decoder_layers } = config;
        anyhow::ensure!(
            width >= 4 && width % 2 == 0,
            "an LSTM's width must be even and at least 4, not {width}"
        );
        anyhow::ensure!(decoder_layers > 0, "an LSTM needs at least one decoder layer");
        Ok(Self {
            source_embedding: parameters.add(
                "source_embedding",
                &[source_size, width],
                Init::Uniform(0.5),
            )?,
            target_embedding: parameters.add(
                "target_embedding",
                &[target_size, width],
                Init::Uniform(0.15),
            )?,
            output_bias: parameters.add("output_bias", &[target_size], Init::Constant(0.0))?,
            forward: Cell::new(parameters, "encoder.forward", width, width / 2)?,
            backward: Cell::new(parameters, "encoder.backward", width, width / 2)?,
            layers: (0..decoder_layers)
                .map(|layer| {
                    let cell = Cell::new(parameters, &format!("decoder.{layer}"), width, width)?;
                    Ok((
                        cell,
                        parameters.add(
                            &format!("decoder.{layer}.combine"),
                            &[width, 2 * width],
                            Init::fan_in(width),
                        )?,
                    ))
                })
                .collect::<anyhow::Result<_>>()?,
        })
    }
}

impl Network for Lstm {
    fn logits(&self, Batch { source, target, .. }: &Batch, dropout: &mut Dropout) -> Result<Tensor> {
        let device = self.output_bias.device();
        // The source is a code in which every token matters, so it gets no dropout.
        let x = self.source_embedding.embedding(&source.ids)?; // [source tokens, width]
        let zeros = Tensor::zeros((source.segments.count(), x.dim(1)? / 2), DType::F32, device)?;
        let forward = self.forward.run(&x, &zeros, &source.segments, Direction::Forward)?;
        let backward = self.backward.run(&x, &zeros, &source.segments, Direction::Backward)?;
        let (firsts, lasts): (Vec<u32>, Vec<u32>) =
            source.segments.iter().map(|rows| (rows.start as u32, rows.end as u32 - 1)).unzip();
        let ends = [
            forward.embedding(&Tensor::new(lasts, device)?)?,
            backward.embedding(&Tensor::new(firsts, device)?)?,
        ];
        let summary = Tensor::cat(&ends, 1)?; // [batch, width]
        let keys_values = Tensor::cat(&[&forward, &backward, &forward, &backward], 1)?;

        let attention = Attention {
            heads: 1,
            causal: false,
            queries: target.segments.clone(),
            keys: source.segments.clone(),
        };
        let mut x =
            ops::activate(&self.target_embedding.embedding(&target.ids)?, Activation::Identity, dropout)?;
        for (cell, combine) in &self.layers {
            let hidden = cell.run(&x, &summary, &target.segments, Direction::Forward)?; // [target tokens, width]
            let context = attention.apply(&hidden, &keys_values, None)?;
            x = ops::activate(
                &ops::linear(&Tensor::cat(&[hidden, context], 1)?, combine, None)?,
                Activation::Tanh,
                dropout,
            )?;
        }
        ops::linear(&x, &self.target_embedding, Some(&self.output_bias))
    }
}
