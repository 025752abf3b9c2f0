//! What a model asks of a back end: a list of operations, run in one go.
//!
//! Operations name their operands by offset. Floats lie in a scratch memory, rows end to end, and
//! attention reads from a cache that lasts from one program to the next.

use std::{ops::Range, pin::Pin};

use super::{Attend, Epilogue, Floats, Matrix};

#[derive(Default)]
pub struct Program {
    pub ops: Vec<Op>,
    /// The lists of integers that the operations refer to: token ids, cache offsets and position buckets.
    pub indices: Vec<u32>,
    pub scratch_size: usize,
    pub cache_size: usize,
    /// The part of the scratch memory to give back.
    pub output: Range<usize>,
}

impl Program {
    /// Empties it, and keeps its capacity.
    pub fn clear(&mut self) {
        self.ops.clear();
        self.indices.clear();
        (self.scratch_size, self.output) = (0, 0..0);
    }

    /// Sets scratch memory aside, and gives its offset.
    pub fn reserve(&mut self, floats: usize) -> usize {
        self.scratch_size += floats;
        self.scratch_size - floats
    }

    /// Adds a list to the indices, and gives its offset.
    pub fn list(&mut self, numbers: impl IntoIterator<Item = u32>) -> usize {
        let start = self.indices.len();
        self.indices.extend(numbers);
        start
    }
}

pub enum Op {
    /// Looks up the `[rows]` ids at `ids` in `table`, into `[rows, width]` at `out`.
    Embed { table: Matrix, ids: usize, rows: usize, out: usize, epilogue: Epilogue },
    /// Normalizes each of the `[rows, width]` at `x`, into `out`.
    RmsNorm { gain: Floats, x: usize, rows: usize, out: usize },
    /// Multiplies `[rows, inputs]` at `x` by the transposed matrix, into `[rows, outputs]` at `out`.
    MatMul { matrix: Matrix, x: usize, rows: usize, out: usize, epilogue: Epilogue },
    /// Copies `[rows, width]` at `x` into the key-value cache. Row `n` goes to `indices[places + n] + offset`.
    CacheWrite { x: usize, rows: usize, width: usize, places: usize, offset: usize },
    /// Multi-head attention of `[rows, width]` queries over cached keys and values.
    Attend(Attend),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BackendError(pub String);

pub type Running<'a> = Pin<Box<dyn Future<Output = Result<(), BackendError>> + 'a>>;

pub trait Backend {
    /// Runs the program, and puts its output in place of what `output` held.
    fn run<'a>(&'a mut self, program: &'a Program, output: &'a mut Vec<f32>) -> Running<'a>;
}
