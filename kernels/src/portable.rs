//! 128-bit vectors of 16-bit integers, which SSE2, NEON and wasm SIMD all have.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

use super::{Attention, Block, Dots, Group, Kernel, PANEL, Product};

pub(super) const KERNEL: Kernel =
    Kernel { name: "128-bit SIMD", round: super::layout::round_block, product, attention };

struct Portable;

impl Dots for Portable {
    type Floats = [f32x4; 4];

    #[inline(always)]
    unsafe fn dots<const N: usize, const P: usize>(
        groups: [&[Group]; P],
        blocks: [&Block; N],
        _: *const Group,
    ) -> [[[i32; PANEL]; P]; N] {
        // Each row's first and third levels of a group, and its second and fourth, as 16-bit pairs.
        let split =
            blocks.map(|block| [0, 8].map(|shift| block.levels.map(|four| four >> shift & 0x00ff_00ff)));
        let mut dots = [[[0; PANEL]; P]; N];
        for (p, groups) in groups.iter().enumerate() {
            // Half a panel at a time, or the sums would not fit the registers.
            for half in [0, 2] {
                let mut sums = [[i32x4::ZERO; 2]; N];
                for (index, group) in groups.iter().take(blocks[0].levels.len()).enumerate() {
                    let weights: &[i16x8; 4] = bytemuck::cast_ref(group);
                    let [low, high] = [weights[half], weights[half + 1]];
                    for (part, weights) in
                        [[(low << 8) >> 8, (high << 8) >> 8], [low >> 8, high >> 8]].iter().enumerate()
                    {
                        for n in 0..N {
                            let levels: i16x8 = cast(i32x4::splat(split[n][part][index]));
                            sums[n][0] += levels.dot(weights[0]);
                            sums[n][1] += levels.dot(weights[1]);
                        }
                    }
                }
                for n in 0..N {
                    dots[n][p][4 * half..][..8].copy_from_slice(&cast::<_, [i32; 8]>(sums[n]));
                }
            }
        }
        dots
    }
}

fn attention(attention: &mut Attention) {
    // SAFETY: it needs no special instructions.
    unsafe { attention.run::<[f32x4; 4]>() }
}

fn product(product: &mut Product) {
    // SAFETY: it needs no special instructions.
    unsafe { product.cover::<Portable, 4, 1>() }
}
