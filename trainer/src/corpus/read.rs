//! Reads files and folders as rows or entries.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use shared::files::{Columns, Format, Row, Rows};

use super::{
    Entry,
    enriched::{self, AnnotatedText},
    rel2text,
};
use crate::files::read_text;

/// The file itself, or the XML files under a folder, in order of name.
pub fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let all = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let all = all.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<PathBuf>>>()?;
    Ok(all.into_iter().filter(|file| Format::of(&file.to_string_lossy()) == Ok(Format::Xml)).collect())
}

pub fn rows(file: &Path, columns: &Columns) -> Result<Rows<'static>> {
    let opened = fs_err::File::open(file)?;
    Format::of(&file.to_string_lossy())
        .and_then(|format| Rows::read(format, opened, columns))
        .with_context(|| format!("cannot read {}", file.display()))
}

/// The line of a row that is no input, and the cause.
pub type Fault = (usize, String);

pub fn read_file(file: &Path, columns: &Columns) -> Result<(Vec<Entry>, Vec<Fault>)> {
    if Format::of(&file.to_string_lossy()) == Ok(Format::Json)
        && let Some(entries) = rel2text::parse(&fs_err::read(file)?)
    {
        return Ok((entries, Vec::new()));
    }
    let (mut entries, mut faults, mut places) = (Vec::<Entry>::new(), Vec::new(), HashMap::new());
    for row in rows(file, columns)? {
        let Row { line, request, fault, references, category, is_example } =
            row.with_context(|| format!("cannot read {}", file.display()))?;
        let facts = match fault.map_or_else(|| request.read().map_err(|error| error.to_string()), Err) {
            Ok((facts, _)) => facts,
            Err(cause) => {
                faults.push((line, cause));
                continue;
            }
        };
        let place =
            if is_example { *places.entry(facts.clone()).or_insert(entries.len()) } else { entries.len() };
        match entries.get_mut(place) {
            Some(earlier) => earlier.references.extend(references),
            None => {
                let id = request.id.as_str().map_or_else(
                    || request.id.as_number().map(ToString::to_string),
                    |id| Some(id.to_owned()),
                );
                entries.push(Entry { facts, references, category, id: id.unwrap_or_default(), line });
            }
        }
    }
    Ok((entries, faults))
}

/// The inputs of files or folders, in order. A score on part of a corpus would mislead, so a bad row is an error.
pub fn read(paths: &[impl AsRef<Path>], columns: &Columns) -> Result<Vec<Entry>> {
    let mut all = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let before = all.len();
        for file in files(path)? {
            let (entries, faults) = read_file(&file, columns)?;
            if let Some((line, cause)) = faults.first() {
                bail!("cannot read {}: line {line}: {cause}", file.display());
            }
            all.extend(entries);
        }
        ensure!(all.len() > before, "the corpus {} has no entries", path.display());
    }
    Ok(all)
}

/// Like [`read`], for uses in which every input needs a reference.
pub fn read_with_references(paths: &[impl AsRef<Path>], columns: &Columns) -> Result<Vec<Entry>> {
    let entries = read(paths, columns)?;
    if let Some(Entry { facts, line, .. }) = entries.iter().find(|entry| entry.references.is_empty()) {
        bail!("the corpus has no reference text for {facts} (line {line})");
    }
    Ok(entries)
}

pub fn read_annotated(path: &Path) -> Result<Vec<AnnotatedText>> {
    let mut all = Vec::new();
    for file in files(path)? {
        all.extend(
            enriched::parse(&read_text(&file)?).with_context(|| format!("cannot read {}", file.display()))?,
        );
    }
    ensure!(!all.is_empty(), "the corpus {} has no entries", path.display());
    Ok(all)
}
