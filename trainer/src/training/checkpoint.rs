//! A run's saved state. Each file is replaced whole, so a kill leaves the last good one.

use std::{collections::HashMap, path::Path};

use anyhow::{Context, Result, ensure};
use candle_core::{Tensor, Var, safetensors::Load};
use safetensors::{SafeTensors, View};
use serde::{Deserialize, Serialize};

use super::{optimizer::Optimizer, provenance::Provenance, run::Run};
use crate::{
    disk::{
        files::{parent, replace_with},
        scratch::Scratch,
    },
    nn::Parameters,
};

/// The format version that this release writes.
const FORMAT: u64 = 1;
const METADATA_KEY: &str = "sayso";
/// In the metadata. The first release wrote none.
const CHECKSUM_KEY: &str = "crc32";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TrainingState {
    format: u64,
    #[serde(flatten)]
    provenance: Provenance,
    pub step: usize,
    pub history: Vec<Validation>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Validation {
    pub step: usize,
    pub learning_rate: f32,
    pub train_loss: f32,
    pub dev_loss: f32,
}

impl TrainingState {
    pub fn best(&self) -> Option<&Validation> {
        self.history.iter().min_by(|a, b| a.dev_loss.total_cmp(&b.dev_loss))
    }
}

fn named(parameters: &Parameters) -> impl Iterator<Item = (String, &Var)> {
    parameters.vars().iter().map(|(name, var)| (name.clone(), var))
}

/// Saves the checkpoint, and the weights alone if their dev loss is the best so far.
pub fn save(run: &Run, parameters: &Parameters, optimizer: &Optimizer, state: &TrainingState) -> Result<()> {
    if state.best().is_some_and(|best| best.step == state.step) {
        write(&run.best_weights(), named(parameters), state)?;
    }
    write(&run.checkpoint(), named(parameters).chain(optimizer.vars()), state)
}

/// Loads the run's checkpoint if it has one.
pub fn resume(
    run: &Run,
    parameters: &Parameters,
    optimizer: &Optimizer,
    provenance: &Provenance,
) -> Result<TrainingState> {
    if !run.checkpoint().exists() {
        return Ok(TrainingState {
            format: FORMAT,
            provenance: provenance.clone(),
            step: 0,
            history: Vec::new(),
        });
    }
    read(&run.checkpoint(), named(parameters).chain(optimizer.vars()), provenance)
}

/// Loads the weights with the best dev loss.
pub fn load_best(run: &Run, parameters: &Parameters, provenance: &Provenance) -> Result<TrainingState> {
    read(&run.best_weights(), named(parameters), provenance)
}

fn write<'a>(
    path: &Path,
    vars: impl Iterator<Item = (String, &'a Var)>,
    state: &TrainingState,
) -> Result<()> {
    let tensors: Vec<(String, &Tensor)> = vars.map(|(name, var)| (name, var.as_tensor())).collect();
    let mut metadata = serde_json::to_value(state)?;
    metadata[CHECKSUM_KEY] = checksum(tensors.clone()).into();
    let metadata = HashMap::from([(METADATA_KEY.to_owned(), metadata.to_string())]);
    replace_with(path, |temporary| {
        // The library writes a hidden file of its own first, which a kill would leave for ever.
        let scratch = Scratch::new(parent(path))?;
        let written = scratch.path().join("tensors");
        safetensors::serialize_to_file(tensors, Some(metadata), &written)?;
        Ok(fs_err::rename(written, temporary)?)
    })
}

fn read<'a>(
    path: &Path,
    vars: impl Iterator<Item = (String, &'a Var)>,
    provenance: &Provenance,
) -> Result<TrainingState> {
    let bytes = fs_err::read(path)?;
    let load = || {
        let (_, header) = SafeTensors::read_metadata(&bytes)?;
        let metadata = header
            .metadata()
            .as_ref()
            .and_then(|all| all.get(METADATA_KEY))
            .context("Sayso did not write it")?;
        let metadata: serde_json::Value = serde_json::from_str(metadata)?;
        ensure!(metadata["format"] == FORMAT, "it has format version {}; update Sayso", metadata["format"]);
        let tensors = SafeTensors::deserialize(&bytes)?;
        ensure!(
            metadata.get(CHECKSUM_KEY).is_none_or(|stored| *stored == checksum(tensors.tensors())),
            "it is damaged, since its checksum does not match; train again into another folder with --run"
        );
        let state: TrainingState = serde_json::from_value(metadata)?;
        state.provenance.ensure_matches(provenance)?;
        for (name, var) in vars {
            var.set(&tensors.tensor(&name)?.load(var.device())?)?;
        }
        Ok(TrainingState { provenance: provenance.clone(), ..state })
    };
    load().with_context(|| format!("cannot use {}", path.display()))
}

/// Of each tensor's name and bytes, in order of name. It only has to find damage, and a checkpoint is large.
fn checksum(mut tensors: Vec<(String, impl View)>) -> u32 {
    tensors.sort_by(|a, b| a.0.cmp(&b.0));
    let mut crc = crc32fast::Hasher::new();
    for (name, tensor) in tensors {
        crc.update(name.as_bytes());
        crc.update(&tensor.data());
    }
    crc.finalize()
}
