//! A toolchain for the browser: rustup's wasm target, or else a matching pair from conda-forge.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools;

const TARGET: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.21.14";
/// The version that `Trunk.toml` names.
const BINARYEN: &str = "binaryen=121";
const CONDA_PACKAGES: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

/// A shell whose `cargo` builds for wasm, with Trunk, wasm-bindgen and wasm-opt on its path.
pub struct WasmTools(Shell);

impl WasmTools {
    pub fn install(native: &Shell) -> Result<Self> {
        let shell = native.clone();
        install_trunk(&shell)?;
        // Without conda, Trunk downloads it.
        if tools::find_conda(&shell).is_some() {
            tools::conda(&shell, "binaryen", &[BINARYEN])?;
        }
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

    /// Builds the page into `target/page`, and the site with the shipped models into `dist`.
    pub fn build(&self) -> Result<()> {
        self.trunk(&["build", "--locked"])
    }

    pub fn trunk(&self, arguments: &[&str]) -> Result<()> {
        let shell = &self.0;
        // Trunk refuses the usual value of NO_COLOR.
        Ok(cmd!(shell, "trunk --skip-version-check {arguments...}").env_remove("NO_COLOR").run()?)
    }

    /// Builds a package that is no part of the page, with its JavaScript, into the folder `out`.
    pub fn bind(&self, package: &str, out: &Path, stem: &str) -> Result<()> {
        let shell = &self.0;
        cmd!(shell, "cargo build --locked --package {package} --profile web --target {TARGET}").run()?;
        let built = shell.var_os("CARGO_TARGET_DIR").map_or_else(|| "target".into(), PathBuf::from);
        let module = built.join(TARGET).join("web").join(format!("{}.wasm", package.replace('-', "_")));
        Ok(cmd!(shell, "wasm-bindgen {module} --target web --no-typescript --omit-default-module-path --out-dir {out} --out-name {stem}").run()?)
    }

    pub fn clippy(&self) -> Result<()> {
        let cargo = tools::find(&self.0, &["cargo"]).context("cargo is not on the path")?;
        // cargo would otherwise prefer rustup's clippy, which belongs to another compiler.
        let clippy = cargo.with_file_name("cargo-clippy");
        Ok(cmd!(self.0, "{clippy} clippy --locked --package sayso-kernels --package sayso-shared --package sayso-web --package sayso-reader --package sayso-embed --all-targets --target {TARGET} -- --deny warnings").run()?)
    }
}

/// conda-forge's build takes seconds, and one from source takes minutes.
fn install_trunk(shell: &Shell) -> Result<()> {
    if tools::find(shell, &["trunk"]).is_some() {
        Ok(())
    } else if tools::find_conda(shell).is_some() {
        tools::conda(shell, "trunk", &[&format!("trunk={TRUNK_VERSION}")])
    } else {
        tools::cargo_install(shell, "trunk", TRUNK_VERSION, "trunk")
    }
}

fn locked_version(shell: &Shell, package: &str) -> Result<String> {
    let id = cmd!(shell, "cargo pkgid {package}").quiet().read()?;
    Ok(id.rsplit('@').next().unwrap_or_default().to_owned())
}
