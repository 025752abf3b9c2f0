//! The `sayso` program, run as a user runs it.

mod controls;
mod derived;
mod downloading;
mod fetching;
mod generating;
mod judging;
mod large;
mod lessons;
mod own_files;
mod papers;
mod recipes;
mod released;
mod serving;
mod snapshots;
mod styles;
mod tables;
mod training;
mod values;
mod wording;
mod writer;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

struct Ran {
    succeeded: bool,
    out: String,
    err: String,
}

impl Ran {
    fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sayso"));
    command.current_dir(folder).args(arguments);
    command
}

fn try_sayso(folder: &Path, arguments: &[&str]) -> Ran {
    let output = command(folder, arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Ran { succeeded: output.status.success(), out, err }
}

fn sayso(folder: &Path, arguments: &[&str]) -> Ran {
    let ran = try_sayso(folder, arguments);
    assert!(ran.succeeded, "{arguments:?}: {}", ran.err);
    ran
}

fn assert_refused(folder: &Path, arguments: &[&str], cause: &str) {
    let ran = try_sayso(folder, arguments);
    assert!(!ran.succeeded && ran.err.contains(cause), "{arguments:?}: {}", ran.err);
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let scratch = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = scratch.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    scratch
}

/// A scratch folder with a copy of the files of one of the repository's.
fn copy_of(folder: &str) -> tempfile::TempDir {
    let scratch = tempfile::tempdir().unwrap();
    for (name, bytes) in site::read_folder(&in_repository(folder)).unwrap() {
        let path = scratch.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    scratch
}
