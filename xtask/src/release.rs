//! The release archives, and a trial of both ways to install.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{
    assemble::{PAGE_FOLDER, write_folder},
    package,
    wasm::WasmTools,
};

const NAME: &str = concat!("sayso-", env!("CARGO_PKG_VERSION"));
const OUT: &str = "target/dist";

fn copy_folder(shell: &Shell, from: &str, to: &Path) -> Result<()> {
    write_folder(shell, to, &site::read_folder(&shell.current_dir().join(from))?)
}

/// The program's archive, and the JavaScript package.
pub fn archives(shell: &Shell) -> Result<[PathBuf; 2]> {
    let wasm = WasmTools::install(shell)?;
    wasm.build()?;
    let archive = program_archive(shell, Path::new(PAGE_FOLDER))?;
    Ok([archive, package::pack(shell, &wasm, &shell.current_dir().join(OUT))?])
}

/// The program for this system, with a `page` that any system may have built.
pub fn program_archive(shell: &Shell, page: &Path) -> Result<PathBuf> {
    let page = site::read_folder(&shell.current_dir().join(page))?;
    ensure!(page.contains_key(site::INDEX), "that folder holds no built page");
    cmd!(shell, "cargo build --locked --release").run()?;
    shell.remove_path(OUT)?;
    let folder = shell.create_dir(Path::new(OUT).join(NAME))?;
    for file in [&format!("target/release/sayso{EXE_SUFFIX}"), "README.md", "CHANGELOG.md", "LICENSE"] {
        shell.copy_file(file, &folder)?;
    }
    write_folder(shell, &folder.join("page"), &page)?;
    for name in ["docs", "licences", "examples"] {
        copy_folder(shell, name, &folder.join(name))?;
    }
    let ending = if cfg!(windows) { "zip" } else { "tar.gz" };
    let archive = folder.with_file_name(format!("{NAME}-{ARCH}-{OS}.{ending}"));
    if cfg!(windows) {
        zip_folder(&folder, &archive)?;
    } else {
        cmd!(shell, "tar -czf {archive} -C {OUT} {NAME}").run()?;
    }
    Ok(archive)
}

/// Every Windows opens a zip with a double click.
fn zip_folder(folder: &Path, archive: &Path) -> Result<()> {
    let mut zip = zip::ZipWriter::new(File::create(archive)?);
    for (name, bytes) in site::read_folder(folder)? {
        zip.start_file(format!("{NAME}/{name}"), zip::write::SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// Each installed program must generate from a folder that holds nothing, and know whether it can write a site.
pub fn try_installs(shell: &Shell, archive: &Path) -> Result<()> {
    let scratch = shell.create_temp_dir()?;
    let (scratch, target) = (scratch.path(), shell.current_dir().join("target"));
    cmd!(shell, "tar -xzf {archive} -C {scratch}").run()?;

    // A repository of the files as they are now, committed or not.
    let repository = shell.create_dir(scratch.join("repository"))?;
    for folder in ["kernels", "phrasebook", "public", "shared", "site", "trainer", "web", "xtask"] {
        copy_folder(shell, folder, &repository.join(folder))?;
    }
    ["Cargo.toml", "Cargo.lock"].iter().try_for_each(|file| shell.copy_file(file, &repository))?;
    let elsewhere = shell.clone();
    elsewhere.change_dir(&repository);
    cmd!(elsewhere, "git init --quiet").run()?;
    cmd!(elsewhere, "git -c core.compression=0 add .").run()?;
    cmd!(elsewhere, "git -c user.name=test -c user.email=test@example.org commit --quiet --message test")
        .run()?;
    let (url, root) = (format!("file://{}", repository.display()), scratch.join("root"));
    elsewhere.change_dir(shell.create_dir(scratch.join("empty"))?);
    // Only the libraries' builds are shared. Cargo would take ours for the copy's, and then the copy's for ours.
    let forget_ours =
        cmd!(shell, "cargo clean --release -p sayso -p sayso-kernels -p sayso-shared -p sayso-site");
    forget_ours.run()?;
    let installed =
        cmd!(elsewhere, "cargo install --locked --git {url} --root {root} --target-dir {target}").run();
    forget_ours.run()?;
    installed?;
    shell.remove_path(repository)?;

    for (sayso, has_page) in [(root.join("bin/sayso"), false), (scratch.join(NAME).join("sayso"), true)] {
        let text = cmd!(elsewhere, "{sayso} generate --facts 'Ada Quill | birthPlace | Leeds'").read()?;
        ensure!(text.contains("Ada Quill") && text.contains("Leeds"), "{} wrote: {text}", sayso.display());
        let site = cmd!(elsewhere, "{sayso} site").ignore_status().read_stderr()?;
        ensure!(
            elsewhere.path_exists("site/index.html") == has_page
                && site.contains("cargo xtask build") != has_page,
            "{} said of a site: {site}",
            sayso.display()
        );
    }
    Ok(())
}

#[test]
fn a_zip_unpacks_to_one_folder_with_the_same_files() {
    let shell = Shell::new().unwrap();
    let scratch = shell.create_temp_dir().unwrap();
    let [folder, archive, unpacked] = ["folder", "a.zip", "unpacked"].map(|name| scratch.path().join(name));
    let files = [("sayso.exe", "program"), ("page/index.html", "page")];
    let files = files.map(|(name, text)| (name.to_owned(), text.into())).into();
    write_folder(&shell, &folder, &files).unwrap();
    zip_folder(&folder, &archive).unwrap();
    zip::ZipArchive::new(File::open(archive).unwrap()).unwrap().extract(&unpacked).unwrap();
    assert_eq!(site::read_folder(&unpacked.join(NAME)).unwrap(), files);
}
