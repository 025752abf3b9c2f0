//! Sayso's own choices for a file, as a style.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use shared::{
    formats::{Row, covering},
    generate::{Generator, Request},
    runtime::backend::Cpu,
    table::style::{ColumnStyle, ROW_NUMBER, Style},
    value::Unit,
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
    let read =
        table.map(|table| table.schema.style).or_else(|| reading.options.style.clone()).unwrap_or_default();
    let mut style = read.over(&Style { columns: Default::default(), ..suggested.clone() });
    for (name, own) in &suggested.columns {
        let column = style.column_mut(name);
        // The unit has its own key, so that it is changed in one place.
        let slot = column.unit.clone().filter(|unit| !unit.is_empty()).map(|unit| Unit(unit).around("{}"));
        let say =
            own.say.as_ref().map(|say| slot.as_ref().map_or(say.clone(), |slot| say.replace(slot, "{}")));
        let unit = column.unit.clone();
        *column = ColumnStyle { unit, ..column.over(&ColumnStyle { kind: column.kind, say, ..own.clone() }) };
    }
    style.columns.retain(|name, column| name != ROW_NUMBER || column.skip.is_none());
    Ok((style, notes))
}
