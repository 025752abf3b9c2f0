//! Files as people save them.

mod columns;
mod graphs;
mod text;
mod workbooks;

use std::io::Cursor;

use sayso_shared::{
    formats::{FileError, Format, ReadOptions, Row, Rows},
    table::style::Style,
};

fn rows(name: &str, bytes: &[u8], columns: &ReadOptions) -> Result<Vec<Row>, FileError> {
    Rows::read(Format::of(name), Cursor::new(bytes), columns)?.collect()
}

/// Each row's facts, or its line and fault.
fn read_as(name: &str, bytes: impl AsRef<[u8]>, columns: &ReadOptions) -> Vec<String> {
    let describe =
        |row: Row| match row.fault.map_or_else(|| row.request.read().map_err(|error| error.to_string()), Err)
        {
            Ok((facts, _)) => {
                [facts.to_string()].into_iter().chain(row.references).collect::<Vec<_>>().join(" = ")
            }
            Err(cause) => format!("line {}: {cause}", row.line),
        };
    rows(name, bytes.as_ref(), columns).map_or_else(
        |error| vec![format!("refused: {error}")],
        |rows| rows.into_iter().map(describe).collect(),
    )
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_as(name, bytes, &ReadOptions::default())
}

fn notes(name: &str, bytes: impl AsRef<[u8]>) -> String {
    Rows::read(Format::of(name), Cursor::new(bytes.as_ref()), &ReadOptions::default())
        .unwrap()
        .notes
        .join("; ")
}

/// The rows that a style gives.
fn read_by(style: &str, name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_as(
        name,
        bytes,
        &ReadOptions { style: Some(Style::from_toml(style).unwrap()), ..ReadOptions::default() },
    )
}
