//! Corpus files: facts with the texts that people wrote for them.

mod e2e;
mod selection;
mod webnlg;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
pub use selection::Selection;
use shared::facts::{Facts, Record};
pub use webnlg::AnnotatedText;

use crate::files::read_text;

/// One input and all its references.
#[derive(Debug, Clone)]
pub struct Entry {
    pub facts: Facts,
    pub references: Vec<String>,
    /// WebNLG's field, such as `Airport`; empty in other corpora.
    pub category: String,
    /// WebNLG's id, such as `Id7`; empty in other corpora.
    pub id: String,
}

impl Entry {
    pub fn record(&self) -> Option<&Record> {
        self.facts.as_record()
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

pub fn is_corpus(path: &Path) -> bool {
    path.is_dir() || has_extension(path, &["csv", "tsv", "xml"])
}

/// The file itself, or the XML files under a folder, in order of name.
fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let all = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let all = all.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<PathBuf>>>()?;
    Ok(all.into_iter().filter(|file| has_extension(file, &["xml"])).collect())
}

fn parse_each<T>(path: &Path, parse: impl Fn(&Path, &str) -> Result<Vec<T>>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    for file in files(path)? {
        all.extend(
            parse(&file, &read_text(&file)?)
                .with_context(|| format!("cannot read the corpus {}", file.display()))?,
        );
    }
    ensure!(!all.is_empty(), "the corpus {} has no entries", path.display());
    Ok(all)
}

/// The inputs of E2E tables and of WebNLG files or folders, in order.
pub fn read(paths: &[impl AsRef<Path>]) -> Result<Vec<Entry>> {
    let parse = |file: &Path, text: &str| {
        if has_extension(file, &["xml"]) {
            return webnlg::parse(text);
        }
        // A table has a row for each reference.
        let mut grouped: IndexMap<Record, Vec<String>> = IndexMap::new();
        for (record, reference) in e2e::parse(text)? {
            grouped.entry(record).or_default().extend(reference);
        }
        let entry = |(record, references)| Entry {
            facts: Facts::Record(record),
            references,
            category: String::new(),
            id: String::new(),
        };
        Ok(grouped.into_iter().map(entry).collect())
    };
    Ok(paths.iter().map(|path| parse_each(path.as_ref(), parse)).collect::<Result<Vec<_>>>()?.concat())
}

/// Like [`read`], for uses in which every input needs a reference.
pub fn read_with_references(paths: &[impl AsRef<Path>]) -> Result<Vec<Entry>> {
    let entries = read(paths)?;
    if let Some(entry) = entries.iter().find(|entry| entry.references.is_empty()) {
        anyhow::bail!("the corpus has no reference text for {}", entry.facts);
    }
    Ok(entries)
}

pub fn read_annotated(path: &Path) -> Result<Vec<AnnotatedText>> {
    parse_each(path, |_, xml| webnlg::parse_annotated(xml))
}
