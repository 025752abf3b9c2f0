//! What a model asks of a back end: a list of operations, run in one go.
//!
//! Operations name their operands by offset. Floats lie in a scratch memory, rows end to end, and
//! attention reads from a cache that lasts from one program to the next.

use std::{ops::Range, pin::Pin};

use super::{Attend, Floats, Matrix, Then};

#[derive(Default)]
pub struct Program {
    pub ops: Vec<Op>,
    /// The lists of numbers that the operations refer to.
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
    /// The rows of `table` that the list at `ids` names.
    Embed {
        table: Matrix,
        ids: usize,
        rows: usize,
        out: usize,
        then: Then,
    },
    /// An RMS norm.
    Norm {
        gain: Floats,
        x: usize,
        rows: usize,
        out: usize,
    },
    Product {
        matrix: Matrix,
        x: usize,
        rows: usize,
        out: usize,
        then: Then,
    },
    /// Copies each row into the cache, at `offset` past its entry in the list at `places`.
    Keep {
        x: usize,
        rows: usize,
        width: usize,
        places: usize,
        offset: usize,
    },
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
