//! The JavaScript package: its own files, the engine, and the writer.

use std::path::{Path, PathBuf};

use anyhow::Result;
use site::{Files, read_folder};
use xshell::{Shell, cmd};

use crate::{
    assemble::{compact_in, write_folder},
    relaxed_simd, tools,
    wasm::WasmTools,
};

const ENGINE: &str = "engine";
const COPIED: [(&str, &str); 4] = [
    ("public/page/relaxed_simd.js", "relaxed_simd.js"),
    ("docs/embedding.md", "README.md"),
    ("LICENSE", "LICENSE"),
    ("licences/T5-Apache-2.0.txt", "LICENSE-T5"),
];

/// A bundler finds a file only by a `new URL` of its literal name.
fn assets(writer: &Files) -> String {
    let address = |path: &str| format!("new URL(\"./{path}\", import.meta.url).href");
    let files: String = writer
        .keys()
        .map(|name| format!("  \"{name}\": {},\n", address(&format!("writer/{name}"))))
        .collect();
    format!("export const ENGINE = {};\nexport const WRITER = {{\n{files}}};\n", address("engine_bg.wasm"))
}

/// Packs it into the folder `out`, and gives the file.
pub fn pack(shell: &Shell, wasm: &WasmTools, out: &Path) -> Result<PathBuf> {
    let (root, staging) = (shell.current_dir(), shell.current_dir().join("target/package"));
    shell.remove_path(&staging)?;
    wasm.bind("sayso-embed", &staging, ENGINE)?;
    let mut files = read_folder(&staging)?;
    let baseline = relaxed_simd::split(compact_in(&mut files, ENGINE)?)?;
    let writer = read_folder(&root.join("public/models/writer"))?;
    let patches = format!("export const PATCHES = {};\n", serde_json::to_string(&baseline.patches)?);
    let generated = [
        ("engine_bg.wasm", baseline.module),
        ("patches.js", patches.into()),
        ("assets.js", assets(&writer).into()),
    ];
    files.extend(generated.map(|(name, bytes)| (name.to_owned(), bytes)));
    files.extend(writer.into_iter().map(|(name, bytes)| (format!("writer/{name}"), bytes)));
    files.extend(read_folder(&root.join("web/embed/package"))?);
    for (from, name) in COPIED {
        files.insert(name.to_owned(), shell.read_binary_file(from)?);
    }
    write_folder(shell, &staging, &files)?;
    tools::node(shell)?;
    Ok(out.join(cmd!(shell, "npm pack {staging} --silent --pack-destination {out}").read()?))
}
