//! Dot attention over the cache.

use super::lanes::{LANES, Lanes};
use crate::{
    Attend, add_scaled, dot, exp,
    vector::{larger, reduce},
};

pub struct Attention<'a> {
    pub op: &'a Attend,
    pub indices: &'a [u32],
    pub cache: &'a [f32],
    pub queries: &'a [f32],
    pub weights: &'a mut [f32],
    pub out: &'a mut [f32],
}

impl Attention<'_> {
    /// The processor must have the instructions of `L`.
    #[inline(always)]
    pub(super) unsafe fn run<L: Lanes>(&mut self) {
        // SAFETY: passed on from the caller.
        unsafe {
            match self.op.width / self.op.heads {
                64 => self.run_with::<L, 4>(64),
                48 => self.run_with::<L, 3>(48),
                size => self.run_with::<L, 0>(size),
            }
        }
    }

    /// A head is `V` vectors long, so that it stays in registers, or else `V` is 0.
    #[inline(always)]
    unsafe fn run_with<L: Lanes, const V: usize>(&mut self, size: usize) {
        let (&Attend { rows, width, heads, longest, spans, offset, ref bias, .. }, indices) =
            (self.op, self.indices);
        for row in 0..rows {
            let span = &indices[spans + 3 * row..][..3];
            let (places, buckets) = (&indices[span[0] as usize..][..span[1] as usize], span[2] as usize);
            let (query, out) = (&self.queries[row * width..][..width], &mut self.out[row * width..][..width]);
            let weights = &mut self.weights[row * heads * longest..][..heads * longest];
            // Key by key, so that the cache is read in order.
            for (number, &place) in places.iter().enumerate() {
                let key = &self.cache[place as usize + offset..][..width];
                let bias = bias.as_ref().map(|bias| &bias[indices[buckets + number] as usize * heads..]);
                let next = places.get(number + 1).map_or(place, |next| *next) as usize + offset;
                for head in 0..heads {
                    for part in 0..V {
                        let (key, value) = (next, place as usize + offset + width);
                        L::prefetch(self.cache.as_ptr().wrapping_add(key + head * size + part * LANES));
                        L::prefetch(self.cache.as_ptr().wrapping_add(value + head * size + part * LANES));
                    }
                    // SAFETY: passed on from the caller.
                    let score = unsafe {
                        head_dot::<L, V>(&query[head * size..][..size], &key[head * size..][..size])
                    };
                    weights[head * longest + number] = bias.map_or(score, |bias| score + bias[head]);
                }
            }
            softmax_of_heads(weights, longest, places.len());
            for (head, out) in out.chunks_exact_mut(size).enumerate() {
                let values = &self.cache[offset + width + head * size..];
                // SAFETY: passed on from the caller.
                unsafe { weighted_sum::<L, V>(out, values, places, &weights[head * longest..]) };
            }
        }
    }
}

#[inline(always)]
unsafe fn head_dot<L: Lanes, const V: usize>(a: &[f32], b: &[f32]) -> f32 {
    if V == 0 {
        return dot(a, b);
    }
    let (a, b) = (a.as_chunks::<LANES>().0, b.as_chunks::<LANES>().0);
    // SAFETY: passed on from the caller.
    unsafe {
        let mut sum = L::load(&a[0]).mul(L::load(&b[0]));
        for part in 1..V {
            sum = sum.add(L::load(&a[part]).mul(L::load(&b[part])));
        }
        sum.sum()
    }
}

/// Each head has `count` scores in its `stride`. One long run of exponentials vectorizes better than many short ones.
#[inline(always)]
fn softmax_of_heads(weights: &mut [f32], stride: usize, count: usize) {
    for head in weights.chunks_exact_mut(stride) {
        let max = reduce(&head[..count], f32::NEG_INFINITY, larger);
        head.iter_mut().for_each(|score| *score = larger(-40.0, *score - max));
    }
    weights.iter_mut().for_each(|score| *score = exp(*score));
    for head in weights.chunks_exact_mut(stride) {
        let share = 1.0 / reduce(&head[..count], 0.0, |a, b| a + b);
        head.iter_mut().for_each(|weight| *weight *= share);
    }
}

#[inline(always)]
unsafe fn weighted_sum<L: Lanes, const V: usize>(
    out: &mut [f32],
    values: &[f32],
    places: &[u32],
    weights: &[f32],
) {
    let size = out.len();
    if V == 0 {
        out.fill(0.0);
        return places
            .iter()
            .zip(weights)
            .for_each(|(&place, &weight)| add_scaled(out, &values[place as usize..][..size], weight));
    }
    // SAFETY: passed on from the caller.
    unsafe {
        let mut sums = [L::splat(0.0); V];
        for (&place, &weight) in places.iter().zip(weights) {
            let value = values[place as usize..][..V * LANES].as_chunks::<LANES>().0;
            for (sum, part) in sums.iter_mut().zip(value) {
                *sum = sum.add(L::load(part).mul(L::splat(weight)));
            }
        }
        for (out, sum) in out.as_chunks_mut().0.iter_mut().zip(sums) {
            *out = sum.values();
        }
    }
}
