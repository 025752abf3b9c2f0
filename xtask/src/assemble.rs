//! Trunk's last step: makes the page in `target/page` from what Trunk has built, and the whole site from that.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use site::{Content, Files, INDEX, read_folder};
use xshell::Shell;

use crate::{
    compact::{Compacted, compact},
    defer, panics, relaxed_simd,
};

pub const PAGE_FOLDER: &str = "target/page";
/// The stems of each module's files.
const PAGE: &str = "sayso-web";
const READER: &str = "reader/sayso-reader";

const DEFERRED: &str = "deferred/sayso-web.wasm";
/// The Rust modules that run only after `deferred::link`.
const DEFERRED_PATHS: &[&str] = &[
    "sayso_web::page::own_facts::",
    "sayso_web::page::inspect::inside::",
    "sayso_web::page::lab::evidence::of_table",
    "sayso_web::page::lab::experiment::",
    "sayso_web::page::lab::findings::",
    "sayso_web::page::lab::learning::",
    "sayso_web::page::lab::report::",
    "sayso_web::page::lab::results::",
    "sayso_web::page::table::cases::",
    "sayso_web::page::table::chat::",
    "sayso_web::page::table::column::",
    "sayso_web::page::table::derived::",
    "sayso_web::page::table::findings::",
    "sayso_web::page::table::questions::",
    "sayso_web::page::table::rows::",
    "sayso_web::page::table::view::",
    "sayso_web::page::table::suggestions::with_suggested_plan",
    "sayso_web::page::table::writing::RowTexts::save",
    "sayso_web::page::table::writing::RowTexts::take",
    "sayso_web::page::table::writing::<impl sayso_web::page::table::state::TableState>::",
    "sayso_web::worker::job::rows::",
    "sayso_web::protocol::_::<impl serde_core::ser::Serialize for sayso_web::protocol::RowRequests>",
    "sayso_shared::generate::response::Response::add_text",
    "sayso_shared::generate::request::Request::for_further_text",
    "sayso_shared::table::knowledge::",
    "sayso_shared::writer::lexicalization::messages::",
    "sayso_shared::writer::lexicalization::placement::<impl sayso_shared::writer::lexicalization::Lexicalization>::place_messages",
    "sayso_shared::writer::planning::splitting::",
    "sayso_shared::writer::ranking::characters::fit",
    "sayso_web::worker::job::deferred::",
    "sayso_shared::generate::papers::write_triples::",
    "sayso_shared::table::resolve::",
    "sayso_shared::generate::rows::",
    "sayso_shared::writer::template::",
    "sayso_shared::generate::suggestions::",
    "sayso_shared::runtime::backend::webgpu::",
    "sayso_shared::runtime::backend::conformance::",
    "wgpu",
];

fn module_of(stem: &str) -> String {
    format!("{stem}_bg.wasm")
}

/// A script or a style sheet without its indentation, and without the comments that fill their lines.
fn without_comments(source: &str) -> Vec<u8> {
    let mut is_in_comment = false;
    let is_code = |line: &&str| {
        let is_comment = is_in_comment
            || line.starts_with("/*") && line.find("*/").is_none_or(|end| end + 2 == line.len());
        is_in_comment = is_comment && !line.ends_with("*/");
        !is_comment && !line.is_empty() && !line.starts_with("//")
    };
    source
        .lines()
        .map(str::trim)
        .filter(is_code)
        .flat_map(|line| [line, "\n"])
        .collect::<String>()
        .into_bytes()
}

/// Without its comments, and without the spaces and line breaks that its formatter adds around declarations.
fn tight_css(source: &str) -> Result<Vec<u8>> {
    let tight = |line: &str| match line.strip_suffix(" {") {
        Some(selector) => format!("{selector}{{"),
        None if line.ends_with(';') && !line.contains('"') => line.replacen(": ", ":", 1),
        None if line.ends_with([';', '}']) => line.to_owned(),
        None => format!("{line}\n"),
    };
    Ok(str::from_utf8(&without_comments(source))?.lines().map(tight).collect::<String>().into_bytes())
}

/// Compacts one of the built modules, and has its JavaScript follow.
pub fn compact_in(files: &mut Files, stem: &str) -> Result<Compacted> {
    let built = |name: &str| files.get(name).with_context(|| format!("Trunk has not built {name}"));
    let (compacted, script) = (compact(built(&module_of(stem))?)?, format!("{stem}.js"));
    let bindings = str::from_utf8(built(&script)?)?.to_owned();
    let bindings =
        compacted.renamed_imports.iter().fold(bindings, |script, (old, new)| script.replace(old, new));
    files.extend([(module_of(stem), compacted.module.clone()), (script, without_comments(&bindings))]);
    Ok(compacted)
}

pub fn write_folder(shell: &Shell, folder: &Path, files: &Files) -> Result<()> {
    shell.remove_path(folder)?;
    files.iter().try_for_each(|(name, bytes)| Ok(shell.write_file(folder.join(name), bytes)?))
}

/// Takes out the script that `trunk serve` adds to the end of the body, which must not reach a deployed site.
fn take_reload_script(index: &mut String) -> String {
    let script = index.find("<script>").zip(index.rfind("</body>"));
    script.map(|(start, end)| index.drain(start..end).collect()).unwrap_or_default()
}

pub fn run(shell: &Shell) -> Result<()> {
    let staging = shell.var("TRUNK_STAGING_DIR").context("only Trunk runs this; try `cargo xtask build`")?;
    let staging = Path::new(&staging);
    let mut index = shell.read_file(staging.join(INDEX))?;
    let reload_script = take_reload_script(&mut index);

    let mut page = read_folder(&staging.join("page"))?;
    compact_in(&mut page, READER)?;
    let built = page.get(&module_of(PAGE)).context("Trunk has not built the page")?;
    // Under `trunk serve`, a panic keeps its message.
    let built = if reload_script.is_empty() { panics::as_traps(built)? } else { built.clone() };
    let [core, deferred] = defer::split(&built, DEFERRED_PATHS)?;
    let deferred = relaxed_simd::split(compact(&deferred)?)?;
    ensure!(deferred.patches.is_empty(), "the kernels must not be deferred");
    page.extend([(module_of(PAGE), core), (DEFERRED.to_owned(), deferred.module)]);
    let baseline = relaxed_simd::split(compact_in(&mut page, PAGE)?)?;
    let styles: Vec<u8> = read_folder(&staging.join("styles"))?.into_values().flatten().collect();
    page.extend(
        [
            (INDEX, index.into_bytes()),
            (&module_of(PAGE), baseline.module),
            ("relaxed_simd.json", serde_json::to_vec(&baseline.patches)?),
            ("styles.css", tight_css(str::from_utf8(&styles)?)?),
        ]
        .map(|(name, bytes)| (name.to_owned(), bytes)),
    );
    write_folder(shell, Path::new(PAGE_FOLDER), &page)?;

    let models = shell.current_dir().join("public/models");
    let model = |name: String| read_folder(&models.join(&name)).map(|files| (name, files));
    let snapshots = shell.read_dir(models.join(site::SNAPSHOTS))?;
    let snapshots = snapshots
        .iter()
        .filter_map(|folder| Some(format!("{}{}", site::SNAPSHOTS, folder.file_name()?.display())));
    let models =
        site::MODELS.map(str::to_owned).into_iter().chain(snapshots).map(model).collect::<Result<_>>()?;
    let mut site = site::assemble(page, Content::with_models(models))?;
    let index = str::from_utf8(&site[INDEX])?.replace("</body>", &format!("{reload_script}</body>"));
    site.insert(INDEX.to_owned(), index.into_bytes());
    write_folder(shell, staging, &site)
}

#[test]
fn drops_only_what_is_no_code() {
    let source = "/**\n * a\n */\n  * {\n  // b\n  /* c */ x: 1; /* d */\n\n  /* e */\n}";
    assert_eq!(without_comments(source), b"* {\n/* c */ x: 1; /* d */\n}\n");
}

#[test]
fn a_style_sheet_keeps_the_spaces_that_count() {
    let source = "a b,\np :hover {\n  margin: 0 1px;\n  content: \"a: b\";\n}\n";
    assert_eq!(tight_css(source).unwrap(), b"a b,\np :hover{margin:0 1px;content: \"a: b\";}");
}
