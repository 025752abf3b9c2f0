//! A table's rows that have texts, parted into those to train on and those to hold out.

use std::path::Path;

use anyhow::{Result, ensure};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use shared::{generate::Request, writer::Phrasebook};

use crate::{
    corpus::{self, Entry, Fault, Reading},
    dataset::audit,
};

const DEV_SHARE: f64 = 0.15;
const MAX_DEV_ROWS: usize = 200;

pub fn with_texts(
    table: &Path,
    reading: &Reading,
    phrasebook: &Phrasebook,
) -> Result<(Vec<Entry>, Vec<Fault>)> {
    let (mut entries, faults) = corpus::read_file(table, reading)?;
    entries.retain(|entry| !entry.references.is_empty());
    ensure!(
        !entries.is_empty(),
        "{} has no example texts; call their column text, or name it with --text-column",
        table.display()
    );
    // The texts teach the wordings, and a style only how to read the cells.
    for column in entries.iter_mut().flat_map(|entry| entry.style.columns.values_mut()) {
        column.forget_wordings();
    }
    for column in audit::drop_unspoken_columns(&mut entries, phrasebook) {
        eprintln!("the texts hardly ever say \"{column}\", so the model will not learn it");
    }
    Ok((entries, faults))
}

/// Shuffles the rows, and takes out the dev rows.
pub fn hold_out(entries: &mut Vec<Entry>) -> Vec<Entry> {
    entries.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    let held_out = ((entries.len() as f64 * DEV_SHARE).ceil() as usize).min(MAX_DEV_ROWS);
    entries.split_off(entries.len() - held_out)
}

pub fn json_lines(entries: &[Entry]) -> String {
    let line = |entry: &Entry| {
        let Request { facts, style, .. } = entry.request();
        format!("{}\n", json!({ "facts": facts, "style": style, "references": entry.references }))
    };
    entries.iter().map(line).collect()
}
