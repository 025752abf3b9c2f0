//! The folder in which one recipe is prepared, trained and exported.

use std::{
    fs::TryLockError,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

pub struct Run(PathBuf);

impl Run {
    pub fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// Keeps other programs from training here until the file is dropped, or this one ends in any way.
    pub fn lock(&self) -> Result<fs_err::File> {
        fs_err::create_dir_all(&self.0)?;
        let lock = fs_err::File::create(self.0.join("lock"))?;
        match lock.file().try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "another sayso is using {}; wait for it, or choose another folder with --run",
                    self.0.display()
                )
            }
            Err(error) => Err(error).with_context(|| format!("cannot lock {}", self.0.display())),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub fn data(&self) -> PathBuf {
        self.0.join("prepared-data")
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.0.join("checkpoint.safetensors")
    }

    pub fn best_weights(&self) -> PathBuf {
        self.0.join("best.safetensors")
    }

    /// Where its quantized bundle goes by default.
    pub fn bundle(&self) -> PathBuf {
        self.0.join("bundle")
    }

    pub fn snapshot(&self, step: usize) -> PathBuf {
        self.0.join("snapshots").join(format!("step-{step}"))
    }

    pub fn loss_log(&self) -> PathBuf {
        self.0.join("loss.csv")
    }

    pub fn loss_plot(&self) -> PathBuf {
        self.0.join("loss.svg")
    }
}
