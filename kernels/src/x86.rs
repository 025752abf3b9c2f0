//! AVX-512 VNNI and AVX2.

use std::{arch::x86_64::*, mem::transmute_copy};

use super::{
    Attention, BLOCK, Block, Dots, Group, Kernel, Lanes, PANEL, Product,
    layout::{ROUNDER, round_block},
};

pub(super) fn kernels() -> [Option<Kernel>; 2] {
    [
        is_x86_feature_detected!("avx512vnni").then_some(Kernel {
            name: "AVX-512 VNNI",
            round: avx512_round,
            product: vnni,
            attention: avx512_attention,
        }),
        is_x86_feature_detected!("avx2").then_some(Kernel {
            name: "AVX2",
            round: round_block,
            product: avx2,
            attention: avx2_attention,
        }),
    ]
}

// SAFETY: sixteen floats. Each method's caller vouches for the instructions.
unsafe impl Lanes for __m512 {
    #[inline(always)]
    fn prefetch<T>(address: *const T) {
        unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
    }

    #[inline(always)]
    unsafe fn splat(value: f32) -> Self {
        unsafe { _mm512_set1_ps(value) }
    }

    #[inline(always)]
    unsafe fn from_integers(values: &[i32; PANEL]) -> Self {
        unsafe { _mm512_cvtepi32_ps(transmute_copy(values)) }
    }

    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        unsafe { _mm512_add_ps(self, other) }
    }

    #[inline(always)]
    unsafe fn mul(self, other: Self) -> Self {
        unsafe { _mm512_mul_ps(self, other) }
    }
}

#[target_feature(enable = "avx512f")]
fn avx512_round(values: &[f32; BLOCK], block: &mut Block) {
    let vectors = values.as_chunks::<PANEL>().0;
    let (mut low, mut high) = (__m512::load(&vectors[0]), __m512::load(&vectors[0]));
    for vector in vectors.iter().map(__m512::load) {
        (low, high) = (_mm512_min_ps(low, vector), _mm512_max_ps(high, vector));
    }
    block.span(_mm512_reduce_min_ps(low), _mm512_reduce_max_ps(high));
    let (floor, factor) = (_mm512_set1_ps(block.floor), _mm512_set1_ps(1.0 / block.step));
    for (levels, vector) in block.levels.as_chunks_mut::<4>().0.iter_mut().zip(vectors) {
        let bits = _mm512_add_ps(
            _mm512_mul_ps(_mm512_sub_ps(__m512::load(vector), floor), factor),
            _mm512_set1_ps(ROUNDER),
        );
        *levels = bytemuck::cast(_mm512_cvtepi32_epi8(_mm512_and_si512(
            _mm512_castps_si512(bits),
            _mm512_set1_epi32(0x7f),
        )));
    }
}

struct Vnni;

impl Dots for Vnni {
    type Floats = __m512;

    #[inline(always)]
    unsafe fn dots<const N: usize, const P: usize>(
        groups: [&[Group]; P],
        blocks: [&Block; N],
        ahead: *const Group,
    ) -> [[[i32; PANEL]; P]; N] {
        // SAFETY: as the trait demands. A vector and its lanes are the same bytes.
        unsafe {
            let mut sums = [[_mm512_setzero_si512(); P]; N];
            for index in 0..groups[0].len().min(blocks[0].levels.len()) {
                Self::Floats::prefetch(ahead.wrapping_add(index));
                let mut weights = [_mm512_setzero_si512(); P];
                for (weights, groups) in weights.iter_mut().zip(groups) {
                    *weights = transmute_copy(groups.get_unchecked(index));
                }
                for (sums, block) in sums.iter_mut().zip(blocks) {
                    let levels = _mm512_set1_epi32(block.levels[index]);
                    for (sum, weights) in sums.iter_mut().zip(weights) {
                        *sum = _mm512_dpbusd_epi32(*sum, levels, weights);
                    }
                }
            }
            transmute_copy(&sums)
        }
    }
}

#[target_feature(enable = "avx512f,avx512vnni")]
fn vnni(product: &mut Product) {
    // SAFETY: this function has the instructions.
    unsafe { product.cover::<Vnni, 4, 4>() }
}

#[target_feature(enable = "avx512f")]
fn avx512_attention(attention: &mut Attention) {
    // SAFETY: this function has the instructions.
    unsafe { attention.run::<__m512>() }
}

// SAFETY: sixteen floats. Each method's caller vouches for the instructions.
unsafe impl Lanes for [__m256; 2] {
    #[inline(always)]
    fn prefetch<T>(address: *const T) {
        unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
    }

    #[inline(always)]
    unsafe fn splat(value: f32) -> Self {
        unsafe { [_mm256_set1_ps(value); 2] }
    }

    #[inline(always)]
    unsafe fn from_integers(values: &[i32; PANEL]) -> Self {
        unsafe {
            let [low, high]: [__m256i; 2] = transmute_copy(values);
            [_mm256_cvtepi32_ps(low), _mm256_cvtepi32_ps(high)]
        }
    }

    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        unsafe { [_mm256_add_ps(self[0], other[0]), _mm256_add_ps(self[1], other[1])] }
    }

    #[inline(always)]
    unsafe fn mul(self, other: Self) -> Self {
        unsafe { [_mm256_mul_ps(self[0], other[0]), _mm256_mul_ps(self[1], other[1])] }
    }
}

struct Avx2;

impl Dots for Avx2 {
    type Floats = [__m256; 2];

    #[inline(always)]
    unsafe fn dots<const N: usize, const P: usize>(
        groups: [&[Group]; P],
        blocks: [&Block; N],
        ahead: *const Group,
    ) -> [[[i32; PANEL]; P]; N] {
        // SAFETY: as the trait demands. A vector and its lanes are the same bytes.
        unsafe {
            let (mut sums, ones) = ([[[_mm256_setzero_si256(); 2]; P]; N], _mm256_set1_epi16(1));
            for (p, groups) in groups.iter().enumerate() {
                for (index, group) in groups.iter().take(blocks[0].levels.len()).enumerate() {
                    Self::Floats::prefetch(ahead.wrapping_add(index));
                    let weights: [__m256i; 2] = transmute_copy(group);
                    for (sums, block) in sums.iter_mut().zip(blocks) {
                        let levels = _mm256_set1_epi32(block.levels[index]);
                        for (sum, weights) in sums[p].iter_mut().zip(weights) {
                            let pairs = _mm256_maddubs_epi16(levels, weights);
                            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, ones));
                        }
                    }
                }
            }
            transmute_copy(&sums)
        }
    }
}

/// Skips the levels that are zeros.
struct SparseAvx2;

impl Dots for SparseAvx2 {
    type Floats = [__m256; 2];

    #[inline(always)]
    unsafe fn dots<const N: usize, const P: usize>(
        groups: [&[Group]; P],
        blocks: [&Block; N],
        _: *const Group,
    ) -> [[[i32; PANEL]; P]; N] {
        // SAFETY: as the trait demands. A vector and its lanes are the same bytes.
        unsafe {
            let (mut sums, ones) = ([[[_mm256_setzero_si256(); 2]; P]; N], _mm256_set1_epi16(1));
            for (sums, block) in sums.iter_mut().zip(blocks) {
                for index in block.used_groups(groups[0].len()) {
                    let levels = _mm256_set1_epi32(block.levels[index]);
                    for (sums, groups) in sums.iter_mut().zip(groups) {
                        let weights: [__m256i; 2] = transmute_copy(groups.get_unchecked(index));
                        for (sum, weights) in sums.iter_mut().zip(weights) {
                            *sum = _mm256_add_epi32(
                                *sum,
                                _mm256_madd_epi16(_mm256_maddubs_epi16(levels, weights), ones),
                            );
                        }
                    }
                }
            }
            transmute_copy(&sums)
        }
    }
}

#[target_feature(enable = "avx2")]
fn avx2(product: &mut Product) {
    // SAFETY: this function has the instructions.
    unsafe {
        match product.is_sparse() {
            true => product.cover::<SparseAvx2, 1, 4>(),
            false => product.cover::<Avx2, 4, 1>(),
        }
    }
}

#[target_feature(enable = "avx2")]
fn avx2_attention(attention: &mut Attention) {
    // SAFETY: this function has the instructions.
    unsafe { attention.run::<[__m256; 2]>() }
}
