//! What the operations are told, on any back end.

use std::sync::Arc;

/// A vector of weights.
pub type Floats = Arc<[f32]>;

/// What becomes of a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Epilogue {
    Store,
    /// Stored without its negative values.
    Relu,
    /// Added to what is there.
    Add,
}

impl Epilogue {
    #[inline(always)]
    pub fn apply(self, out: &mut [f32], values: &[f32]) {
        let pairs = out.iter_mut().zip(values);
        match self {
            Self::Store => pairs.for_each(|(out, value)| *out = *value),
            Self::Relu => pairs.for_each(|(out, &value)| *out = if value > 0.0 { value } else { 0.0 }),
            Self::Add => pairs.for_each(|(out, value)| *out += value),
        }
    }
}

/// Dot attention, with offsets into a program's scratch memory and indices. A cached entry is a key and then a value, each `width` long.
pub struct Attend {
    pub queries: usize,
    pub rows: usize,
    pub width: usize,
    pub heads: usize,
    /// Three numbers a row: where its list of cache places starts, its length, and where the
    /// list of their position buckets starts.
    pub spans: usize,
    /// Added to each cache place.
    pub offset: usize,
    /// `[buckets, heads]`
    pub bias: Option<Floats>,
    /// Receives the attention weights: `[rows, heads, longest]`, of which each row fills its own length.
    pub weights: usize,
    pub longest: usize,
    pub out: usize,
}
