//! A toolchain for the browser: rustup's wasm target, or else a matching pair from conda-forge.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools;

const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_PACKAGES: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

/// A shell whose `cargo` builds for wasm, with wasm-bindgen on its path.
pub struct WasmTools(Shell);

impl WasmTools {
    pub fn install(native: &Shell) -> Result<Self> {
        let shell = native.clone();
        tools::cargo_install(
            &shell,
            "wasm-bindgen-cli",
            &locked_version(&shell, "wasm-bindgen")?,
            "wasm-bindgen",
        )?;
        let has_target =
            Path::new(&cmd!(shell, "rustc --print target-libdir --target {TARGET}").quiet().read()?).exists();
        let conda_is_set_up = tools::folder(&shell, "wasm").join("installed.txt").exists();
        if !has_target && (conda_is_set_up || cmd!(shell, "rustup target add {TARGET}").run().is_err()) {
            tools::conda(&shell, "wasm", &CONDA_PACKAGES)
                .context("rustup cannot add the wasm target either")?;
            // Two compilers in one folder would rebuild each other's work.
            shell.set_var("CARGO_TARGET_DIR", shell.current_dir().join("target/conda"));
            shell.set_var("CARGO", tools::folder(&shell, "wasm").join("bin/cargo"));
        }
        Ok(Self(shell))
    }

    pub fn shell(&self) -> &Shell {
        &self.0
    }

    /// Gives the folder of the wasm module and its JavaScript.
    pub fn build(&self) -> Result<PathBuf> {
        let (shell, out) = (&self.0, self.0.current_dir().join("target/bindings"));
        let cargo = tools::find(shell, &["cargo"]).context("cargo is not on the path")?;
        let target = shell.var_os("CARGO_TARGET_DIR").map_or(PathBuf::from("target"), PathBuf::from);
        cmd!(shell, "{cargo} build --locked --package sayso-web --profile web --target {TARGET}").run()?;
        shell.remove_path(&out)?;
        let module = target.join(TARGET).join("web/sayso_web.wasm");
        cmd!(shell, "wasm-bindgen --target web --no-typescript --remove-name-section --out-name sayso --out-dir {out} {module}").run()?;
        Ok(out)
    }

    pub fn clippy(&self) -> Result<()> {
        let cargo = tools::find(&self.0, &["cargo"]).context("cargo is not on the path")?;
        // cargo would otherwise prefer rustup's clippy, which belongs to another compiler.
        let clippy = cargo.with_file_name("cargo-clippy");
        Ok(cmd!(self.0, "{clippy} clippy --locked --package sayso-kernels --package sayso-shared --package sayso-web --all-targets --target {TARGET} -- --deny warnings").run()?)
    }
}

fn locked_version(shell: &Shell, package: &str) -> Result<String> {
    let id = cmd!(shell, "cargo pkgid {package}").quiet().read()?;
    Ok(id.rsplit('@').next().unwrap_or_default().to_owned())
}
