//! `cargo xtask`: builds, serves, tests, packs and benchmarks Sayso, installing what is missing.

mod assemble;
mod bench;
mod browsers;
mod checks;
mod compact;
mod cuda;
mod defer;
mod outline;
mod package;
mod panics;
mod reading;
mod relaxed_simd;
mod release;
mod similarity;
mod tools;
mod wasm;

use std::path::Path;

use anyhow::{Result, bail};
use wasm::WasmTools;
use xshell::Shell;

const USAGE: &str = "usage: cargo xtask COMMAND
  serve [OPTIONS]         run `trunk serve`: the playground at http://127.0.0.1:8080, rebuilt on each change
  build                   run `trunk build`: the playground, in dist/
  test                    run the linters, the Rust tests, the browser tests and the installs
  dist                    pack the program with the page and the docs, and the JavaScript package, into target/dist/
  dist --page DIR         pack only the program, with a page that is already built
  cuda                    build sayso with CUDA, into target/cuda/
  sheet DIR FILE...       write a blind, shuffled sheet of several systems' texts
  tally DIR MARKS...      add up the readers' marks for that sheet
  bench browser [--against SITE] [--json]
                          time the page's engine against ONNX Runtime Web, and against another built site's
  bench native [--json]   time `sayso generate` against CTranslate2
  bench table NARROW WIDE DERIVED [--rows N] [--rounds N]
                          time `sayso generate` against Jinja2 and MiniJinja, on tables grown from these three
  bench formats           time one table in each format through the program, the package and the page
  bench download SITE TABLE STYLE
                          time a built site's page on a table: opening it, a rewording and its download
  bench scaling [WORD]    time `sayso generate` on ten times the rows, columns and triples, or on the cases with that word
  bench train             time a T5-small training step against PyTorch
  bench cuda              on a GPU: check CUDA against the CPU, and time it against PyTorch
  bench parity            compare our T5-small's logits with Python transformers'
  bench meteor DIR        NLTK's METEOR, for a folder from `sayso evaluate --scorer-files`";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let caller_folder = shell.current_dir();
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository"));
    match arguments.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
        ["serve", ref options @ ..] => WasmTools::install(&shell)?.trunk(&[&["serve"], options].concat()),
        ["build"] => WasmTools::install(&shell)?.build(),
        // Trunk's hook, which `Trunk.toml` names.
        ["assemble"] => assemble::run(&shell),
        ["test"] => checks::run(&shell),
        ["dist"] => {
            release::archives(&shell).map(|all| all.iter().for_each(|file| println!("{}", file.display())))
        }
        ["dist", "--page", page] => release::program_archive(&shell, &caller_folder.join(page))
            .map(|file| println!("{}", file.display())),
        ["sheet", folder, ref files @ ..] if !files.is_empty() => {
            reading::sheet(&Shell::new()?, Path::new(folder), files)
        }
        ["tally", folder, ref files @ ..] if !files.is_empty() => {
            reading::tally(&Shell::new()?, Path::new(folder), files).map(|table| print!("{table}"))
        }
        ["cuda"] => cuda::build(&shell),
        ["bench", "browser", ref options @ ..]
            if matches!(options, [] | ["--json"] | ["--against", _] | ["--against", _, "--json"]) =>
        {
            bench::browser(&shell, options)
        }
        ["bench", "native", ref json @ ..] if matches!(json, [] | ["--json"]) => bench::native(&shell, json),
        ["bench", "table", narrow, wide, derived, ref options @ ..] => {
            bench::table(&shell, &[narrow, wide, derived].map(|file| caller_folder.join(file)), options)
        }
        ["bench", "formats"] => bench::formats(&shell),
        ["bench", "download", site, table, style] => {
            bench::download(&shell, &[site, table, style].map(|path| caller_folder.join(path)))
        }
        ["bench", "scaling", ref case @ ..] => bench::scaling(&shell, case),
        ["bench", "train"] => bench::train(&shell),
        ["bench", "cuda"] => cuda::bench(&shell),
        ["bench", "parity"] => bench::parity(&shell),
        ["bench", "meteor", folder] => bench::meteor(&shell, &caller_folder.join(folder)),
        _ => bail!("{USAGE}"),
    }
}
