//! Matrices in four bits a weight, which unpack to signed bytes with one scale a row. So the back ends
//! run them as they run any quantized matrix.
//!
//! Each group of a row's weights has a range, in sixteenths of the row's, and each weight is one of 16
//! levels within that range. The levels are those that suit normally distributed values (Max 1960).

use std::sync::LazyLock;

pub const GROUP: usize = 32;
const LEVELS: [i32; 16] = [-127, -96, -75, -58, -44, -31, -18, -6, 6, 18, 31, 44, 58, 75, 96, 127];
const RANGES: u8 = 16;

/// A row is whole pairs of groups. Two codes share a byte, the first in its low half, and so do two ranges.
#[derive(Debug, Clone, PartialEq)]
pub struct FourBit {
    pub codes: Vec<u8>,
    pub ranges: Vec<u8>,
    pub scales: Vec<f32>,
}

/// The bytes that a range's codes stand for.
fn levels(range: u8) -> [i8; 16] {
    LEVELS.map(|level| ((level * (i32::from(range) + 1) + 8 * level.signum()) / i32::from(RANGES)) as i8)
}

static ALL_LEVELS: LazyLock<Vec<[i8; 16]>> = LazyLock::new(|| (0..RANGES).map(levels).collect());

fn halves(bytes: &[u8]) -> impl Iterator<Item = u8> {
    bytes.iter().flat_map(|byte| [byte & 15, byte >> 4])
}

fn pairs(halves: &[u8]) -> Vec<u8> {
    halves.chunks(2).map(|pair| pair[0] | pair[1] << 4).collect()
}

/// The code nearest to each of a group's weights, and their squared error.
fn nearest(group: &[f32; GROUP], range: u8) -> ([u8; GROUP], f32) {
    let levels = levels(range).map(f32::from);
    let (mut codes, mut chosen) = ([0u8; GROUP], [levels[0]; GROUP]);
    for pair in levels.windows(2) {
        for ((code, chosen), weight) in codes.iter_mut().zip(&mut chosen).zip(group) {
            let is_above = 2.0 * weight > pair[0] + pair[1];
            *code += u8::from(is_above);
            *chosen = if is_above { pair[1] } else { *chosen };
        }
    }
    (codes, group.iter().zip(chosen).map(|(weight, level)| (weight - level) * (weight - level)).sum())
}

impl FourBit {
    pub fn new(weights: &[f32], columns: usize) -> Self {
        let (mut codes, mut ranges, mut scales) = (Vec::new(), Vec::new(), Vec::new());
        for row in weights.chunks(columns) {
            let scale = row.iter().fold(f32::MIN_POSITIVE, |max, weight| max.max(weight.abs() / 127.0));
            let steps: Vec<f32> = row.iter().map(|weight| weight / scale).collect();
            for group in steps.as_chunks::<GROUP>().0 {
                let largest = group.iter().fold(0.0, |max: f32, step| max.max(step.abs()));
                let fitting = ((largest * f32::from(RANGES) / 127.0) as u8).min(RANGES - 1);
                // A narrower range clips the largest weight, and may serve the others better.
                let tried = (fitting.saturating_sub(1)..=fitting).map(|range| (range, nearest(group, range)));
                let (range, (best, _)) =
                    tried.min_by(|a, b| a.1.1.total_cmp(&b.1.1)).expect("a range is tried");
                ranges.push(range);
                codes.extend(best);
            }
            scales.push(scale);
        }
        Self { codes: pairs(&codes), ranges: pairs(&ranges), scales }
    }

    /// One row's weights, a group at a time, each to be multiplied by the row's scale.
    pub fn groups(&self, row: usize) -> impl Iterator<Item = [i8; GROUP]> {
        let count = 2 * self.ranges.len() / self.scales.len();
        let codes = &self.codes.as_chunks::<{ GROUP / 2 }>().0[row * count..][..count];
        codes.iter().zip(halves(&self.ranges[row * count / 2..])).map(|(codes, range)| {
            let (levels, mut values) = (&ALL_LEVELS[usize::from(range)], [0; GROUP]);
            for (pair, code) in values.as_chunks_mut::<2>().0.iter_mut().zip(codes) {
                *pair = [levels[usize::from(code & 15)], levels[usize::from(code >> 4)]];
            }
            values
        })
    }

    /// All the weights, row after row.
    pub fn bytes(&self) -> Vec<i8> {
        let mut groups = Vec::with_capacity(2 * self.ranges.len());
        (0..self.scales.len()).for_each(|row| groups.extend(self.groups(row)));
        groups.into_flattened()
    }
}

#[test]
fn a_group_of_small_weights_keeps_its_own_precision() {
    let is_large = |index: usize| index % 64 < GROUP;
    let weights: Vec<f32> = (0..3 * 64)
        .map(|index| (index as f32 * 1.7).sin() * if is_large(index) { 1.0 } else { 0.2 })
        .collect();
    let packed = FourBit::new(&weights, 64);
    assert_eq!((packed.codes.len(), packed.ranges.len()), (3 * 32, 3));
    for (index, (byte, weight)) in packed.bytes().into_iter().zip(weights).enumerate() {
        let most = if is_large(index) { 0.13 } else { 0.035 };
        assert!((f32::from(byte) * packed.scales[index / 64] - weight).abs() < most, "{index}");
    }
}
