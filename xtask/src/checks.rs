//! Everything that must pass: linters, Rust tests and browser tests.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{tools, wasm::WasmTools};

pub fn run(shell: &Shell) -> Result<()> {
    if cmd!(shell, "cargo clippy --version").quiet().read().is_err()
        || cmd!(shell, "cargo fmt --version").quiet().read().is_err()
    {
        cmd!(shell, "rustup component add clippy rustfmt").run()?;
    }
    let wasm = WasmTools::install(shell)?;
    tools::python_linters(shell)?;
    tools::node(shell)?;
    cmd!(shell, "npm ci --no-audit --no-fund").run()?;

    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "npx biome ci").run()?;
    cmd!(shell, "ruff format --check --no-cache tools").run()?;
    cmd!(shell, "ruff check --no-cache tools").run()?;
    cmd!(shell, "mypy --config-file tools/mypy.ini tools").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    wasm.clippy()?;

    // Optimized, because the tests train models and run the shipped ones.
    cmd!(shell, "cargo test --locked --release").run()?;
    cmd!(shell, "cargo test --locked --release --package sayso-web --lib").run()?;
    wasm.trunk(&["build"])?;
    tools::chromium(shell)?;
    Ok(cmd!(shell, "npx playwright test --config tests/playwright.config.mjs").run()?)
}
