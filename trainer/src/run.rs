//! The folder in which one recipe is prepared, trained and exported.

use std::path::{Path, PathBuf};

pub struct Run(PathBuf);

impl Run {
    pub fn new(folder: PathBuf) -> Self {
        Self(folder)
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

    pub fn loss_log(&self) -> PathBuf {
        self.0.join("loss.csv")
    }

    pub fn loss_plot(&self) -> PathBuf {
        self.0.join("loss.svg")
    }
}
