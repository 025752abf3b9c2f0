//! The encoder's and the decoder's pass over a batch, as a program for any back end.

use std::ops::Range;

use super::{Attention, Layer, Transformer, cache::Chain, position_bucket};
use crate::backend::{Attend, Floats, Matrix, Op, Program, Then};

pub struct Source {
    pub ids: Vec<u32>,
    /// Ends up holding each decoder layer's keys and values of the source.
    pub chain: Chain,
}

/// One hypothesis, whose chain already has a slot for its token.
pub struct Row {
    pub token: u32,
    pub countdown: u32,
    pub chain: Chain,
}

/// The hypotheses of one search.
pub struct Beam {
    pub rows: Range<usize>,
    pub source: Chain,
    pub output_layer: Matrix,
}

impl Beam {
    pub fn logits(&self) -> usize {
        self.rows.len() * self.output_layer.outputs()
    }
}

/// Where a pass keeps its rows. `x` is the residual stream.
struct Pass<'a> {
    program: &'a mut Program,
    rows: usize,
    width: usize,
    heads: usize,
    x: usize,
    normed: usize,
    queries: usize,
    context: usize,
    /// Keys and values, or the feed-forward layer's hidden units.
    wide: usize,
    /// The list of the rows' own places in the cache.
    places: usize,
}

/// What each row attends to.
#[derive(Clone, Copy)]
struct Sight {
    spans: usize,
    longest: usize,
    weights: usize,
}

impl<'a> Pass<'a> {
    fn new(model: &Transformer, program: &'a mut Program, rows: usize, places: usize) -> Self {
        let (width, heads) = (model.config.width, model.config.heads);
        let [x, normed, queries, context, wide] =
            [width, width, width, width, model.config.feed_forward.max(2 * width)]
                .map(|size| program.reserve(rows * size));
        Self { program, rows, width, heads, x, normed, queries, context, wide, places }
    }

    fn embed(&mut self, table: &Matrix, ids: impl Iterator<Item = u32>, then: Then) {
        let ids = self.program.list(ids);
        self.program.ops.push(Op::Embed { table: table.clone(), ids, rows: self.rows, out: self.x, then });
    }

    fn norm(&mut self, gain: &Floats) {
        self.program.ops.push(Op::Norm { gain: gain.clone(), x: self.x, rows: self.rows, out: self.normed });
    }

    fn product(&mut self, matrix: &Matrix, x: usize, out: usize, then: Then) {
        self.program.ops.push(Op::Product { matrix: matrix.clone(), x, rows: self.rows, out, then });
    }

    /// Caches the normed rows' keys and values, in one layer's part of their slots.
    fn keep(&mut self, attention: &Attention, layer: usize) {
        self.product(&attention.key_value, self.normed, self.wide, Then::Store);
        let (width, rows) = (2 * self.width, self.rows);
        self.program.ops.push(Op::Keep {
            x: self.wide,
            rows,
            width,
            places: self.places,
            offset: layer * width,
        });
    }

    fn attend(&mut self, attention: &Attention, layer: usize, sight: Sight, bias: Option<&Floats>) {
        self.product(&attention.query, self.normed, self.queries, Then::Store);
        let (Self { rows, width, heads, queries, .. }, Sight { spans, longest, weights }) = (&*self, sight);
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
        self.product(&attention.output, self.context, self.x, Then::Add);
    }

    fn attend_to_itself(&mut self, attention: &Attention, layer: usize, sight: Sight, bias: &Floats) {
        self.norm(&attention.norm);
        self.keep(attention, layer);
        self.attend(attention, layer, sight, Some(bias));
    }

    fn feed_forward(&mut self, layer: &Layer) {
        self.norm(&layer.norm);
        self.product(&layer.up, self.normed, self.wide, Then::Relu);
        self.product(&layer.down, self.wide, self.x, Then::Add);
    }
}

impl Transformer {
    /// With a gap, or every slot would fall on the same lines of the processor's cache.
    pub(super) fn slot_size(&self) -> usize {
        self.config.decoder_layers * 2 * self.config.width + 80
    }

    pub(super) fn encoder_pass(&self, sources: &[Source], program: &mut Program) {
        let lengths = || sources.iter().map(|source| source.ids.len());
        let (rows, longest) = (lengths().sum(), lengths().max().unwrap_or(1));
        let places = program.indices.len();
        sources.iter().for_each(|source| source.chain.list_places(&mut program.indices));
        // By distance, from the furthest back to the furthest ahead.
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
        let sight = Sight { spans, longest, weights: program.reserve(rows * self.config.heads * longest) };

        let mut pass = Pass::new(self, program, rows, places);
        pass.embed(&self.embedding, sources.iter().flat_map(|source| &source.ids).copied(), Then::Store);
        for layer in &self.encoder.layers {
            // The slots are free to borrow until the decoder's keys and values go there.
            pass.attend_to_itself(&layer.attention, 0, sight, &self.encoder.position_bias);
            pass.feed_forward(layer);
        }
        pass.norm(&self.encoder.norm);
        for (index, layer) in self.decoder.layers.iter().enumerate() {
            layer.cross_attention.iter().for_each(|attention| pass.keep(attention, index));
        }
    }

    /// The output is every row's logits of the common tokens, and then each beam's own.
    /// If `is_watched`, the cross-attention weights follow:
    /// `[layers, rows, heads, longest source]`.
    pub(super) fn decoder_pass(&self, rows: &[Row], beams: &[Beam], is_watched: bool, program: &mut Program) {
        let longest = rows.iter().map(|row| row.chain.len()).max().unwrap_or(1);
        let buckets = program
            .list((0..longest).map(|key| position_bucket(&self.config, longest - 1, key, false) as u32));
        let [own_spans, cross_spans] = [(); 2].map(|()| program.list(std::iter::repeat_n(0, 3 * rows.len())));
        let places = program.list(rows.iter().map(|_| 0));
        for (index, Row { chain, .. }) in rows.iter().enumerate() {
            let span = [program.indices.len(), chain.len(), buckets + longest - chain.len()];
            chain.list_places(&mut program.indices);
            program.indices[own_spans + 3 * index..][..3].copy_from_slice(&span.map(|n| n as u32));
            program.indices[places + index] = program.indices[program.indices.len() - 1];
        }
        for Beam { rows, source, .. } in beams {
            let span = [program.indices.len(), source.len(), 0].map(|n| n as u32);
            source.list_places(&mut program.indices);
            rows.clone()
                .for_each(|index| program.indices[cross_spans + 3 * index..][..3].copy_from_slice(&span));
        }
        let (row_heads, longest_source) =
            (rows.len() * self.config.heads, beams.iter().map(|beam| beam.source.len()).max().unwrap_or(1));
        let own = Sight { spans: own_spans, longest, weights: program.reserve(row_heads * longest) };
        let common = program.reserve(rows.len() * self.common.1.outputs());
        let mut logits = program.reserve(beams.iter().map(Beam::logits).sum());
        let cross_weights = program.reserve(self.config.decoder_layers * row_heads * longest_source);
        program.output = common..if is_watched { program.scratch_size } else { cross_weights };

        let mut pass = Pass::new(self, program, rows.len(), places);
        pass.embed(&self.embedding, rows.iter().map(|row| row.token), Then::Store);
        pass.embed(&self.countdown, rows.iter().map(|row| row.countdown), Then::Add);
        for (index, layer) in self.decoder.layers.iter().enumerate() {
            pass.attend_to_itself(&layer.attention, index, own, &self.decoder.position_bias);
            if let Some(attention) = &layer.cross_attention {
                let weights = cross_weights + index * row_heads * longest_source;
                pass.norm(&attention.norm);
                pass.attend(
                    attention,
                    index,
                    Sight { spans: cross_spans, longest: longest_source, weights },
                    None,
                );
            }
            pass.feed_forward(layer);
        }
        pass.norm(&self.decoder.norm);
        if !self.common.0.is_empty() {
            pass.product(&self.common.1, pass.normed, common, Then::Store);
        }
        for Beam { rows, output_layer, .. } in beams.iter().filter(|beam| beam.logits() > 0) {
            let (matrix, x) = (output_layer.clone(), pass.normed + rows.start * pass.width);
            pass.program.ops.push(Op::Product {
                matrix,
                x,
                rows: rows.len(),
                out: logits,
                then: Then::Store,
            });
            logits += rows.len() * output_layer.outputs();
        }
    }
}
