//! The encoder's and the decoder's pass over a batch, as a program for any back end.

use std::ops::Range;

use super::{Attention, Layer, Transformer, cache::Sequence, position_bucket};
use crate::runtime::backend::{Attend, Epilogue, Floats, Matrix, Op, Program};

pub struct Source {
    pub ids: Vec<u32>,
    /// The cache slots that receive the source's cross-attention keys and values, for each decoder layer.
    pub sequence: Sequence,
}

/// One hypothesis, whose sequence already has a slot for its token.
pub struct DecoderRow {
    pub token: u32,
    pub countdown: u32,
    pub sequence: Sequence,
}

/// The hypotheses of one search, which share a source and an output layer.
pub struct Beam {
    pub rows: Range<usize>,
    pub source: Sequence,
    pub output_layer: Matrix,
}

impl Beam {
    /// How many logits its own output layer gives: `[rows, outputs]`.
    pub fn logits(&self) -> usize {
        self.rows.len() * self.output_layer.outputs()
    }
}

/// Adds one pass's operations to a program. Its tensors are offsets into the program's scratch memory.
struct ForwardPass<'a> {
    program: &'a mut Program,
    rows: usize,
    width: usize,
    heads: usize,
    /// The residual stream: `[rows, width]`.
    x: usize,
    /// A sublayer's input, which is `x` after its norm: `[rows, width]`.
    normed: usize,
    /// `[rows, width]`
    queries: usize,
    /// Attention's weighted sums of values: `[rows, width]`.
    context: usize,
    /// Keys and values, `[rows, 2 * width]`, or the feed-forward layer's hidden units, `[rows, feed_forward]`.
    hidden: usize,
    /// In the program's indices, the cache offset of each row's own slot: `[rows]`.
    places: usize,
}

/// What each row attends to.
#[derive(Clone, Copy)]
struct AttentionSpan {
    /// In the program's indices, `[rows, 3]`: where a row's cache offsets start, how many there are, and where
    /// their position buckets start.
    spans: usize,
    /// The most tokens that any row attends to.
    longest: usize,
    /// Receives the attention weights: `[rows, heads, longest]`.
    weights: usize,
}

impl<'a> ForwardPass<'a> {
    fn new(model: &Transformer, program: &'a mut Program, rows: usize, places: usize) -> Self {
        let (width, heads) = (model.config.width, model.config.heads);
        let [x, normed, queries, context, hidden] =
            [width, width, width, width, model.config.feed_forward.max(2 * width)]
                .map(|size| program.reserve(rows * size));
        Self { program, rows, width, heads, x, normed, queries, context, hidden, places }
    }

    fn embed(&mut self, table: &Matrix, ids: impl Iterator<Item = u32>, epilogue: Epilogue) {
        let ids = self.program.list(ids);
        self.program.ops.push(Op::Embed {
            table: table.clone(),
            ids,
            rows: self.rows,
            out: self.x,
            epilogue,
        });
    }

    fn norm(&mut self, gain: &Floats) {
        self.program.ops.push(Op::RmsNorm {
            gain: gain.clone(),
            x: self.x,
            rows: self.rows,
            out: self.normed,
        });
    }

    fn matmul(&mut self, matrix: &Matrix, x: usize, out: usize, epilogue: Epilogue) {
        self.program.ops.push(Op::MatMul { matrix: matrix.clone(), x, rows: self.rows, out, epilogue });
    }

    /// Caches the normed rows' keys and values, in one layer's part of their slots.
    fn cache_keys_and_values(&mut self, attention: &Attention, layer: usize) {
        self.matmul(&attention.key_value, self.normed, self.hidden, Epilogue::Store);
        let (width, rows) = (2 * self.width, self.rows);
        self.program.ops.push(Op::CacheWrite {
            x: self.hidden,
            rows,
            width,
            places: self.places,
            offset: layer * width,
        });
    }

    fn attend(&mut self, attention: &Attention, layer: usize, span: AttentionSpan, bias: Option<&Floats>) {
        self.matmul(&attention.query, self.normed, self.queries, Epilogue::Store);
        let (Self { rows, width, heads, queries, .. }, AttentionSpan { spans, longest, weights }) =
            (&*self, span);
        self.program.ops.push(Op::Attend(Attend {
            queries: *queries,
            rows: *rows,
            width: *width,
            heads: *heads,
            spans,
            offset: layer * 2 * width,
            bias: bias.cloned(),
            weights,
            longest,
            out: self.context,
        }));
        self.matmul(&attention.output, self.context, self.x, Epilogue::Add);
    }

    fn feed_forward(&mut self, layer: &Layer) {
        self.norm(&layer.norm);
        self.matmul(&layer.up, self.normed, self.hidden, Epilogue::Relu);
        self.matmul(&layer.down, self.hidden, self.x, Epilogue::Add);
    }
}

impl Transformer {
    /// The floats in a slot: `[decoder layers, 2, width]`, and padding. Without the padding, all slots would
    /// compete for the same sets of the processor's cache.
    pub(super) fn slot_size(&self) -> usize {
        self.config.decoder_layers * 2 * self.config.width + 80
    }

    /// Encodes the sources, packed end to end as `[tokens, width]`. Its result is their cached keys and values.
    pub(super) fn encoder_pass(&self, sources: &[Source], program: &mut Program) {
        let lengths = || sources.iter().map(|source| source.ids.len());
        let (rows, longest) = (lengths().sum(), lengths().max().unwrap_or(1));
        let places = program.indices.len();
        sources.iter().for_each(|source| source.sequence.list_places(&mut program.indices));
        // One bucket for each relative position, from the furthest back to the furthest ahead. Each query
        // reads its own window of this list.
        let buckets =
            (0..2 * longest - 1).map(|key| position_bucket(&self.config, longest - 1, key, true) as u32);
        let (buckets, spans, mut first) = (program.list(buckets), program.indices.len(), places);
        for length in lengths() {
            program.list(
                (0..length)
                    .flat_map(|query| [first, length, buckets + longest - 1 - query].map(|n| n as u32)),
            );
            first += length;
        }
        let span =
            AttentionSpan { spans, longest, weights: program.reserve(rows * self.config.heads * longest) };

        let mut pass = ForwardPass::new(self, program, rows, places);
        pass.embed(&self.embedding, sources.iter().flat_map(|source| &source.ids).copied(), Epilogue::Store);
        for layer in &self.encoder.layers {
            // Every encoder layer borrows the first part of the slots, which the decoder's keys and values
            // overwrite below.
            pass.norm(&layer.attention.norm);
            pass.cache_keys_and_values(&layer.attention, 0);
            pass.attend(&layer.attention, 0, span, Some(&self.encoder.position_bias));
            pass.feed_forward(layer);
        }
        pass.norm(&self.encoder.norm);
        for (index, layer) in self.decoder.layers.iter().enumerate() {
            layer.cross_attention.iter().for_each(|attention| pass.cache_keys_and_values(attention, index));
        }
    }

    /// Decodes one token for each row. The output is `[rows, common tokens]` logits, and then each beam's
    /// `[its rows, its own tokens]`.
    /// If `outputs_attention`, the cross-attention weights follow:
    /// `[layers, rows and fed rows, heads, longest source]`.
    /// The `fed` rows come last, and end once the last layer has their keys and values.
    pub(super) fn decoder_pass(
        &self,
        rows: &[DecoderRow],
        beams: &[Beam],
        fed: &[(DecoderRow, Sequence)],
        outputs_attention: bool,
        program: &mut Program,
    ) {
        let predicting = rows.len();
        let rows: Vec<&DecoderRow> = rows.iter().chain(fed.iter().map(|(row, _)| row)).collect();
        let longest = rows.iter().map(|row| row.sequence.len()).max().unwrap_or(1);
        let buckets = program
            .list((0..longest).map(|key| position_bucket(&self.config, longest - 1, key, false) as u32));
        let [own_spans, cross_spans] = [(); 2].map(|()| program.list(std::iter::repeat_n(0, 3 * rows.len())));
        let places = program.list(rows.iter().map(|_| 0));
        for (index, DecoderRow { sequence, .. }) in rows.iter().enumerate() {
            let span = [program.indices.len(), sequence.len(), buckets + longest - sequence.len()];
            sequence.list_places(&mut program.indices);
            program.indices[own_spans + 3 * index..][..3].copy_from_slice(&span.map(|n| n as u32));
            program.indices[places + index] = program.indices[program.indices.len() - 1];
        }
        let of_fed = fed.iter().zip(predicting..).map(|((_, source), row)| (row..row + 1, source));
        for (rows, source) in beams.iter().map(|beam| (beam.rows.clone(), &beam.source)).chain(of_fed) {
            let span = [program.indices.len(), source.len(), 0].map(|n| n as u32);
            source.list_places(&mut program.indices);
            rows.for_each(|index| program.indices[cross_spans + 3 * index..][..3].copy_from_slice(&span));
        }
        let (row_heads, longest_source) =
            (rows.len() * self.config.heads, beams.iter().map(|beam| beam.source.len()).max().unwrap_or(1));
        let own = AttentionSpan { spans: own_spans, longest, weights: program.reserve(row_heads * longest) };
        let common = program.reserve(predicting * self.common.1.outputs());
        let mut logits = program.reserve(beams.iter().map(Beam::logits).sum());
        let cross_weights = program.reserve(self.config.decoder_layers * row_heads * longest_source);
        program.output = common..if outputs_attention { program.scratch_size } else { cross_weights };

        let mut pass = ForwardPass::new(self, program, rows.len(), places);
        pass.embed(&self.embedding, rows.iter().map(|row| row.token), Epilogue::Store);
        pass.embed(&self.countdown, rows.iter().map(|row| row.countdown), Epilogue::Add);
        for (index, layer) in self.decoder.layers.iter().enumerate() {
            pass.norm(&layer.attention.norm);
            pass.cache_keys_and_values(&layer.attention, index);
            if index + 1 == self.decoder.layers.len() {
                pass.rows = predicting;
            }
            pass.attend(&layer.attention, index, own, Some(&self.decoder.position_bias));
            if let Some(attention) = &layer.cross_attention {
                let weights = cross_weights + index * row_heads * longest_source;
                pass.norm(&attention.norm);
                pass.attend(
                    attention,
                    index,
                    AttentionSpan { spans: cross_spans, longest: longest_source, weights },
                    None,
                );
            }
            pass.feed_forward(layer);
        }
        pass.norm(&self.decoder.norm);
        if !self.common.0.is_empty() {
            pass.matmul(&self.common.1, pass.normed, common, Epilogue::Store);
        }
        for Beam { rows, output_layer, .. } in beams.iter().filter(|beam| beam.logits() > 0) {
            let (matrix, x) = (output_layer.clone(), pass.normed + rows.start * pass.width);
            pass.program.ops.push(Op::MatMul {
                matrix,
                x,
                rows: rows.len(),
                out: logits,
                epilogue: Epilogue::Store,
            });
            logits += rows.len() * output_layer.outputs();
        }
    }
}
