//! Replaces a folder that Sayso wrote, and no other.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};

use super::{
    files::{parent, replace},
    scratch::{Scratch, sweep},
};

/// Makes `files` the whole content of the folder at `path`, or of the one that `path` links to.
pub fn replace_folder(path: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
    if !path.exists() {
        return swap(path, files);
    }
    let folder = fs_err::canonicalize(path)?;
    // The user's shell would be left in the folder that was taken away.
    if fs_err::canonicalize(".")?.starts_with(&folder) {
        return refill(&folder, files);
    }
    // A mount point cannot be renamed, nor can a folder whose parent is read-only.
    swap(&folder, files).or_else(|_| refill(&folder, files))
}

/// Writes a new folder beside the old one, and exchanges the two.
fn swap(folder: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
    fs_err::create_dir_all(parent(folder))?;
    let scratch = Scratch::new(parent(folder))?;
    move_folder(&write_new(scratch.path(), files)?, folder)
}

/// Keeps the folder itself, and exchanges its entries once all the new ones are written.
fn refill(folder: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
    let names = |folder: &Path| -> Result<Vec<OsString>> {
        fs_err::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
    };
    sweep(folder);
    let old_names = names(folder)?;
    let scratch = Scratch::new(folder)?;
    let new = write_new(scratch.path(), files)?;
    let new_names = names(&new)?;
    for name in &new_names {
        move_folder(&new.join(name), &folder.join(name))?;
    }
    for name in old_names.iter().filter(|name| !new_names.contains(name)) {
        fs_err::rename(folder.join(name), new.join(name))?;
    }
    Ok(())
}

fn write_new(scratch: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<PathBuf> {
    let new = scratch.join("new");
    files.iter().try_for_each(|(name, bytes)| replace(&new.join(name), bytes))?;
    Ok(new)
}

/// What was at `path` ends up in the folder that holds `new`.
pub fn move_folder(new: &Path, path: &Path) -> Result<()> {
    // One step where the system has it, so that a kill finds the old folder or the new.
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    if rustix::fs::renameat_with(
        rustix::fs::CWD,
        new,
        rustix::fs::CWD,
        path,
        rustix::fs::RenameFlags::EXCHANGE,
    )
    .is_ok()
    {
        return Ok(());
    }
    let old = new.with_added_extension("old");
    if path.exists() {
        fs_err::rename(path, &old)?;
    }
    Ok(fs_err::rename(new, path).inspect_err(|_| drop(fs_err::rename(old, path)))?)
}

/// A folder may be written if it is new or empty. Even with `force`, it may hold only the files
/// that its own list names, which is `None` if it has no such list.
pub fn ensure_replaceable(folder: &Path, listed: Option<Vec<String>>, kind: &str, force: bool) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    ensure!(folder.is_dir(), "{} is a file; choose another name", folder.display());
    sweep(folder);
    let mut is_empty = true;
    for entry in walkdir::WalkDir::new(folder).min_depth(1) {
        let entry = entry?;
        let name = entry.path().strip_prefix(folder)?;
        ensure!(
            listed.iter().flatten().any(|listed| Path::new(listed).starts_with(name)),
            "{} holds {}, which is no part of a {kind}; choose another folder",
            folder.display(),
            name.display()
        );
        is_empty = false;
    }
    ensure!(force || is_empty, "{} already holds a {kind}; add --force to replace it", folder.display());
    Ok(())
}
