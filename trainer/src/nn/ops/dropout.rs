//! Dropout masks that depend on the seed and the step alone.

use candle_core::{Result, Tensor};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A seeded source of dropout masks.
pub struct Dropout {
    rate: f32,
    keys: ChaCha8Rng,
    has_seeded_device: bool,
}

impl Dropout {
    pub fn new(rate: f32, seed: u64, stream: u64) -> Self {
        let mut keys = ChaCha8Rng::seed_from_u64(seed);
        keys.set_stream(stream);
        Self { rate, keys, has_seeded_device: false }
    }

    pub fn off() -> Self {
        Self::new(0.0, 0, 0)
    }

    pub(super) fn is_off(&self) -> bool {
        self.rate == 0.0
    }

    /// Draws the mask on `x`'s own device, so that none is copied there. The device's generator is
    /// seeded from ours, so a resumed run draws the same masks. The CPU's cannot be seeded.
    pub(super) fn unfused(&mut self, x: &Tensor) -> Result<Tensor> {
        if self.is_off() {
            return Ok(x.clone());
        }
        if !x.device().is_cpu() && !std::mem::replace(&mut self.has_seeded_device, true) {
            x.device().set_seed(self.keys.next_u64())?;
        }
        candle_nn::ops::dropout(x, self.rate)
    }

    /// For a fused operation.
    pub(super) fn next_mask(&mut self) -> Mask {
        Mask {
            key: self.keys.next_u32(),
            threshold: (f64::from(self.rate) * f64::from(u32::MAX)) as u32,
            scale: 1.0 / (1.0 - self.rate),
        }
    }
}

/// A mask is a hash of each index, so the backward pass needs no stored copy.
#[derive(Clone, Copy)]
pub(super) struct Mask {
    key: u32,
    threshold: u32,
    pub(super) scale: f32,
}

impl Mask {
    #[inline(always)]
    pub(super) fn at(self, index: usize) -> f32 {
        // MurmurHash3's finalizer.
        let hash = (index as u32).wrapping_add(self.key);
        let hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
        let hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
        if hash ^ hash >> 16 >= self.threshold { self.scale } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use candle_core::{DType, Device, Var};

    use super::*;

    #[test]
    fn the_unfused_form_drops_at_the_rate_and_passes_the_gradient() {
        let ones = Var::ones(40_000, DType::F32, &Device::Cpu).unwrap();
        let out = Dropout::new(0.5, 1, 2).unfused(&ones).unwrap();
        let values = out.to_vec1::<f32>().unwrap();
        assert!(values.iter().all(|&value| value == 0.0 || value == 2.0));
        assert!(values.iter().filter(|&&value| value == 0.0).count().abs_diff(20_000) < 1_000);
        let gradients = out.sum_all().unwrap().backward().unwrap();
        assert_eq!(gradients.get(&ones).unwrap().to_vec1::<f32>().unwrap(), values);
    }

    #[test]
    fn masks_drop_at_the_rate_and_differ() {
        let mut dropout = Dropout::new(0.25, 1, 2);
        let (a, b) = (dropout.next_mask(), dropout.next_mask());
        let dropped = (0..40_000).filter(|&index| a.at(index) == 0.0).count();
        let in_both = (0..40_000).filter(|&index| a.at(index) + b.at(index) == 0.0).count();
        assert!(dropped.abs_diff(10_000) < 300 && in_both.abs_diff(2_500) < 200, "{dropped}, {in_both}");
    }
}
