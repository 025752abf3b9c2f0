//! A model's trainable tensors, by the names that bundles use.

use std::collections::BTreeMap;

use anyhow::Result;
use candle_core::{Device, Tensor, Var};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::runtime::bundle::{self, Precision, Values, Weights};

/// Half a turn in about 100 words.
const SLOWEST_FREQUENCY: f32 = 0.03;

#[derive(Debug, Clone, Copy)]
pub enum Init {
    Constant(f32),
    /// Uniform around 0, with this standard deviation.
    Uniform(f32),
}

impl Init {
    /// For a layer with this many inputs.
    pub fn fan_in(inputs: usize) -> Self {
        Self::Uniform((inputs as f32).powf(-0.5))
    }
}

pub struct Parameters {
    vars: BTreeMap<String, Var>,
    device: Device,
    // candle's CPU generator cannot be seeded.
    rng: ChaCha8Rng,
}

impl Parameters {
    pub fn new(seed: u64, device: &Device) -> Self {
        Self { vars: BTreeMap::new(), device: device.clone(), rng: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub fn add(&mut self, name: &str, shape: &[usize], init: Init) -> Result<Tensor> {
        let draw = |_| match init {
            Init::Constant(value) => value,
            Init::Uniform(deviation) => self.rng.random_range(-1.0..1.0) * deviation * 3f32.sqrt(),
        };
        let values: Vec<f32> = (0..shape.iter().product::<usize>()).map(draw).collect();
        self.add_values(name, shape, values)
    }

    pub fn add_values(&mut self, name: &str, shape: &[usize], values: Vec<f32>) -> Result<Tensor> {
        let var = Var::from_vec(values, shape, &self.device)?;
        self.vars.insert(name.to_owned(), var.clone());
        Ok(var.as_tensor().clone())
    }

    /// Starts each `(row, number)` of a table as that number's sinusoids (Vaswani et al. 2017).
    pub fn set_sinusoids(&self, name: &str, rows: impl Iterator<Item = (usize, usize)>) -> Result<()> {
        let table = &self.vars[name];
        let (mut values, width) = (table.flatten_all()?.to_vec1::<f32>()?, table.dim(1)?);
        for (row, number) in rows {
            for (index, value) in values[row * width..][..width].iter_mut().enumerate() {
                let angle = number as f32 * SLOWEST_FREQUENCY.powf((index / 2 * 2) as f32 / width as f32);
                *value = if index % 2 == 0 { angle.sin() } else { angle.cos() };
            }
        }
        Ok(table.set(&Tensor::from_vec(values, table.shape(), &self.device)?)?)
    }

    pub fn vars(&self) -> &BTreeMap<String, Var> {
        &self.vars
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    pub fn count(&self) -> usize {
        self.vars.values().map(|var| var.elem_count()).sum()
    }

    /// Sets every parameter from `weights`, quantized or not, which must hold these and no others.
    pub fn load(&self, mut weights: Weights) -> Result<()> {
        for (name, var) in &self.vars {
            let values = weights.take(name, var.dims())?.to_f32();
            var.set(&Tensor::from_vec(values, var.dims(), &self.device)?)?;
        }
        Ok(weights.finish()?)
    }

    /// Runs `work` with the matrices rounded as a bundle's are, and then puts the exact ones back. A gradient
    /// taken meanwhile is the straight-through estimate (Bengio et al. 2013).
    pub fn while_rounded<T>(
        &self,
        precision: Option<Precision>,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Some(precision) = precision else { return work() };
        let matrices: Vec<&Var> = self.vars.values().filter(|var| var.rank() == 2).collect();
        let round = |var: &&Var| {
            let exact = var.as_tensor().detach().copy()?;
            let tensor = bundle::Tensor {
                shape: var.dims().to_vec(),
                values: Values::F32(exact.flatten_all()?.to_vec1()?),
            };
            var.set(&Tensor::from_vec(tensor.rounded(precision), var.dims(), &self.device)?)?;
            Ok(exact)
        };
        // One thread feeds a GPU.
        let least = if self.device.is_cpu() { 1 } else { usize::MAX };
        let exact: Vec<Tensor> = matrices.par_iter().with_min_len(least).map(round).collect::<Result<_>>()?;
        let result = work();
        matrices.iter().zip(&exact).try_for_each(|(var, exact)| var.set(exact))?;
        result
    }

    pub fn to_weights(&self) -> Result<Weights> {
        let copy = |(name, var): (&String, &Var)| {
            let values = Values::F32(var.flatten_all()?.to_vec1()?);
            Ok((name.clone(), bundle::Tensor { shape: var.dims().to_vec(), values }))
        };
        Ok(Weights(self.vars.iter().map(copy).collect::<Result<_>>()?))
    }
}
