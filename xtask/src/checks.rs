//! Everything that must pass: linters, Rust tests, browser tests and a trial of each install.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{browsers, release, tools, wasm::WasmTools};

pub fn run(shell: &Shell) -> Result<()> {
    if cmd!(shell, "cargo clippy --version").quiet().read().is_err()
        || cmd!(shell, "cargo fmt --version").quiet().read().is_err()
    {
        cmd!(shell, "rustup component add clippy rustfmt").run()?;
    }
    let wasm = WasmTools::install(shell)?;
    tools::python(shell, "python-linters", &["ruff~=0.14.0", "mypy~=1.18"])?;
    browsers::all(shell)?;

    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "npx biome ci --error-on-warnings").run()?;
    cmd!(shell, "npx tsc").run()?;
    cmd!(shell, "npx tsc --project public").run()?;
    cmd!(shell, "ruff format --check --no-cache tools").run()?;
    cmd!(shell, "ruff check --no-cache tools").run()?;
    cmd!(shell, "mypy --config-file tools/mypy.ini tools").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    wasm.clippy()?;

    cmd!(shell, "cargo test --locked --package xtask").run()?;
    // Optimized, because the tests train models and run the shipped ones.
    cmd!(shell, "cargo test --locked --release").run()?;
    let [archive, _] = release::archives(shell)?;
    cmd!(shell, "npx playwright test --config tests/playwright.config.mjs").run()?;
    release::try_installs(shell, &archive)
}
