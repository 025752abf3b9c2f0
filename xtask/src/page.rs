//! Builds the page into `target/page`, and the site with the shipped models into `dist`.

use anyhow::Result;
use site::{Content, Files, read_folder};
use wasmparser::{Operator, Parser, Payload};
use xshell::Shell;

use crate::wasm::WasmTools;

pub const FOLDER: &str = "target/page";

/// Where `compile.js` must blank an instruction, in a browser without relaxed SIMD.
fn relaxed_simd_offsets(module: &[u8]) -> Result<Vec<usize>> {
    let mut offsets = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        let Payload::CodeSectionEntry(body) = payload? else { continue };
        for operator in body.get_operators_reader()?.into_iter_with_offsets() {
            if let (Operator::I32x4RelaxedDotI8x16I7x16AddS | Operator::I16x8RelaxedDotI8x16I7x16S, offset) =
                operator?
            {
                offsets.push(offset);
            }
        }
    }
    Ok(offsets)
}

fn write(shell: &Shell, folder: &str, files: &Files) -> Result<()> {
    shell.remove_path(folder)?;
    files.iter().try_for_each(|(name, bytes)| Ok(shell.write_file(format!("{folder}/{name}"), bytes)?))
}

pub fn build(wasm: &WasmTools) -> Result<()> {
    let (shell, root) = (wasm.shell(), wasm.shell().current_dir());
    let mut page = read_folder(&root.join("public/page"))?;
    page.extend(read_folder(&wasm.build()?)?);
    page.insert(
        "styles.css".to_owned(),
        read_folder(&root.join("public/styles"))?.into_values().flatten().collect(),
    );
    page.insert(
        "relaxed_simd.json".to_owned(),
        format!("{:?}", relaxed_simd_offsets(&page["sayso_bg.wasm"])?).into_bytes(),
    );
    write(shell, FOLDER, &page)?;

    let model = |name: &&str| Ok(((*name).to_owned(), read_folder(&root.join("public/models").join(name))?));
    let models = site::MODELS.iter().map(model).collect::<Result<_>>()?;
    write(shell, "dist", &site::assemble(page, Content::with_models(models))?)
}
