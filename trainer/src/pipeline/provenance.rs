//! What a run is made from, so that a changed recipe cannot take an earlier run's weights for its own.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::Result;
use shared::runtime::bundle::{MANIFEST_FILE, sha256};

use crate::{
    corpus, dataset::Dataset, models, phrasebook::PhrasebookFolder, pretrained::hub::ModelFile,
    recipe::Recipe, training::Provenance,
};

/// Files count by their content and not their place, so a project's folder can be moved.
pub fn provenance(recipe: &Recipe, dataset: &Dataset) -> Result<Provenance> {
    let settings = recipe.written_data.iter().filter(|(key, _)| *key != "credits");
    let mut sources: BTreeMap<String, String> =
        settings.map(|(key, value)| (format!("data.{key}"), value.to_string())).collect();
    for (key, paths) in [("data.train", &recipe.data.train), ("data.dev", &recipe.data.dev)] {
        let files = paths.iter().map(|path| corpus::files(path)).collect::<Result<Vec<_>>>()?;
        sources.insert(key.to_owned(), checksum(&files.concat())?);
    }
    if let Some(folder) = &recipe.data.phrasebook {
        sources.insert("data.phrasebook".to_owned(), checksum(&PhrasebookFolder::paths(folder)?)?);
    }
    if let Some(from) = &recipe.from {
        sources.insert("from".to_owned(), identify_model(from)?);
    }
    Ok(Provenance { fingerprint: dataset.fingerprint(recipe)?, sources: Some(sources) })
}

/// A folder's content, or the name of a shipped model or of one on the hub.
fn identify_model(source: &str) -> Result<String> {
    let folder = Path::new(source);
    if models::is_shipped(source) || !folder.is_dir() {
        Ok(source.to_owned())
    } else if folder.join(MANIFEST_FILE).exists() {
        // The manifest has the checksums of the other files.
        checksum(&[folder.join(MANIFEST_FILE)])
    } else {
        checksum(&ModelFile::ALL.map(|file| folder.join(file.name())))
    }
}

fn checksum(files: &[PathBuf]) -> Result<String> {
    let each = files.iter().map(|file| Ok(sha256(&fs_err::read(file)?))).collect::<Result<String>>()?;
    Ok(sha256(each.as_bytes()))
}
