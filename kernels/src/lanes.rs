//! Sixteen floats in whatever vectors a processor has. The compiler does not reliably find them itself.

use std::mem::transmute_copy;

use wide::{f32x4, i32x4};

pub const LANES: usize = 16;

/// # Safety
/// The type must be its sixteen floats in order. Each method needs the implementer's instructions.
pub unsafe trait Lanes: Copy {
    unsafe fn splat(value: f32) -> Self;
    unsafe fn from_integers(values: &[i32; LANES]) -> Self;
    unsafe fn add(self, other: Self) -> Self;
    unsafe fn mul(self, other: Self) -> Self;

    /// Asks for memory that will soon be read, where the processor can. Any address will do.
    #[inline(always)]
    fn prefetch<T>(_: *const T) {}

    #[inline(always)]
    fn load(values: &[f32; LANES]) -> Self {
        // SAFETY: as the trait demands.
        unsafe { transmute_copy(values) }
    }

    #[inline(always)]
    fn values(self) -> [f32; LANES] {
        // SAFETY: as the trait demands.
        unsafe { transmute_copy(&self) }
    }

    /// In one order on every processor.
    #[inline(always)]
    fn sum(self) -> f32 {
        let [a, b, c, d]: [f32x4; 4] = bytemuck::cast(self.values());
        let [a, b, c, d] = ((a + c) + (b + d)).to_array();
        (a + c) + (b + d)
    }
}

// SAFETY: four vectors of four floats, which need no special instructions.
unsafe impl Lanes for [f32x4; 4] {
    #[inline(always)]
    unsafe fn splat(value: f32) -> Self {
        [f32x4::splat(value); 4]
    }

    #[inline(always)]
    unsafe fn from_integers(values: &[i32; LANES]) -> Self {
        let [a, b, c, d]: [i32x4; 4] = bytemuck::cast(*values);
        [a.round_float(), b.round_float(), c.round_float(), d.round_float()]
    }

    #[inline(always)]
    unsafe fn add(self, [a, b, c, d]: Self) -> Self {
        [self[0] + a, self[1] + b, self[2] + c, self[3] + d]
    }

    #[inline(always)]
    unsafe fn mul(self, [a, b, c, d]: Self) -> Self {
        [self[0] * a, self[1] * b, self[2] * c, self[3] * d]
    }
}
