//! Hidden folders for work in progress. One that a kill leaves is removed by the next run beside it.

use std::{fs::File, path::Path};

use anyhow::Result;
use tempfile::TempDir;

const PREFIX: &str = ".sayso-";
const LOCK: &str = "lock";

pub struct Scratch {
    /// First, since Windows removes no folder with an open file.
    _lock: File,
    folder: TempDir,
}

/// Removes the scratch folders in `parent` that no running program holds.
pub fn sweep(parent: &Path) {
    for entry in std::fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX);
        if is_ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            _ = std::fs::remove_dir_all(entry.path());
        }
    }
}

impl Scratch {
    pub fn new(parent: &Path) -> Result<Self> {
        sweep(parent);
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        // It gets its name once it is held, so that no sweep comes between.
        let lock = tempfile::NamedTempFile::new_in(&folder)?;
        // Where a file system has no locks, no sweep gets one either.
        _ = lock.as_file().lock();
        Ok(Self { _lock: lock.persist(folder.path().join(LOCK))?, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

#[test]
fn a_sweep_takes_only_what_a_kill_left() {
    let parent = tempfile::tempdir().unwrap();
    let (held, Scratch { _lock: lock, folder }) =
        (Scratch::new(parent.path()).unwrap(), Scratch::new(parent.path()).unwrap());
    let (left, users) = (folder.keep(), parent.path().join(".sayso-notes"));
    drop(lock);
    std::fs::create_dir(&users).unwrap();
    sweep(parent.path());
    assert_eq!([held.path(), &left, &users].map(Path::exists), [true, false, true]);
}
