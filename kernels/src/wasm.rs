//! Relaxed SIMD's dot product, which is exact on 7-bit levels.
//!
//! A browser without it would refuse the whole module, so the page's build takes the instructions
//! out, and `relaxed_simd.js` puts them back where the browser has them. The build allows them only in this file.

use std::{
    arch::wasm32::*,
    hint::black_box,
    mem::transmute_copy,
    sync::atomic::{AtomicBool, Ordering},
};

use super::{Block, Dots, Group, Kernel, PANEL, Product};

static IS_ALLOWED: AtomicBool = AtomicBool::new(false);

/// wasm cannot ask the browser itself.
pub fn allow_relaxed_simd() {
    IS_ALLOWED.store(true, Ordering::Relaxed);
}

pub(super) fn kernels() -> [Option<Kernel>; 2] {
    if !IS_ALLOWED.load(Ordering::Relaxed) {
        return [None; 2];
    }
    let kernel = |product| Some(Kernel { name: "relaxed SIMD", product, ..super::portable::KERNEL });
    let (whole, halves) = (kernel(product::<true>), kernel(product::<false>));
    if has_one_instruction() { [whole, halves] } else { [halves, whole] }
}

/// Without one for the whole dot product, x86 sums in pairs that saturate on levels past 7 bits.
/// There, spelling the steps out is half as fast again.
#[target_feature(enable = "relaxed-simd")]
fn has_one_instruction() -> bool {
    let (weights, levels) = black_box((i8x16_splat(-128), u8x16_splat(255)));
    i32x4_extract_lane::<0>(i32x4_relaxed_dot_i8x16_i7x16_add(weights, levels, i32x4_splat(0))) != -65_536
}

struct Relaxed<const WHOLE: bool>;

/// Adds a group's products with four levels to a panel's sums.
#[inline]
#[target_feature(enable = "relaxed-simd")]
fn accumulate<const WHOLE: bool>(
    [a, b, c, d]: [v128; 4],
    group: &Group,
    levels: i32,
    ones: v128,
) -> [v128; 4] {
    // SAFETY: a group is four vectors.
    let (weights, levels): ([v128; 4], v128) = (unsafe { transmute_copy(group) }, i32x4_splat(levels));
    let add = |sum: v128, weights: v128| match WHOLE {
        true => i32x4_relaxed_dot_i8x16_i7x16_add(weights, levels, sum),
        false => i32x4_add(sum, i32x4_dot_i16x8(i16x8_relaxed_dot_i8x16_i7x16(weights, levels), ones)),
    };
    [add(a, weights[0]), add(b, weights[1]), add(c, weights[2]), add(d, weights[3])]
}

/// Two panels or two rows: eight sums are the most that stay in x86's registers.
#[inline]
#[target_feature(enable = "relaxed-simd")]
fn pair<const WHOLE: bool>(groups: [&[Group]; 2], blocks: [&Block; 2]) -> [[v128; 4]; 2] {
    // Hidden, or the browser would load the constant anew for each use.
    let ([mut first, mut second], ones) = ([[i32x4_splat(0); 4]; 2], black_box(i16x8_splat(1)));
    let rows = blocks[0].levels.iter().zip(&blocks[1].levels);
    for ((one, other), (&levels, &other_levels)) in groups[0].iter().zip(groups[1]).zip(rows) {
        first = accumulate::<WHOLE>(first, one, levels, ones);
        second = accumulate::<WHOLE>(second, other, other_levels, ones);
    }
    [first, second]
}

impl<const WHOLE: bool> Dots for Relaxed<WHOLE> {
    type Floats = [wide::f32x4; 4];

    #[inline(always)]
    unsafe fn dots<const N: usize, const P: usize>(
        groups: [&[Group]; P],
        blocks: [&Block; N],
        _: *const Group,
    ) -> [[[i32; PANEL]; P]; N] {
        let sums = pair::<WHOLE>([groups[0], groups[P - 1]], [blocks[0], blocks[N - 1]]);
        // SAFETY: a vector and its lanes are the same bytes, and a tile has one or two sets of them.
        unsafe { transmute_copy(&sums) }
    }
}

/// One row's sums with two panels, without the levels that are zeros.
#[inline]
#[target_feature(enable = "relaxed-simd")]
fn sparse_pair<const WHOLE: bool>(groups: [&[Group]; 2], block: &Block) -> [[v128; 4]; 2] {
    let ([mut first, mut second], ones) = ([[i32x4_splat(0); 4]; 2], black_box(i16x8_splat(1)));
    for index in block.used_groups(groups[0].len()) {
        first = accumulate::<WHOLE>(first, &groups[0][index], block.levels[index], ones);
        second = accumulate::<WHOLE>(second, &groups[1][index], block.levels[index], ones);
    }
    [first, second]
}

struct Sparse<const WHOLE: bool>;

impl<const WHOLE: bool> Dots for Sparse<WHOLE> {
    type Floats = [wide::f32x4; 4];

    #[inline(always)]
    unsafe fn dots<const N: usize, const P: usize>(
        groups: [&[Group]; P],
        blocks: [&Block; N],
        _: *const Group,
    ) -> [[[i32; PANEL]; P]; N] {
        // SAFETY: a vector and its lanes are the same bytes, and a tile is one row of one or two panels.
        unsafe { transmute_copy(&sparse_pair::<WHOLE>([groups[0], groups[P - 1]], blocks[0])) }
    }
}

#[target_feature(enable = "relaxed-simd")]
fn product<const WHOLE: bool>(product: &mut Product) {
    // SAFETY: this function has the instructions.
    unsafe {
        match product.out.len() == product.outputs {
            _ if product.is_sparse() => product.cover::<Sparse<WHOLE>, 1, 2>(),
            true => product.cover::<Relaxed<WHOLE>, 1, 2>(),
            false => product.cover::<Relaxed<WHOLE>, 2, 1>(),
        }
    }
}
