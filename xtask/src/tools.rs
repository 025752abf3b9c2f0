//! Programs that the tasks need. What is installed goes under `target/tools`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub fn folder(shell: &Shell, name: &str) -> PathBuf {
    shell.current_dir().join("target/tools").join(name)
}

pub fn prepend_to_path(shell: &Shell, folder: &Path) -> Result<()> {
    let path = shell.var_os("PATH").unwrap_or_default();
    shell.set_var(
        "PATH",
        std::env::join_paths([folder.to_owned()].into_iter().chain(std::env::split_paths(&path)))?,
    );
    Ok(())
}

pub fn find(shell: &Shell, programs: &[&str]) -> Option<PathBuf> {
    programs
        .iter()
        .find_map(|program| which::which_in(program, shell.var_os("PATH"), shell.current_dir()).ok())
}

/// Runs `install` unless the tool in `folder` was last installed from the same `description`.
fn install_once(
    shell: &Shell,
    folder: &Path,
    description: &str,
    install: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let stamp = folder.join("installed.txt");
    if shell.read_file(&stamp).ok().as_deref() != Some(description) {
        shell.remove_path(folder)?;
        install()?;
        shell.write_file(stamp, description)?;
    }
    prepend_to_path(shell, &folder.join("bin"))
}

pub fn find_conda(shell: &Shell) -> Option<PathBuf> {
    find(shell, &["micromamba", "mamba", "conda"])
}

/// Puts packages from conda-forge on the shell's path.
pub fn conda(shell: &Shell, name: &str, packages: &[&str]) -> Result<()> {
    let prefix = folder(shell, name);
    install_once(shell, &prefix, &packages.join(" "), || {
        let conda = find_conda(shell).with_context(|| {
            format!("installing {} needs micromamba, mamba or conda", packages.join(", "))
        })?;
        Ok(cmd!(shell, "{conda} create --yes --quiet --prefix {prefix} --override-channels --channel conda-forge {packages...}").ignore_stdout().run()?)
    })
}

/// Puts a program from crates.io on the shell's path. Unoptimized, it builds in a third of the time.
pub fn cargo_install(shell: &Shell, package: &str, version: &str, program: &str) -> Result<()> {
    let root = folder(shell, package);
    install_once(shell, &root, version, || {
        Ok(cmd!(
            shell,
            "cargo install --debug --locked --root {root} {package} --version {version} --bin {program}"
        )
        .run()?)
    })
}

/// Puts Node.js on the shell's path, if it is not there.
pub fn node(shell: &Shell) -> Result<()> {
    match find(shell, &["npm"]) {
        Some(_) => Ok(()),
        None => conda(shell, "node", &["nodejs=22"]).context("the tests need Node.js 20 or later"),
    }
}

/// Puts packages from PyPI on the shell's path, and gives their Python.
pub fn python(shell: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let environment = folder(shell, name);
    install_once(shell, &environment, &packages.join(" "), || {
        cmd!(shell, "python3 -m venv {environment}").run().context("this needs Python 3 with venv")?;
        Ok(cmd!(shell, "{environment}/bin/pip install --quiet {packages...}").run()?)
    })?;
    Ok(environment.join("bin/python"))
}
