//! A Transformer encoder-decoder in T5's layout (Raffel et al. 2020): RMS norms before each
//! sublayer, no biases, relative positions, and an output layer tied to the embedding.

use std::rc::Rc;

use super::Decoder;
use crate::{
    backend::{Matrix, add, add_scaled, dot, rms_norm, softmax},
    bundle::{BundleError, TransformerConfig, Weights},
    tokenizer::Subwords,
};

pub struct Transformer {
    config: TransformerConfig,
    embedding: Matrix,
    /// Tells the decoder how many words it has left.
    countdown: Matrix,
    encoder: Stack,
    decoder: Stack,
}

struct Stack {
    /// `[buckets, heads]`
    position_bias: Vec<f32>,
    layers: Vec<Layer>,
    norm: Vec<f32>,
}

struct Layer {
    attention: Attention,
    cross_attention: Option<Attention>,
    norm: Vec<f32>,
    up: Matrix,
    down: Matrix,
}

struct Attention {
    norm: Vec<f32>,
    query: Matrix,
    key_value: Matrix,
    output: Matrix,
}

/// The bucket of a key's position as a query sees it: exact nearby, logarithmic further off. A
/// decoder sees only the past, and gives it all the buckets.
pub fn position_bucket(config: &TransformerConfig, query: usize, key: usize, sees_ahead: bool) -> usize {
    let buckets = if sees_ahead { config.position_buckets / 2 } else { config.position_buckets };
    let (offset, distance) =
        if key > query && sees_ahead { (buckets, key - query) } else { (0, query.saturating_sub(key)) };
    let exact = buckets / 2;
    if distance < exact {
        return offset + distance;
    }
    let share =
        libm::log2f(distance as f32 / exact as f32) / libm::log2f(config.max_distance as f32 / exact as f32);
    offset + (exact + (share * (buckets - exact) as f32) as usize).min(buckets - 1)
}

impl Stack {
    fn take(
        weights: &mut Weights,
        name: &str,
        config: &TransformerConfig,
        layers: usize,
    ) -> Result<Self, BundleError> {
        let TransformerConfig { width, feed_forward, .. } = *config;
        let attention = |weights: &mut Weights, name: String| {
            Ok(Attention {
                norm: weights.take(&format!("{name}.norm"), &[width])?.to_f32(),
                query: Matrix::take(weights, &format!("{name}.query"), width, width)?,
                key_value: Matrix::take(weights, &format!("{name}.key_value"), 2 * width, width)?,
                output: Matrix::take(weights, &format!("{name}.output"), width, width)?,
            })
        };
        let layer = |index: usize| {
            Ok(Layer {
                attention: attention(weights, format!("{name}.{index}.attention"))?,
                cross_attention: (name == "decoder")
                    .then(|| attention(weights, format!("{name}.{index}.cross_attention")))
                    .transpose()?,
                norm: weights.take(&format!("{name}.{index}.feed_forward.norm"), &[width])?.to_f32(),
                up: Matrix::take(weights, &format!("{name}.{index}.feed_forward.up"), feed_forward, width)?,
                down: Matrix::take(
                    weights,
                    &format!("{name}.{index}.feed_forward.down"),
                    width,
                    feed_forward,
                )?,
            })
        };
        Ok(Self {
            layers: (0..layers).map(layer).collect::<Result<_, BundleError>>()?,
            position_bias: weights
                .take(
                    &format!("{name}.position_bias"),
                    &[config.position_buckets.saturating_mul(config.heads)],
                )?
                .to_f32(),
            norm: weights.take(&format!("{name}.norm"), &[width])?.to_f32(),
        })
    }

    /// The bias of each of `keys` positions for one query: `[keys][heads]`.
    fn biases(&self, config: &TransformerConfig, query: usize, keys: usize, sees_ahead: bool) -> Vec<&[f32]> {
        (0..keys)
            .map(|key| &self.position_bias[position_bucket(config, query, key, sees_ahead) * config.heads..])
            .collect()
    }
}

impl Layer {
    fn feed_forward(&self, x: &mut [f32]) {
        let mut hidden = self.up.apply(&rms_norm(x, &self.norm));
        hidden.iter_mut().for_each(|x| *x = x.max(0.0));
        add(x, &self.down.apply(&hidden));
    }
}

/// One query's context. Each of `rows` is a key and then a value; `biases` may be empty.
fn attend(heads: usize, query: &[f32], rows: &[&[f32]], biases: &[&[f32]]) -> Vec<f32> {
    let (width, size) = (query.len(), query.len() / heads);
    let mut context = vec![0.0; width];
    for (head, (query, context)) in query.chunks(size).zip(context.chunks_mut(size)).enumerate() {
        let mut weights: Vec<f32> = rows.iter().map(|row| dot(query, &row[head * size..][..size])).collect();
        weights.iter_mut().zip(biases).for_each(|(weight, bias)| *weight += bias[head]);
        softmax(&mut weights);
        rows.iter()
            .zip(weights)
            .for_each(|(row, weight)| add_scaled(context, &row[width + head * size..], weight));
    }
    context
}

impl Transformer {
    pub fn new(
        config: TransformerConfig,
        vocabulary: usize,
        mut weights: Weights,
    ) -> Result<Self, BundleError> {
        config.check().map_err(BundleError::Inconsistent)?;
        let model = Self {
            embedding: Matrix::take(&mut weights, "embedding", vocabulary, config.width)?,
            countdown: Matrix::take(&mut weights, "countdown", config.countdown, config.width)?,
            encoder: Stack::take(&mut weights, "encoder", &config, config.encoder_layers)?,
            decoder: Stack::take(&mut weights, "decoder", &config, config.decoder_layers)?,
            config,
        };
        weights.finish()?;
        Ok(model)
    }

    /// Reads a non-empty source.
    pub fn encode(&self, source: &[u32]) -> EncodedSource<'_> {
        let TransformerConfig { width, heads, .. } = self.config;
        let biases: Vec<_> = (0..source.len())
            .map(|query| self.encoder.biases(&self.config, query, source.len(), true))
            .collect();
        let mut x = self.embedding.rows(source); // [source, width]
        for layer in &self.encoder.layers {
            let Attention { norm, query, key_value, output } = &layer.attention;
            let normed = rms_norm(&x, norm);
            let (queries, keys_values) = (query.apply(&normed), key_value.apply(&normed));
            let rows: Vec<&[f32]> = keys_values.chunks(2 * width).collect();
            let contexts: Vec<f32> = queries
                .chunks(width)
                .zip(&biases)
                .flat_map(|(query, biases)| attend(heads, query, &rows, biases))
                .collect();
            add(&mut x, &output.apply(&contexts));
            layer.feed_forward(&mut x);
        }
        let memory = rms_norm(&x, &self.encoder.norm);
        let cross = self.decoder.layers.iter().flat_map(|layer| &layer.cross_attention);
        EncodedSource {
            model: self,
            memory: cross.map(|attention| attention.key_value.apply(&memory)).collect(),
        }
    }
}

pub struct EncodedSource<'a> {
    model: &'a Transformer,
    /// Each decoder layer's keys and values of the source: `[layers][source, 2 × width]`.
    memory: Vec<Vec<f32>>,
}

impl Decoder for EncodedSource<'_> {
    /// Each layer's keys and values so far, which hypotheses share with their parents.
    type State = Vec<Vec<Rc<[f32]>>>;

    fn start(&self) -> (Self::State, u32) {
        (vec![Vec::new(); self.memory.len()], Subwords::START)
    }

    fn step(&self, states: &mut [Self::State], tokens: &[u32], countdown: &[u32]) -> Vec<f32> {
        let Transformer { config, decoder, embedding, .. } = self.model;
        let TransformerConfig { width, heads, .. } = *config;
        let position = states[0][0].len();
        let biases = decoder.biases(config, position, position + 1, false);
        let mut x = embedding.rows(tokens); // [states, width]
        add(&mut x, &self.model.countdown.rows(countdown));
        for (index, (layer, memory)) in decoder.layers.iter().zip(&self.memory).enumerate() {
            let Attention { norm, query, key_value, output } = &layer.attention;
            let normed = rms_norm(&x, norm);
            let (queries, keys_values) = (query.apply(&normed), key_value.apply(&normed));
            let mut contexts = Vec::with_capacity(x.len());
            for ((state, query), key_value) in
                states.iter_mut().zip(queries.chunks(width)).zip(keys_values.chunks(2 * width))
            {
                state[index].push(key_value.into());
                contexts.extend(attend(
                    heads,
                    query,
                    &state[index].iter().map(|row| &row[..]).collect::<Vec<_>>(),
                    &biases,
                ));
            }
            add(&mut x, &output.apply(&contexts));

            if let Some(Attention { norm, query, output, .. }) = &layer.cross_attention {
                let rows: Vec<&[f32]> = memory.chunks(2 * width).collect();
                let contexts: Vec<f32> = query
                    .apply(&rms_norm(&x, norm))
                    .chunks(width)
                    .flat_map(|query| attend(heads, query, &rows, &[]))
                    .collect();
                add(&mut x, &output.apply(&contexts));
            }
            layer.feed_forward(&mut x);
        }
        let scale = 1.0 / (width as f32).sqrt();
        embedding.apply(&rms_norm(&x, &decoder.norm).iter().map(|x| x * scale).collect::<Vec<f32>>())
    }
}
