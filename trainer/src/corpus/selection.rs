//! Which of a corpus's inputs to use.

use std::{
    collections::{BTreeSet, HashSet},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use shared::facts::Facts;

use super::entry::Entry;

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Selection {
    /// Take only this WebNLG category
    #[arg(long, value_name = "NAME")]
    pub category: Option<String>,
    /// Leave out the inputs that this corpus has too; may be repeated
    #[arg(long, value_name = "CORPUS")]
    pub without: Vec<PathBuf>,
    /// Take only inputs with at least this many facts
    #[arg(long, value_name = "N")]
    pub min_facts: Option<usize>,
    /// Take only this many inputs, evenly spaced
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
}

/// WebNLG's releases renamed predicates, so triples are told apart by their ends alone.
fn identity(facts: &Facts) -> BTreeSet<(&str, &str)> {
    match facts {
        Facts::Record(record) => {
            record.slots().iter().map(|slot| (slot.name.as_str(), slot.value.as_str())).collect()
        }
        Facts::Triples(triples) => triples
            .as_slice()
            .iter()
            .map(|triple| (triple.subject.as_str(), triple.object.as_str()))
            .collect(),
    }
}

impl Selection {
    pub fn apply(&self, mut entries: Vec<Entry>) -> Result<Vec<Entry>> {
        if let Some(category) = &self.category {
            entries.retain(|entry| entry.category.eq_ignore_ascii_case(category));
            ensure!(!entries.is_empty(), "the corpus has no category {category}");
        }
        for path in &self.without {
            let (others, before) = (super::read(&[path], &Default::default())?, entries.len());
            let seen: HashSet<_> = others.iter().map(|entry| identity(&entry.facts)).collect();
            entries.retain(|entry| !seen.contains(&identity(&entry.facts)));
            eprintln!(
                "left out {} of {before} inputs, which {} has too",
                before - entries.len(),
                path.display()
            );
        }
        entries.retain(|entry| entry.facts.count() >= self.min_facts.unwrap_or(0));
        // Evenly spaced, since corpora are sorted by size or field.
        let (total, count) = (entries.len(), self.limit.unwrap_or(usize::MAX).min(entries.len()));
        let spaced = entries.into_iter().enumerate().filter(|(index, _)| index * count % total < count);
        let entries: Vec<Entry> = spaced.map(|(_, entry)| entry).collect();
        ensure!(!entries.is_empty(), "no input is left");
        Ok(entries)
    }
}
