//! Measurements against peers. Run them with nothing else running.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::{browsers, release, tools, wasm::WasmTools};

const ROUNDS: usize = 2;
const PEERS: [&str; 4] = ["ctranslate2==4.9.5", "onnx==1.24.0", "onnxruntime==1.32.0", "safetensors==0.8.0"];
const WEB_PEER: &str = "onnxruntime-web@1.31.1";

fn python(shell: &Shell) -> Result<PathBuf> {
    tools::conda(shell, "peers", &["python=3.12", "pytorch-cpu", "transformers"])?;
    Ok(tools::folder(shell, "peers").join("bin/python"))
}

/// Builds the peers from the shipped writer, and gives their folder and their Python.
fn inference_peers(shell: &Shell) -> Result<(PathBuf, PathBuf)> {
    let python = tools::python(shell, "bench-peers", &PEERS)?;
    Ok((shell.create_dir("target/bench")?, python))
}

pub fn browser(shell: &Shell, options: &[&str]) -> Result<()> {
    let (folder, python) = inference_peers(shell)?;
    WasmTools::install(shell)?.build()?;
    browsers::chromium(shell)?;
    cmd!(shell, "{python} tools/onnx_peer.py {folder}").run()?;
    cmd!(shell, "npm install --no-audit --no-fund --ignore-scripts --prefix {folder} {WEB_PEER}")
        .ignore_stdout()
        .run()?;
    Ok(cmd!(shell, "node tools/bench/browser.mjs {folder} {options...}").run()?)
}

pub fn native(shell: &Shell, options: &[&str]) -> Result<()> {
    let (folder, python) = inference_peers(shell)?;
    cmd!(shell, "cargo build --locked --release").run()?;
    Ok(cmd!(shell, "{python} tools/native_speed.py {folder} {options...}").run()?)
}

pub fn table(shell: &Shell, tables: &[PathBuf], options: &[&str]) -> Result<()> {
    let python = tools::python(shell, "jinja", &["jinja2==3.1.6"])?;
    cmd!(shell, "cargo build --locked --release --bin sayso --example minijinja_peer").run()?;
    let folder = shell.create_dir("target/bench")?;
    Ok(cmd!(shell, "{python} -B tools/table_speed.py {folder} {tables...} {options...}").run()?)
}

pub fn formats(shell: &Shell) -> Result<()> {
    release::archives(shell)?;
    browsers::chromium(shell)?;
    let folder = shell.create_dir("target/bench")?;
    Ok(cmd!(shell, "python3 -B tools/format_speed.py {folder}").run()?)
}

pub fn download(shell: &Shell, paths: &[PathBuf]) -> Result<()> {
    browsers::chromium(shell)?;
    Ok(cmd!(shell, "node tools/bench/download.mjs {paths...}").run()?)
}

pub fn scaling(shell: &Shell, case: &[&str]) -> Result<()> {
    cmd!(shell, "cargo build --locked --release").run()?;
    let folder = shell.create_dir("target/bench")?;
    Ok(cmd!(shell, "python3 tools/scaling.py {folder} {case...}").run()?)
}

pub fn train(shell: &Shell) -> Result<()> {
    let python = python(shell)?;
    cmd!(shell, "cargo build --release --example train_speed").run()?;
    race_training(
        cmd!(shell, "target/release/examples/train_speed"),
        cmd!(shell, "{python} tools/train_speed.py"),
    )
}

/// Each side prints its examples a second and its peak memory in GB. They take turns, and each keeps its best.
pub fn race_training(ours: Cmd, theirs: Cmd) -> Result<()> {
    let sides = [("Sayso", ours), ("PyTorch", theirs)];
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
