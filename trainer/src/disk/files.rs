//! Reading text, and writing that a kill or a full disk cannot leave half done.

use std::path::Path;

use anyhow::{Context, Result};
use shared::formats::{decode, whole_text};

pub fn read_text(path: &Path) -> Result<String> {
    whole_text(decode(fs_err::File::open(path)?, true)?)
        .with_context(|| format!("cannot read {}", path.display()))
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_with(path, |temporary| Ok(fs_err::write(temporary, bytes)?))
}

/// Has `write` fill a file beside `path`, and then renames it into place.
pub fn replace_with(path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    fs_err::create_dir_all(parent(path))?;
    // A fixed name, so that the next write clears away what a kill left.
    let temporary = tempfile::TempPath::try_from_path(path.with_added_extension("partial"))?;
    write(&temporary).with_context(|| format!("cannot write {}", path.display()))?;
    fs_err::OpenOptions::new().write(true).open(&temporary)?.sync_all()?;
    Ok(temporary.persist(path)?)
}

pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
