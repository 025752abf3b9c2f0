//! Runs programs on a GPU: one submission and one read-back each. Weights stay quantized, and the
//! cache stays on the device.

mod buffers;
mod device;
mod uploads;

use buffers::{bind, buffer};
use bytemuck::cast_slice;
pub use device::Device;
use wgpu::{BindGroup, Buffer, BufferUsages};

use super::{Attend, Backend, BackendError, Floats, Op, Program, RMS_EPSILON, Running};

/// As in `kernels.wgsl`.
const THREADS: usize = 64;
const PANEL: usize = 16;
/// Every device accepts a uniform at a multiple of 256 bytes.
const OPERAND_WORDS: usize = 64;

pub struct WebGpu {
    device: Device,
    /// Bound for an operation without weights.
    no_weights: Floats,
    /// Operands, indices, scratch, cache, and the output on its way back.
    memories: [Buffer; 5],
    binding: BindGroup,
    operands: Vec<u32>,
}

const CACHE: usize = 3;

struct Dispatch {
    kernel: usize,
    weights: BindGroup,
    workgroups: [usize; 2],
}

fn bind_memories(device: &Device, [operands, indices, scratch, cache, _]: &[Buffer; 5]) -> BindGroup {
    let one_op = wgpu::BufferSize::new(4 * OPERAND_WORDS as u64);
    bind(
        &device.device,
        &device.memory_layout,
        &[(operands, one_op), (indices, None), (scratch, None), (cache, None)],
    )
}

impl WebGpu {
    pub fn new(device: Device) -> Self {
        let storage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let memories = [BufferUsages::UNIFORM, storage, storage, storage, BufferUsages::MAP_READ]
            .map(|usage| buffer(&device.device, 4 * OPERAND_WORDS, usage));
        Self {
            binding: bind_memories(&device, &memories),
            device,
            no_weights: [0.0].into(),
            memories,
            operands: Vec::new(),
        }
    }

    /// Lists the operation's operands, in the order that its kernel reads them.
    fn prepare(&mut self, op: &Op) -> Result<Dispatch, BackendError> {
        let (no_weights, mut uploads) = (&self.no_weights, self.device.uploads.borrow_mut());
        let (kernel, weights, workgroups, operands): (usize, BindGroup, [usize; 2], &[usize]) = match *op {
            Op::Embed { ref table, ids, rows, out, epilogue } => {
                let ((weights, scales), width) = (uploads.matrix(table)?, table.inputs());
                (
                    0,
                    weights,
                    [width.div_ceil(THREADS), rows],
                    &[0, out, rows, width, ids, epilogue as usize, scales],
                )
            }
            Op::RmsNorm { ref gain, x, rows, out } => (
                1,
                uploads.floats(gain),
                [1, rows],
                &[x, out, rows, gain.len(), RMS_EPSILON.to_bits() as usize],
            ),
            Op::MatMul { ref matrix, x, rows, out, epilogue } => {
                let ((weights, scales), outputs) = (uploads.matrix(matrix)?, matrix.outputs());
                let workgroups = [outputs.div_ceil(PANEL), rows.div_ceil(4)];
                (2, weights, workgroups, &[x, out, rows, matrix.inputs(), outputs, epilogue as usize, scales])
            }
            Op::CacheWrite { x, rows, width, places, offset } => (
                3,
                uploads.floats(no_weights),
                [width.div_ceil(THREADS), rows],
                &[x, 0, rows, width, places, offset],
            ),
            Op::Attend(Attend {
                queries,
                rows,
                width,
                heads,
                spans,
                offset,
                ref bias,
                weights,
                longest,
                out,
            }) => (
                4,
                uploads.floats(bias.as_ref().unwrap_or(no_weights)),
                [heads, rows],
                &[queries, out, rows, width, spans, offset, heads, bias.is_some().into(), weights, longest],
            ),
        };
        self.operands.extend(operands.iter().map(|&operand| operand as u32));
        self.operands.resize(self.operands.len().next_multiple_of(OPERAND_WORDS), 0);
        Ok(Dispatch { kernel, weights, workgroups })
    }

    /// Gives each memory room for its number of words. Only the cache keeps what it held.
    fn grow(&mut self, words: [usize; 5], encoder: &mut wgpu::CommandEncoder) -> Result<(), BackendError> {
        let max_words = self.device.max_words;
        for (index, words) in words.into_iter().enumerate() {
            if words > max_words {
                return Err(BackendError(format!("its buffers hold at most {} KiB", 4 * max_words / 1024)));
            }
            let old = &self.memories[index];
            if old.size() < 4 * words as u64 {
                let new = buffer(&self.device.device, 4 * (words + words / 2).min(max_words), old.usage());
                if index == CACHE {
                    encoder.copy_buffer_to_buffer(old, 0, &new, 0, old.size());
                }
                self.memories[index] = new;
                self.binding = bind_memories(&self.device, &self.memories);
            }
        }
        Ok(())
    }

    fn submit(&mut self, program: &Program) -> Result<(), BackendError> {
        self.device.uploads.borrow_mut().drop_unwanted();
        self.operands.clear();
        let dispatches: Vec<Dispatch> =
            program.ops.iter().map(|op| self.prepare(op)).collect::<Result<_, _>>()?;
        let Program { indices, scratch_size, cache_size, output, .. } = program;
        let mut encoder = self.device.device.create_command_encoder(&Default::default());
        self.grow(
            [self.operands.len(), indices.len(), *scratch_size, *cache_size, output.len()],
            &mut encoder,
        )?;
        let (Device { queue, pipelines, .. }, [operands, index_memory, scratch, _, result]) =
            (&self.device, &self.memories);
        queue.write_buffer(operands, 0, cast_slice(&self.operands));
        queue.write_buffer(index_memory, 0, cast_slice(indices));

        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (number, Dispatch { kernel, weights, workgroups: [across, down] }) in
            dispatches.iter().enumerate()
        {
            pass.set_pipeline(&pipelines[*kernel]);
            pass.set_bind_group(0, &self.binding, &[(4 * OPERAND_WORDS * number) as u32]);
            pass.set_bind_group(1, weights, &[]);
            pass.dispatch_workgroups(*across as u32, *down as u32, 1);
        }
        drop(pass);
        encoder.copy_buffer_to_buffer(scratch, 4 * output.start as u64, result, 0, 4 * output.len() as u64);
        queue.submit([encoder.finish()]);
        Ok(())
    }
}

impl Drop for WebGpu {
    fn drop(&mut self) {
        self.memories.iter().for_each(Buffer::destroy);
    }
}

impl Backend for WebGpu {
    fn run<'a>(&'a mut self, program: &'a Program, output: &'a mut Vec<f32>) -> Running<'a> {
        Box::pin(async move {
            self.device.check()?;
            self.submit(program)?;
            output.clear();
            if program.output.is_empty() {
                return Ok(());
            }
            let ([.., result], bytes) = (&self.memories, ..4 * program.output.len() as u64);
            let (sender, mapped) = futures_channel::oneshot::channel();
            result.map_async(wgpu::MapMode::Read, bytes, |outcome| _ = sender.send(outcome.is_ok()));
            let lost = || BackendError("its device was lost".to_owned());
            if mapped.await != Ok(true) {
                return Err(lost());
            }
            output.resize(program.output.len(), 0.0);
            bytemuck::cast_slice_mut(output)
                .copy_from_slice(&result.get_mapped_range(bytes).map_err(|_| lost())?);
            result.unmap();
            self.device.check()
        })
    }
}
