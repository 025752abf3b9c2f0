//! Reads files and folders as rows or entries.

use std::{
    collections::HashMap,
    io::{Read, Seek},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use shared::{
    formats::{Format, Row, Rows},
    table::Styled,
};

use super::{
    Entry, Reading,
    enriched::{self, AnnotatedText},
    rel2text,
};
use crate::disk::files::read_text;

const MAX_PIPED_BYTES: u64 = 1 << 30;

/// The file itself, or the XML files under a folder, in order of name.
pub fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let all = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let all = all.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<PathBuf>>>()?;
    Ok(all.into_iter().filter(|file| Format::of(&file.to_string_lossy()) == Format::Xml).collect())
}

/// `name` tells the format, and stands in messages.
pub fn rows_of(
    file: impl Read + Seek + Send + 'static,
    name: &str,
    reading: &Reading,
) -> Result<Rows<'static>> {
    let mut options = reading.options.clone();
    options.knowledge.iter_mut().for_each(|knowledge| name.clone_into(&mut knowledge.file_name));
    let rows = Rows::read(Format::of(name), file, &options).map_err(|error| reading.explain(error));
    let rows = rows.with_context(|| format!("cannot read {name}"))?;
    if let Some(table) = rows.table.as_ref().filter(|table| table.schema.needs_subject) {
        bail!(
            "no column of {name} names what each row is about; choose one of {} with --subject, or give a pattern such as --subject 'sample {{row}}'",
            table.schema.fact_names().into_iter().take(12).collect::<Vec<String>>().join(", ")
        );
    }
    Ok(rows)
}

pub fn rows(path: &Path, reading: &Reading) -> Result<Rows<'static>> {
    let (mut file, _) = fs_err::File::open(path)?.into_parts();
    // A table is read twice, and a pipe can be read only once.
    if !file.metadata()?.is_file() {
        let mut copy = tempfile::tempfile()?;
        std::io::copy(&mut file.take(MAX_PIPED_BYTES + 1), &mut copy)?;
        ensure!(
            copy.stream_position()? <= MAX_PIPED_BYTES,
            "{} gives more than 1 GiB; save it as a file",
            path.display()
        );
        copy.rewind()?;
        file = copy;
    }
    rows_of(file, &path.to_string_lossy(), reading)
}

/// The line of a row that is no input, and the cause.
pub type Fault = (usize, String);

pub fn read_file(file: &Path, reading: &Reading) -> Result<(Vec<Entry>, Vec<Fault>)> {
    if Format::of(&file.to_string_lossy()) == Format::Json
        && let Some(entries) = rel2text::parse(&fs_err::read(file)?)
    {
        return Ok((entries, Vec::new()));
    }
    let (mut entries, mut faults, mut places) = (Vec::<Entry>::new(), Vec::new(), HashMap::new());
    let mut reading = reading.clone();
    reading.options.wants_texts = true;
    for row in rows(file, &reading)? {
        let row = row.with_context(|| format!("cannot read {}", file.display()))?;
        let id = row.id();
        let Row { line, request, fault, references, category, is_example, .. } = row;
        let reference_lines = vec![line; references.len()];
        let Styled { facts, style, .. } =
            match fault.map_or_else(|| request.styled().map_err(|error| error.to_string()), Err) {
                Ok(styled) => styled,
                Err(cause) => {
                    faults.push((line, cause));
                    continue;
                }
            };
        let place =
            if is_example { *places.entry(facts.clone()).or_insert(entries.len()) } else { entries.len() };
        match entries.get_mut(place) {
            Some(earlier) => {
                earlier.references.extend(references);
                earlier.reference_lines.extend(reference_lines);
            }
            None => entries.push(Entry { facts, style, references, reference_lines, category, id, line }),
        }
    }
    Ok((entries, faults))
}

/// The inputs of files or folders, in order. A score on part of a corpus would mislead, so a bad row is an error.
pub fn read(paths: &[impl AsRef<Path>], reading: &Reading) -> Result<Vec<Entry>> {
    let mut all = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let before = all.len();
        for file in files(path)? {
            let (entries, faults) = read_file(&file, reading)?;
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
pub fn read_with_references(paths: &[impl AsRef<Path>], reading: &Reading) -> Result<Vec<Entry>> {
    let entries = read(paths, reading)?;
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
