//! Weights and activations as the kernels read them.

use bytemuck::cast;
use wide::{f32x8, i8x16, i16x8, i32x8};

use crate::{Epilogue, vector::larger};

/// Outputs that are summed side by side.
pub const PANEL: usize = 16;
/// Activations that share a scale.
pub const BLOCK: usize = 128;
/// Activations get 7 bits, the most that every processor multiplies by a signed byte without saturating.
const LEVELS: f32 = 127.0;
/// Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// Four neighbouring weights of each of a panel's outputs.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Group(pub [[i8; 4]; PANEL]);

/// A quantized matrix, padded with zeros to whole panels and groups.
pub struct Panels {
    /// `[panels, groups in a row]`
    pub groups: Vec<Group>,
    pub row_groups: usize,
    /// The sum of each block's weights: `[panels, blocks in a row]`.
    pub sums: Vec<[f32; PANEL]>,
    pub scales: Vec<[f32; PANEL]>,
}

impl Panels {
    fn zeros(outputs: usize, row_groups: usize) -> Self {
        let panels = outputs.div_ceil(PANEL);
        Self {
            groups: vec![Group([[0; 4]; PANEL]); panels * row_groups],
            row_groups,
            sums: vec![[0.0; PANEL]; panels * row_groups.div_ceil(BLOCK / 4)],
            scales: vec![[0.0; PANEL]; panels],
        }
    }

    pub fn new(values: &[i8], scales: &[f32]) -> Self {
        Self::with_inputs(values.len() / scales.len(), values, scales)
    }

    /// The same for a matrix that may have no rows.
    pub fn with_inputs(inputs: usize, values: &[i8], scales: &[f32]) -> Self {
        let mut packed = Self::zeros(scales.len(), inputs.div_ceil(4));
        let blocks = packed.row_blocks();
        for (output, row) in values.chunks(inputs).enumerate() {
            let (panel, lane) = (output / PANEL, output % PANEL);
            packed.scales[panel][lane] = scales[output];
            let groups = &mut packed.groups[panel * packed.row_groups..][..packed.row_groups];
            let (fours, rest) = row.as_chunks::<4>();
            groups.iter_mut().zip(fours).for_each(|(group, four)| group.0[lane] = *four);
            if let Some(last) = groups.get_mut(fours.len()) {
                last.0[lane][..rest.len()].copy_from_slice(rest);
            }
            for (sums, block) in packed.sums[panel * blocks..].iter_mut().zip(row.chunks(BLOCK)) {
                sums[lane] = block.iter().map(|&weight| i32::from(weight)).sum::<i32>() as f32;
            }
        }
        packed
    }

    pub fn row_blocks(&self) -> usize {
        self.row_groups.div_ceil(BLOCK / 4)
    }

    fn groups_of(&self, output: usize) -> &[Group] {
        &self.groups[output / PANEL * self.row_groups..][..self.row_groups]
    }

    /// Gives one output's weights to `out`.
    pub fn write_row(&self, output: usize, out: &mut [f32], epilogue: Epilogue) {
        let (lane, scale) = (output % PANEL, self.scales[output / PANEL][output % PANEL]);
        for (out, group) in out.chunks_mut(4).zip(self.groups_of(output)) {
            epilogue.apply(out, &group.0[lane].map(|weight| f32::from(weight) * scale));
        }
    }

    pub fn select(&self, outputs: &[u32]) -> Self {
        let (mut chosen, blocks) = (Self::zeros(outputs.len(), self.row_groups), self.row_blocks());
        for (to, from) in outputs.iter().map(|&output| output as usize).enumerate() {
            let (to_lane, from_lane) = (to % PANEL, from % PANEL);
            chosen.scales[to / PANEL][to_lane] = self.scales[from / PANEL][from_lane];
            for (new, old) in
                chosen.groups[to / PANEL * self.row_groups..].iter_mut().zip(self.groups_of(from))
            {
                new.0[to_lane] = old.0[from_lane];
            }
            for block in 0..blocks {
                chosen.sums[to / PANEL * blocks + block][to_lane] =
                    self.sums[from / PANEL * blocks + block][from_lane];
            }
        }
        chosen
    }
}

/// A block of activations: each is about `floor + step × level`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Block {
    /// Four levels in each number.
    pub levels: [i32; BLOCK / 4],
    pub floor: f32,
    pub step: f32,
    /// A bit for each four levels, which is 0 only if they all are.
    pub used: u32,
}

impl Block {
    /// The places of the groups whose levels are not all zeros, among the first `count`.
    #[inline(always)]
    pub fn used_groups(&self, count: usize) -> impl Iterator<Item = usize> {
        let mut left = self.used & u32::MAX >> (BLOCK / 4 - count);
        std::iter::from_fn(move || {
            let place = (left != 0).then(|| left.trailing_zeros() as usize);
            left &= left.wrapping_sub(1);
            place
        })
    }

    #[inline(always)]
    pub fn span(&mut self, lowest: f32, highest: f32) {
        (self.floor, self.step) = (lowest, larger((highest - lowest) / LEVELS, 1e-20));
    }
}

/// Room for a product to work in.
#[derive(Default)]
pub struct Rounded {
    /// `[rows, blocks in a row]`
    pub(crate) blocks: Vec<Block>,
    pub(crate) spare: Vec<f32>,
}

impl Rounded {
    /// Each value of `x` less its rounded self.
    pub(crate) fn take_loss(&mut self, x: &[f32], inputs: usize) -> Vec<f32> {
        let mut lost = std::mem::take(&mut self.spare);
        lost.clear();
        for (values, block) in x.chunks(inputs).flat_map(|row| row.chunks(BLOCK)).zip(&self.blocks) {
            let levels: &[u8] = bytemuck::cast_slice(&block.levels);
            lost.extend(
                values
                    .iter()
                    .zip(levels)
                    .map(|(value, &level)| value - (block.floor + block.step * f32::from(level))),
            );
        }
        lost
    }
}

pub fn round(x: &[f32], inputs: usize, rounded: &mut Rounded) {
    let kernel = crate::fastest().round;
    // SAFETY: the processor has the kernel's instructions.
    let round_block = |values: &[f32; BLOCK], block: &mut Block| unsafe { kernel(values, block) };
    rounded.blocks.clear();
    for values in x.chunks(inputs).flat_map(|row| row.chunks(BLOCK)) {
        rounded.blocks.push(bytemuck::Zeroable::zeroed());
        let block = rounded.blocks.last_mut().expect("one was just added");
        match values.first_chunk() {
            Some(whole) => round_block(whole, block),
            // The weights past a row's end are zeros, so any of its values will do as padding.
            None => round_block(&std::array::from_fn(|index| values[index.min(values.len() - 1)]), block),
        }
        // Only what a ReLU gives has many zeros.
        block.used = match block.floor == 0.0 {
            true => block
                .levels
                .iter()
                .enumerate()
                .fold(0, |used, (place, &four)| used | u32::from(four != 0) << place),
            false => u32::MAX,
        };
    }
}

pub fn round_block(values: &[f32; BLOCK], block: &mut Block) {
    let eights = values.as_chunks::<8>().0;
    let (mut low, mut high) = (f32x8::from(eights[0]), f32x8::from(eights[0]));
    for &eight in eights {
        (low, high) = (low.fast_min(eight.into()), high.fast_max(eight.into()));
    }
    let lowest = low.to_array().into_iter().fold(f32::INFINITY, |a, b| if b < a { b } else { a });
    block.span(lowest, high.to_array().into_iter().fold(f32::NEG_INFINITY, larger));
    let (floor, factor) = (f32x8::splat(block.floor), f32x8::splat(1.0 / block.step));
    let level = |eight: [f32; 8]| {
        let bits: i32x8 = cast((f32x8::from(eight) - floor) * factor + f32x8::splat(ROUNDER));
        i16x8::from_i32x8_saturate(bits & i32x8::splat(0x7f))
    };
    for (levels, &[first, second]) in block.levels.as_chunks_mut::<4>().0.iter_mut().zip(eights.as_chunks().0)
    {
        *levels = cast(i8x16::from_i16x16_saturate(cast([level(first), level(second)])));
    }
}
