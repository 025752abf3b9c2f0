//! Replaces a folder that Sayso wrote, and no other.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, ensure};

use crate::files::{parent, replace};

/// Puts a folder of `files` in the place of whatever folder is at `path`.
pub fn replace_folder(path: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
    fs_err::create_dir_all(parent(path))?;
    let scratch = tempfile::tempdir_in(parent(path))?;
    let new = scratch.path().join("new");
    files.iter().try_for_each(|(name, bytes)| replace(&new.join(name), bytes))?;
    move_folder(&new, path)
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
    let old = new.with_file_name("old");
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
