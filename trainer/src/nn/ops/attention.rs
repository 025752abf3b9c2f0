//! Dot attention over packed sequences. Scores are not scaled: a model that wants it scales its queries.

use candle_core::{D, DType, Device, Result, Tensor};

use super::{
    Segments,
    fuse::{BackwardContext, fuse},
    kernels::{accumulate, dot, softmax},
    matmul::{matmul, matmul_into},
    matrix_view::MatrixView,
};

#[derive(Clone)]
pub struct Attention {
    pub heads: usize,
    /// Whether a query sees only the keys up to its own position.
    pub causal: bool,
    pub queries: Segments,
    pub keys: Segments,
}

/// One head of one sequence.
struct Head {
    /// Offsets of its first query, key and value, and of its bias.
    query: usize,
    key: usize,
    value: usize,
    bias: usize,
    queries: usize,
    keys: usize,
    size: usize,
    width: usize,
}

impl Head {
    fn of_queries<'a>(&self, all: &'a [f32]) -> MatrixView<'a> {
        MatrixView::strided(&all[self.query..], [self.queries, self.size], self.width)
    }

    fn of_keys<'a>(&self, all: &'a [f32], offset: usize) -> MatrixView<'a> {
        MatrixView::strided(&all[offset..], [self.keys, self.size], 2 * self.width)
    }
}

impl Attention {
    /// `queries` is `[query rows, width]`, and each row of `keys_values` is a key and then a value.
    /// `bias` is `[heads, longest queries, longest keys]`, the same for every sequence.
    pub fn apply(&self, queries: &Tensor, keys_values: &Tensor, bias: Option<&Tensor>) -> Result<Tensor> {
        if !queries.device().is_cpu() {
            return self.unfused(queries, keys_values, bias);
        }
        let heads = self.heads(queries.dim(1)?);
        let bias_stride = self.keys.longest();
        let tensors: Vec<&Tensor> = [queries, keys_values].into_iter().chain(bias).collect();
        fuse(&tensors, queries.shape(), |inputs| {
            let mut out = vec![0.0; inputs[0].len()];
            let mut all_weights = Vec::new();
            for head in &heads {
                let mut weights = matmul(head.of_queries(inputs[0]), head.of_keys(inputs[1], head.key).t());
                for (position, row) in weights.chunks_mut(head.keys).enumerate() {
                    if let Some(bias) = inputs.get(2) {
                        accumulate(row, &bias[head.bias + position * bias_stride..]);
                    }
                    let (seen, hidden) = row.split_at_mut(if self.causal { position + 1 } else { head.keys });
                    softmax(seen);
                    hidden.fill(0.0);
                }
                matmul_into(
                    &mut out[head.query..],
                    head.width,
                    MatrixView::new(&weights, head.keys),
                    head.of_keys(inputs[1], head.value),
                );
                all_weights.push(weights);
            }
            (out, move |context: BackwardContext| backward(&heads, &all_weights, bias_stride, &context))
        })
    }

    fn heads(&self, width: usize) -> Vec<Head> {
        let size = width / self.heads;
        let bias_size = self.queries.longest() * self.keys.longest();
        let of_sequence = |(queries, keys): (std::ops::Range<usize>, std::ops::Range<usize>)| {
            (0..self.heads).map(move |head| Head {
                query: queries.start * width + head * size,
                key: keys.start * 2 * width + head * size,
                value: keys.start * 2 * width + width + head * size,
                bias: head * bias_size,
                queries: queries.len(),
                keys: keys.len(),
                size,
                width,
            })
        };
        self.queries.iter().zip(self.keys.iter()).flat_map(of_sequence).collect()
    }

    fn unfused(&self, queries: &Tensor, keys_values: &Tensor, bias: Option<&Tensor>) -> Result<Tensor> {
        let width = queries.dim(1)?;
        // [batch, length, width] to [batch, heads, length, size]
        let split =
            |x: Tensor| x.reshape((x.dim(0)?, x.dim(1)?, self.heads, ()))?.transpose(1, 2)?.contiguous();
        let keys_values = self.keys.pad(keys_values)?;
        let (keys, values) =
            (split(keys_values.narrow(2, 0, width)?)?, split(keys_values.narrow(2, width, width)?)?);
        let mut scores = split(self.queries.pad(queries)?)?.matmul(&keys.t()?)?;
        if let Some(bias) = bias {
            scores = scores.broadcast_add(bias)?;
        }
        let weights =
            candle_nn::ops::softmax(&scores.broadcast_add(&self.mask(scores.device())?)?, D::Minus1)?;
        self.queries.pack(&weights.matmul(&values)?.transpose(1, 2)?)
    }

    /// What to add to the scores to hide padding and the future, `[batch, 1, queries, keys]`.
    fn mask(&self, device: &Device) -> Result<Tensor> {
        let positions = |segments: &Segments| Tensor::arange(0.0, segments.longest() as f32, device);
        let last_keys = Tensor::from_iter(self.keys.iter().map(|rows| rows.len() as f32 - 1.0), device)?;
        let mut last_seen = last_keys.reshape(((), 1, 1, 1))?;
        if self.causal {
            last_seen = last_seen.broadcast_minimum(&positions(&self.queries)?.unsqueeze(1)?)?;
        }
        positions(&self.keys)?.broadcast_gt(&last_seen)?.to_dtype(DType::F32)? * -1e9
    }
}

fn backward(
    heads: &[Head],
    all_weights: &[Vec<f32>],
    bias_stride: usize,
    context: &BackwardContext,
) -> Vec<Vec<f32>> {
    let mut gradients: Vec<Vec<f32>> = context.inputs.iter().map(|input| vec![0.0; input.len()]).collect();
    for (head, weights) in heads.iter().zip(all_weights) {
        let gradient = head.of_queries(context.gradient);
        matmul_into(
            &mut gradients[1][head.value..],
            2 * head.width,
            MatrixView::new(weights, head.keys).t(),
            gradient,
        );
        let mut scores = matmul(gradient, head.of_keys(context.inputs[1], head.value).t());
        for (position, (row, weights)) in
            scores.chunks_mut(head.keys).zip(weights.chunks(head.keys)).enumerate()
        {
            let mean = dot(row, weights);
            row.iter_mut().zip(weights).for_each(|(score, weight)| *score = weight * (*score - mean));
            if let Some(bias) = gradients.get_mut(2) {
                accumulate(&mut bias[head.bias + position * bias_stride..], row);
            }
        }
        let scores = MatrixView::new(&scores, head.keys);
        matmul_into(
            &mut gradients[0][head.query..],
            head.width,
            scores,
            head.of_keys(context.inputs[1], head.key),
        );
        matmul_into(
            &mut gradients[1][head.key..],
            2 * head.width,
            scores.t(),
            head.of_queries(context.inputs[0]),
        );
    }
    gradients
}

#[test]
fn fused_matches_unfused() {
    let own = Attention {
        heads: 2,
        causal: true,
        queries: Segments::new([3, 5, 1]),
        keys: Segments::new([3, 5, 1]),
    };
    let cross = Attention {
        heads: 1,
        causal: false,
        queries: Segments::new([3, 5, 1]),
        keys: Segments::new([4, 1, 2]),
    };
    for (attention, shapes) in
        [(own, &[&[9, 6][..], &[9, 12], &[2, 5, 5]][..]), (cross, &[&[9, 6], &[7, 12]])]
    {
        super::fuse::testing::assert_same(shapes, &|x| attention.apply(&x[0], &x[1], x.get(2)), &|x| {
            attention.unfused(&x[0], &x[1], x.get(2))
        });
    }
}
