//! `cargo xtask`: builds, serves, tests and benchmarks Sayso, installing what is missing.

mod bench;
mod checks;
mod tools;
mod wasm;

use std::path::Path;

use anyhow::{Result, bail};
use wasm::WasmTools;
use xshell::Shell;

const USAGE: &str = "usage: cargo xtask COMMAND
  serve [TRUNK OPTIONS]   serve the playground at http://127.0.0.1:8080
  build                   build the playground into dist/
  test                    run the linters, the Rust tests and the browser tests
  bench train             time a T5-small training step against PyTorch
  bench parity            compare our T5-small's logits with Python transformers'
  bench meteor DIR        NLTK's METEOR, for a folder from `sayso evaluate --scorer-files`
  bench judge FILE...     share of facts entailed, in files from `sayso evaluate --outputs`";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let caller_folder = shell.current_dir();
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    match arguments.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
        ["serve", ref options @ ..] => WasmTools::install(&shell)?.trunk(&[&["serve"], options].concat()),
        ["build"] => WasmTools::install(&shell)?.trunk(&["build"]),
        ["test"] => checks::run(&shell),
        ["bench", "train"] => bench::train(&shell),
        ["bench", "parity"] => bench::parity(&shell),
        ["bench", "meteor", folder] => bench::meteor(&shell, &caller_folder.join(folder)),
        ["bench", "judge", ref files @ ..] if !files.is_empty() => {
            bench::judge(&shell, files.iter().map(|file| caller_folder.join(file)))
        }
        _ => bail!("{USAGE}"),
    }
}
