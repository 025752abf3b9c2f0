//! Corpus files: facts with the texts that people wrote for them.

mod e2e;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use shared::facts::Record;

/// One input and all its references.
#[derive(Debug, Clone)]
pub struct Entry {
    pub record: Record,
    pub references: Vec<String>,
}

/// The distinct inputs of the files, in order of first appearance.
pub fn read(paths: &[impl AsRef<Path>]) -> Result<Vec<Entry>> {
    let mut grouped: IndexMap<Record, Vec<String>> = IndexMap::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let rows = e2e::parse(&crate::files::read_text(path)?)
            .with_context(|| format!("cannot read the corpus {}", path.display()))?;
        for (record, reference) in rows {
            grouped.entry(record).or_default().extend(reference);
        }
    }
    ensure!(!grouped.is_empty(), "the corpus has no rows");
    Ok(grouped.into_iter().map(|(record, references)| Entry { record, references }).collect())
}

/// Like [`read`], for uses in which every input needs a reference.
pub fn read_with_references(paths: &[impl AsRef<Path>]) -> Result<Vec<Entry>> {
    let entries = read(paths)?;
    if let Some(entry) = entries.iter().find(|entry| entry.references.is_empty()) {
        anyhow::bail!("the corpus has no reference text for {}", entry.record);
    }
    Ok(entries)
}

pub fn is_corpus(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("csv") || extension.eq_ignore_ascii_case("tsv")
    })
}
