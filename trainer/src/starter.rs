//! Sayso's own choices for a file, as a style.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use shared::{
    files::{Row, covering},
    generate::{Generator, Request},
    runtime::backend::Cpu,
    style::{Kind, ROW_NUMBER, Style},
};

use crate::corpus::{self, Reading};

/// The wordings are chosen on rows from among so many first ones.
const SAMPLE_ROWS: usize = 5000;

/// With the reading's own style over them, and the notes on how the file was read.
pub fn starter(file: &Path, reading: &Reading, generator: &Generator) -> Result<(Style, Vec<String>)> {
    let mut rows = corpus::rows(file, reading)?;
    let (table, notes) = (rows.table.take(), std::mem::take(&mut rows.notes));
    let rows: Vec<Row> = rows
        .take(SAMPLE_ROWS)
        .collect::<Result<_, _>>()
        .with_context(|| format!("cannot read {}", file.display()))?;
    let sample: Vec<Request> =
        covering(rows.iter()).into_iter().map(|place| rows[place].request.clone()).collect();
    ensure!(!sample.is_empty(), "{} has no row that can be read; `sayso generate` tells why", file.display());
    let session = generator.session(Box::<Cpu>::default());
    let mut suggested = session.finish(generator.suggest(&session, &sample))?.style();
    // Subjects of many kinds are better planned one by one.
    if table.is_none() {
        (suggested.plan, suggested.pronoun) = (None, None);
    }
    let read = table.map(|table| table.style).or_else(|| reading.options.style.clone()).unwrap_or_default();
    let mut style = read.over(&Style { columns: Default::default(), ..suggested.clone() });
    for (name, own) in &suggested.columns {
        let column = style.column_mut(name);
        *column = column.over(&shared::style::ColumnStyle { kind: column.kind, ..own.clone() });
    }
    // What another key shows, or what any reader sees, is only noise.
    style.columns.retain(|name, column| name != ROW_NUMBER || column.skip.is_none());
    for column in style.columns.values_mut() {
        let is_shown = column.kind == Some(Kind::Text)
            || column.yes.is_some()
            || column.list.is_some()
            || column.date.is_some();
        column.kind = column.kind.filter(|_| !is_shown);
    }
    Ok((style, notes))
}
