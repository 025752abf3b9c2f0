//! The quantized matrix product and attention: one loop for each, and the vector steps of each kind of processor.
//!
//! It is a crate of its own so that the browser's build can optimize it for speed, and all else for size.

#[cfg(target_arch = "aarch64")]
mod arm;
mod attention;
mod lanes;
mod layout;
mod operands;
mod portable;
#[cfg(test)]
mod tests;
mod vector;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use attention::Attention;
use lanes::Lanes;
use layout::{BLOCK, Block, Group, PANEL};
pub use layout::{Panels, Rounded};
pub use operands::{Attend, Epilogue, Floats};
pub use vector::{RMS_EPSILON, add, add_scaled, dot, exp, log_softmax, rms_norm, sigmoid, softmax};
#[cfg(target_arch = "wasm32")]
pub use wasm::allow_relaxed_simd;

/// Rows that are taken through the whole matrix together, so that they stay in the nearest cache.
const ROWS_AT_ONCE: usize = 96;

/// The sums of `N` rows' levels times the weights of `P` panels, over one block.
trait Dots {
    type Floats: Lanes;

    /// `ahead` points at weights to fetch meanwhile.
    ///
    /// # Safety
    /// The processor must have the implementer's instructions, and the panels' slices one length.
    unsafe fn dots<const N: usize, const P: usize>(
        groups: [&[Group]; P],
        blocks: [&Block; N],
        ahead: *const Group,
    ) -> [[[i32; PANEL]; P]; N];
}

struct Product<'a> {
    weights: &'a Panels,
    blocks: &'a [Block],
    out: &'a mut [f32],
    outputs: usize,
    epilogue: Epilogue,
}

/// One kind of processor's code. Its functions need that processor.
#[derive(Clone, Copy)]
struct Kernel {
    name: &'static str,
    round: unsafe fn(&[f32; BLOCK], &mut Block),
    product: unsafe fn(&mut Product),
    attention: unsafe fn(&mut Attention),
}

impl Product<'_> {
    /// Whether so many levels are zeros that skipping them pays, although rows then share no loads of weights.
    #[cfg(any(target_arch = "wasm32", target_arch = "x86_64"))]
    fn is_sparse(&self) -> bool {
        let used: usize = self.blocks.iter().map(|block| block.used.count_ones() as usize).sum();
        2 * used < self.blocks.len() * BLOCK / 4
    }

    /// Covers the product with tiles of up to `N` rows and `P` panels.
    #[inline(always)]
    unsafe fn cover<D: Dots, const N: usize, const P: usize>(&mut self) {
        let (rows, panels) = (self.out.len() / self.outputs, self.weights.scales.len());
        for first in (0..rows).step_by(ROWS_AT_ONCE) {
            let rows = first..rows.min(first + ROWS_AT_ONCE);
            let whole = panels / P * P;
            // SAFETY: the caller vouches for the instructions.
            unsafe {
                for panel in (0..whole).step_by(P) {
                    self.column::<D, N, P>(rows.clone(), panel);
                }
                for panel in whole..panels {
                    self.column::<D, N, 1>(rows.clone(), panel);
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn column<D: Dots, const N: usize, const P: usize>(
        &mut self,
        rows: std::ops::Range<usize>,
        panel: usize,
    ) {
        for row in rows.clone().step_by(N) {
            // SAFETY: the caller vouches for the instructions.
            unsafe {
                match rows.end - row {
                    1 if N > 1 => self.tile::<D, 1, P>(row, panel),
                    2 if N > 2 => self.tile::<D, 2, P>(row, panel),
                    3 if N > 3 => self.tile::<D, 3, P>(row, panel),
                    _ => self.tile::<D, N, P>(row, panel),
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn tile<D: Dots, const N: usize, const P: usize>(&mut self, row: usize, panel: usize) {
        let Panels { groups, row_groups, sums, scales } = self.weights;
        let row_blocks = self.weights.row_blocks();
        let mut totals = [[D::Floats::load(&[0.0; PANEL]); P]; N];
        for block in 0..row_blocks {
            let (first, mut weights) = (block * BLOCK / 4, [&groups[..0]; P]);
            for (next, weights) in weights.iter_mut().enumerate() {
                *weights =
                    &groups[(panel + next) * row_groups + first..][..(row_groups - first).min(BLOCK / 4)];
            }
            let mut blocks = [&self.blocks[0]; N];
            for (next, chosen) in blocks.iter_mut().enumerate() {
                *chosen = &self.blocks[(row + next) * row_blocks + block];
            }
            // SAFETY: the caller vouches for the instructions, and the slices have one length.
            unsafe {
                // The tiles of a column share out the fetching of the next one's panels.
                let ahead = groups.as_ptr().wrapping_add((panel + P + row / N % P) * row_groups + first);
                let dots = D::dots(weights, blocks, ahead);
                for n in 0..N {
                    let (step, floor) = (D::Floats::splat(blocks[n].step), D::Floats::splat(blocks[n].floor));
                    for p in 0..P {
                        let floors = D::Floats::load(&sums[(panel + p) * row_blocks + block]).mul(floor);
                        totals[n][p] =
                            totals[n][p].add(D::Floats::from_integers(&dots[n][p]).mul(step).add(floors));
                    }
                }
            }
        }
        for (n, totals) in totals.iter().enumerate() {
            for (p, totals) in totals.iter().enumerate() {
                // SAFETY: the caller vouches for the instructions.
                unsafe {
                    let totals = totals.mul(D::Floats::load(&scales[panel + p]));
                    let out =
                        &mut self.out[(row + n) * self.outputs..][..self.outputs][(panel + p) * PANEL..];
                    match (out.first_chunk_mut::<PANEL>(), self.epilogue) {
                        (Some(whole), Epilogue::Store) => *whole = totals.values(),
                        (Some(whole), Epilogue::Relu) => {
                            *whole = totals.values().map(|total| if 0.0 < total { total } else { 0.0 })
                        }
                        (Some(whole), Epilogue::Add) => *whole = D::Floats::load(whole).add(totals).values(),
                        (None, epilogue) => epilogue.apply(out, &totals.values()),
                    }
                }
            }
        }
    }
}

/// Those that this processor can run, the fastest first.
fn kernels() -> impl Iterator<Item = Kernel> {
    #[cfg(target_arch = "aarch64")]
    let own = arm::kernels();
    #[cfg(target_arch = "wasm32")]
    let own = wasm::kernels();
    #[cfg(target_arch = "x86_64")]
    let own = x86::kernels();
    #[cfg(not(any(target_arch = "aarch64", target_arch = "wasm32", target_arch = "x86_64")))]
    let own = [None];
    own.into_iter().flatten().chain([portable::KERNEL])
}

fn fastest() -> Kernel {
    kernels().next().unwrap_or(portable::KERNEL)
}

/// The instructions that matrix products use here.
pub fn kernel_name() -> &'static str {
    fastest().name
}

pub fn product(
    weights: &Panels,
    x: &[f32],
    inputs: usize,
    out: &mut [f32],
    epilogue: Epilogue,
    rounded: &mut Rounded,
) {
    layout::round(x, inputs, rounded);
    let outputs = out.len() / (x.len() / inputs);
    // SAFETY: the processor has the kernel's instructions.
    unsafe { (fastest().product)(&mut Product { weights, blocks: &rounded.blocks, out, outputs, epilogue }) }
}

/// The same product from each kernel that this processor can run, for a check.
pub fn product_by_each(weights: &Panels, x: &[f32], inputs: usize, outputs: usize) -> Vec<Vec<f32>> {
    let mut rounded = Rounded::default();
    layout::round(x, inputs, &mut rounded);
    let run = |kernel: Kernel| {
        let mut out = vec![0.0; x.len() / inputs * outputs];
        // SAFETY: the processor has the kernel's instructions.
        unsafe {
            (kernel.product)(&mut Product {
                weights,
                blocks: &rounded.blocks,
                out: &mut out,
                outputs,
                epilogue: Epilogue::Store,
            })
        };
        out
    };
    kernels().map(run).collect()
}

/// Adds the product of what the last call's rounding lost, which doubles the bits of its activations.
pub fn refine(weights: &Panels, x: &[f32], inputs: usize, out: &mut [f32], rounded: &mut Rounded) {
    let lost = rounded.take_loss(x, inputs);
    product(weights, &lost, inputs, out, Epilogue::Add, rounded);
    rounded.spare = lost;
}

pub fn attend(mut attention: Attention) {
    // SAFETY: the processor has the kernel's instructions.
    unsafe { (fastest().attention)(&mut attention) }
}
