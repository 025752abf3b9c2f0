//! Runs programs on this thread.

use kernels::{Attend, Attention, Rounded, attend, rms_norm};

use super::{Backend, Op, Program, Running};

#[derive(Default)]
pub struct Cpu {
    scratch: Vec<f32>,
    cache: Vec<f32>,
    rounded: Rounded,
}

impl Backend for Cpu {
    fn run<'a>(&'a mut self, program: &'a Program, output: &'a mut Vec<f32>) -> Running<'a> {
        // Scratch memory keeps nothing between runs, so it need not be held twice while it grows.
        if program.scratch_size > self.scratch.capacity() {
            self.scratch = Vec::new();
        }
        for (memory, size) in
            [(&mut self.scratch, program.scratch_size), (&mut self.cache, program.cache_size)]
        {
            // Doubling would leave wasm, which gives no memory back, with much more than it needs.
            if size > memory.capacity() {
                memory.reserve_exact(size + size / 4 - memory.len());
            }
            memory.resize(size.max(memory.len()), 0.0);
        }
        program.ops.iter().for_each(|op| self.apply(op, &program.indices));
        output.clear();
        output.extend_from_slice(&self.scratch[program.output.clone()]);
        Box::pin(Done)
    }
}

/// Has no size, so boxing it allocates nothing.
struct Done;

impl Future for Done {
    type Output = Result<(), super::BackendError>;

    fn poll(self: std::pin::Pin<&mut Self>, _: &mut std::task::Context) -> std::task::Poll<Self::Output> {
        std::task::Poll::Ready(Ok(()))
    }
}

/// Parts of `scratch`, each by its start and length.
fn parts<const N: usize>(scratch: &mut [f32], parts: [(usize, usize); N]) -> [&mut [f32]; N] {
    scratch.get_disjoint_mut(parts.map(|(start, length)| start..start + length)).expect("operands lie apart")
}

impl Cpu {
    fn apply(&mut self, op: &Op, indices: &[u32]) {
        match *op {
            Op::Embed { ref table, ids, rows, out, epilogue } => {
                let out = self.scratch[out..].chunks_mut(table.inputs());
                out.zip(&indices[ids..][..rows]).for_each(|(out, &id)| table.write_row(id, out, epilogue));
            }
            Op::RmsNorm { ref gain, x, rows, out } => {
                let [x, out] = parts(&mut self.scratch, [(x, rows * gain.len()), (out, rows * gain.len())]);
                rms_norm(x, gain, out);
            }
            Op::MatMul { ref matrix, x, rows, out, epilogue } => {
                let [x, out] =
                    parts(&mut self.scratch, [(x, rows * matrix.inputs()), (out, rows * matrix.outputs())]);
                matrix.apply_into(x, out, epilogue, &mut self.rounded);
            }
            Op::CacheWrite { x, rows, width, places, offset } => {
                for (row, &place) in self.scratch[x..].chunks(width).zip(&indices[places..][..rows]) {
                    self.cache[place as usize + offset..][..width].copy_from_slice(row);
                }
            }
            Op::Attend(ref op @ Attend { rows, width, heads, longest, .. }) => {
                let places = [
                    (op.queries, rows * width),
                    (op.weights, rows * heads * longest),
                    (op.out, rows * width),
                ];
                let [queries, weights, out] = parts(&mut self.scratch, places);
                attend(Attention { op, indices, cache: &self.cache, queries, weights, out });
            }
        }
    }
}
