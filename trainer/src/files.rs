//! Reading text, and writing that a kill or a full disk cannot leave half done.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Opens UTF-8 text, or text in the encoding that its byte order mark names.
pub fn open_text(path: &Path) -> Result<impl std::io::Read + use<>> {
    Ok(DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(fs_err::File::open(path)?))
}

pub fn read_text(path: &Path) -> Result<String> {
    std::io::read_to_string(open_text(path)?)
        .with_context(|| format!("cannot read {} as text", path.display()))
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

/// Puts a folder of `files` in the place of whatever folder is at `path`.
pub fn replace_folder(path: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
    fs_err::create_dir_all(parent(path))?;
    let scratch = tempfile::tempdir_in(parent(path))?;
    let (new, old) = (scratch.path().join("new"), scratch.path().join("old"));
    files.iter().try_for_each(|(name, bytes)| replace(&new.join(name), bytes))?;
    if path.exists() {
        fs_err::rename(path, old)?;
    }
    Ok(fs_err::rename(new, path)?)
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
