//! A phrasebook's kinds of table, and the example by which each is tried.

use std::{
    collections::{BTreeSet, HashSet},
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use shared::{
    facts::slot_key,
    formats::{Format, ReadOptions, Rows},
    table::knowledge::{Knowledge, TableKind, TableKinds},
    value::Type,
    writer::{Phrasebook, phrasebook::Subject},
};

use super::PhrasebookFolder;
use crate::disk::files::read_text;

pub struct Tables {
    pub kinds: Arc<TableKinds>,
    /// The file of each kind.
    pub files: Vec<PathBuf>,
}

/// The keys of the general fields that have a verb for a value of one of these types.
fn worded(phrasebook: &Phrasebook, types: &[Type]) -> String {
    let general = phrasebook
        .blocks()
        .iter()
        .filter(|block| block.is_general() && block.subject != Some(Subject::Person));
    let fields = general.flat_map(|block| &block.fields).filter(|field| {
        !(field.wording.say.is_empty() && field.yes.is_empty())
            && types.iter().any(|&ty| field.fit("", ty) > 0)
    });
    let keys: BTreeSet<String> = fields.flat_map(|field| &field.names).map(|name| slot_key(name)).collect();
    Vec::from_iter(keys).join(" ")
}

impl Tables {
    /// A phrasebook of format 1 has none.
    pub fn read(phrasebook: &Path) -> Result<Self> {
        let folder = phrasebook.join("tables");
        let entries = folder.is_dir().then(|| walkdir::WalkDir::new(&folder).sort_by_file_name());
        let (mut kinds, mut files) = (TableKinds::empty(), Vec::new());
        for entry in entries.into_iter().flatten() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|ending| ending == "toml") {
                let own = TableKinds::from_toml(&read_text(&path)?).map_err(anyhow::Error::msg);
                kinds.extend(own.with_context(|| format!("cannot read {}", path.display()))?);
                files.resize(kinds.kinds.len(), path);
            }
        }
        let fields = PhrasebookFolder::read(phrasebook)?.phrasebook;
        kinds.vocabulary.worded_figures = worded(&fields, &[Type::Count, Type::Number]);
        kinds.vocabulary.worded_amounts = worded(&fields, &[Type::Amount]);
        kinds.vocabulary.worded_words = worded(&fields, &[Type::Name, Type::Day, Type::YesNo]);
        Ok(Self { kinds: Arc::new(kinds), files })
    }

    /// What a bundle carries.
    pub fn packed(&self) -> Result<Option<Vec<u8>>> {
        Ok((!self.files.is_empty()).then(|| serde_json::to_vec(&*self.kinds)).transpose()?)
    }

    /// A table's rows, as a writer with these kinds reads them.
    pub fn rows(&self, file_name: &str, csv: &str) -> Result<Rows<'static>> {
        let knowledge = Some(Knowledge { kinds: self.kinds.clone(), file_name: file_name.to_owned() });
        Ok(Rows::read(
            Format::of("a.csv"),
            Cursor::new(csv.to_owned()),
            &ReadOptions { knowledge, ..ReadOptions::default() },
        )?)
    }

    fn example_fault(&self, kind: &TableKind) -> Option<String> {
        let rows = match self.rows("table.csv", &kind.example) {
            Ok(rows) => rows,
            Err(error) => return Some(format!("its example cannot be read: {error}")),
        };
        match rows.table.as_ref().and_then(|table| table.schema.findings.kind.clone()) {
            None => Some("its example is taken for no kind".to_owned()),
            Some(other) if other != kind.name => Some(format!("its example is taken for \"{other}\"")),
            Some(_) => rows
                .flatten()
                .find_map(|row| Some(format!("in its example, {}", row.request.styled().err()?))),
        }
    }

    pub fn lint(&self) -> Vec<String> {
        let (mut names, mut faults) = (HashSet::<&str>::new(), Vec::new());
        for (kind, file) in self.kinds.kinds.iter().zip(&self.files) {
            let repeated = (!names.insert(&kind.name)).then(|| "another kind has this name".to_owned());
            let causes = kind.mistakes().into_iter().chain(repeated).chain(self.example_fault(kind));
            faults.extend(causes.map(|cause| format!("{}, \"{}\": {cause}", file.display(), kind.name)));
        }
        for (class, roles) in &self.kinds.general {
            faults.extend(
                roles.mistakes().iter().map(|cause| format!("the general roles of {class}: {cause}")),
            );
        }
        faults
    }
}
