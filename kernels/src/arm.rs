//! NEON's dot product.

use std::{
    arch::{aarch64::*, asm, is_aarch64_feature_detected},
    mem::transmute_copy,
};

use super::{Block, Dots, Group, Kernel, PANEL, Product};

pub(super) fn kernels() -> [Option<Kernel>; 1] {
    [is_aarch64_feature_detected!("dotprod").then_some(Kernel {
        name: "NEON dot product",
        product,
        ..super::portable::KERNEL
    })]
}

/// Stable Rust has no intrinsic for it.
#[inline]
#[target_feature(enable = "dotprod")]
fn sdot(mut sum: int32x4_t, a: int8x16_t, b: int32x4_t) -> int32x4_t {
    // SAFETY: it touches only its registers.
    unsafe {
        asm!("sdot {0:v}.4s, {1:v}.16b, {2:v}.16b", inout(vreg) sum, in(vreg) a, in(vreg) b, options(pure, nomem, nostack));
    }
    sum
}

struct Neon;

impl Dots for Neon {
    type Floats = [wide::f32x4; 4];

    #[inline(always)]
    unsafe fn dots<const N: usize, const P: usize>(
        groups: [&[Group]; P],
        blocks: [&Block; N],
        _: *const Group,
    ) -> [[[i32; PANEL]; P]; N] {
        // SAFETY: as the trait demands. A vector and its lanes are the same bytes.
        unsafe {
            let mut sums = [[[vdupq_n_s32(0); 4]; P]; N];
            for (p, groups) in groups.iter().enumerate() {
                for (index, group) in groups.iter().take(blocks[0].levels.len()).enumerate() {
                    let weights: [int8x16_t; 4] = transmute_copy(group);
                    for (sums, block) in sums.iter_mut().zip(blocks) {
                        let levels = vdupq_n_s32(block.levels[index]);
                        for (sum, weights) in sums[p].iter_mut().zip(weights) {
                            *sum = sdot(*sum, weights, levels);
                        }
                    }
                }
            }
            transmute_copy(&sums)
        }
    }
}

#[target_feature(enable = "dotprod")]
fn product(product: &mut Product) {
    // SAFETY: this function has the instructions.
    unsafe { product.cover::<Neon, 4, 1>() }
}
