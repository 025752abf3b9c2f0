//! The CUDA build, with the system's toolkit or else conda-forge's.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{bench, tools};

const TOOLKIT: [&str; 7] = [
    "cuda-version=13.0",
    "cuda-nvcc",
    "cuda-cudart-dev",
    "cuda-driver-dev",
    "cuda-nvrtc-dev",
    "libcublas-dev",
    "libcurand-dev",
];
/// Without a GPU to ask, the kernels are built for an A100 and anything later.
const COMPUTE_CAPABILITY: &str = "80";

fn toolkit(native: &Shell) -> Result<Shell> {
    let shell = native.clone();
    shell.set_var("CARGO_TARGET_DIR", shell.current_dir().join("target/cuda"));
    if tools::find(&shell, &["nvcc"]).is_none() {
        tools::conda(&shell, "cuda", &TOOLKIT)?;
        let prefix = tools::folder(&shell, "cuda");
        let home = prefix.join("targets/x86_64-linux");
        let libraries = home.join("lib").display().to_string();
        shell.set_var("CUDA_HOME", &home);
        shell.set_var("CUDA_PATH", &home);
        // The stubs stand in for the driver while linking, and the program finds the rest where it was built.
        shell.set_var("LIBRARY_PATH", format!("{libraries}:{libraries}/stubs"));
        shell.set_var("CARGO_ENCODED_RUSTFLAGS", format!("-Clink-arg=-Wl,-rpath,{libraries}"));
        shell.set_var("NVCC", prefix.join("bin/nvcc"));
    }
    if tools::find(&shell, &["nvidia-smi"]).is_none() && shell.var_os("CUDA_COMPUTE_CAP").is_none() {
        shell.set_var("CUDA_COMPUTE_CAP", COMPUTE_CAPABILITY);
    }
    Ok(shell)
}

pub fn build(shell: &Shell) -> Result<()> {
    let shell = toolkit(shell)?;
    cmd!(shell, "cargo build --locked --release --package sayso --features cuda --bins --example cuda_check --example train_speed").run()?;
    println!("{}", shell.current_dir().join("target/cuda/release/sayso").display());
    Ok(())
}

pub fn bench(shell: &Shell) -> Result<()> {
    build(shell)?;
    cmd!(shell, "target/cuda/release/examples/cuda_check").run()?;
    let python = tools::python(shell, "cuda-peers", &["torch", "transformers"])?;
    bench::race_training(
        cmd!(shell, "target/cuda/release/examples/train_speed cuda"),
        cmd!(shell, "{python} tools/train_speed.py cuda"),
    )
}
