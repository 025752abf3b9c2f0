//! Measurements against Python peers. Run them with nothing else running.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

const ROUNDS: usize = 2;

fn python(shell: &Shell) -> Result<PathBuf> {
    tools::conda(shell, "peers", &["python=3.12", "pytorch-cpu", "transformers"])?;
    Ok(tools::folder(shell, "peers").join("bin/python"))
}

/// Each side prints its examples a second and its peak memory in GB. They take turns, and each keeps its best.
pub fn train(shell: &Shell) -> Result<()> {
    let python = python(shell)?;
    cmd!(shell, "cargo build --release --example train_speed").run()?;
    let sides = [
        ("Sayso", cmd!(shell, "target/release/examples/train_speed")),
        ("PyTorch", cmd!(shell, "{python} tools/train_speed.py")),
    ];
    let mut best = [0.0f64; 2];
    for _ in 0..ROUNDS {
        for ((name, command), best) in sides.iter().zip(&mut best) {
            let figures: Vec<f64> =
                command.read()?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
            ensure!(figures.len() == 2, "{name} did not print two figures");
            println!("{name:<8} {:.2} examples a second, {:.1} GB at most", figures[0], figures[1]);
            *best = best.max(figures[0]);
        }
    }
    println!("Sayso trains at {:.2} times PyTorch's speed", best[0] / best[1]);
    Ok(())
}

pub fn parity(shell: &Shell) -> Result<()> {
    let (python, file) = (python(shell)?, "target/t5-logits.safetensors");
    cmd!(shell, "{python} tools/t5_logits.py {file}").run()?;
    Ok(cmd!(shell, "cargo run --release --example t5_parity -- google-t5/t5-small {file}").run()?)
}

pub fn meteor(shell: &Shell, folder: &Path) -> Result<()> {
    tools::conda(shell, "nltk", &["python=3.12", "nltk", "nltk_data", "sacrebleu"])?;
    let python = tools::folder(shell, "nltk").join("bin/python");
    Ok(cmd!(shell, "{python} tools/meteor.py {folder}").run()?)
}

pub fn judge(shell: &Shell, files: impl Iterator<Item = PathBuf>) -> Result<()> {
    let python = python(shell)?;
    Ok(cmd!(shell, "{python} tools/judge.py {files...}").run()?)
}
