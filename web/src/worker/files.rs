//! Files from the visitor's disk.

use crate::protocol::{Failure, Sheet};
use js_sys::Uint8Array;
use shared::files::{Columns, Format, Repeats, Row, Rows};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

/// The page holds all the rows and their texts in memory.
const MAX_ROWS: usize = 20_000;
const MAX_BYTES: usize = 16 << 20;
pub const SAMPLE_ROWS: usize = 50;
const FAULTS_SHOWN: usize = 5;

pub async fn bytes_of(file: &File) -> Result<Vec<u8>, Failure> {
    let buffer = JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|_| {
        Failure::permanent(format!("cannot read {}; if it has changed, choose it again", file.name()))
    })?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

pub async fn read_rows(file: &File, subject: Option<String>) -> Result<(Sheet, Vec<Row>), Failure> {
    let name = file.name();
    let failure = |cause: &dyn std::fmt::Display| Failure::permanent(format!("cannot read {name}: {cause}"));
    let too_large = || {
        failure(&format!(
            "the page takes {} MiB and {MAX_ROWS} rows at most, and the sayso program takes more",
            MAX_BYTES >> 20
        ))
    };
    if file.size() > MAX_BYTES as f64 {
        return Err(too_large());
    }
    let bytes = std::io::Cursor::new(bytes_of(file).await?);
    let reader =
        Format::of(&name).and_then(|format| Rows::read(format, bytes, &Columns { subject, text: None }));
    let (reader, mut repeats, mut rows) =
        (reader.map_err(|error| failure(&error))?, Repeats::default(), Vec::new());
    let mut sheet = Sheet {
        columns: reader.fact_columns.clone(),
        text_column: reader.text_column.clone(),
        ..Sheet::default()
    };
    for row in reader {
        let mut row = row.map_err(|error| failure(&error))?;
        if repeats.has_seen(&row) {
            continue;
        }
        match row.fault.clone().map_or_else(|| row.request.read().map_err(|error| error.to_string()), Err) {
            Ok((facts, _)) if sheet.sample.len() < SAMPLE_ROWS => {
                sheet.sample.push((row.line, (&facts).into()))
            }
            Ok(_) => {}
            Err(cause) => {
                sheet.bad_rows += 1;
                sheet.faults.extend(
                    (sheet.faults.len() < FAULTS_SHOWN).then(|| format!("line {}: {cause}", row.line)),
                );
                row.fault = Some(cause);
            }
        }
        rows.push(row);
        if rows.len() > MAX_ROWS {
            return Err(too_large());
        }
    }
    if sheet.sample.is_empty() {
        return Err(failure(&sheet.faults.first().map_or("it has no rows", String::as_str)));
    }
    Ok((Sheet { rows: rows.len(), ..sheet }, rows))
}
