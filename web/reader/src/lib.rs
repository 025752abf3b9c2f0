//! Files in and out, as a wasm module of its own. Its parsers are as large as the rest of the page, and most
//! visitors never need them. Structures cross as JSON, and an error is its message.

use shared::{
    formats::{ReadOptions, Sheet},
    table::{
        chat::additions,
        knowledge::{Knowledge, TableKinds},
        style::Style,
    },
};
use wasm_bindgen::prelude::wasm_bindgen;

fn message(error: impl ToString) -> String {
    error.to_string()
}

/// `kinds` is the writer's file of those, if it has one.
fn options(name: &str, sheet: Option<String>, kinds: Option<Vec<u8>>) -> Result<ReadOptions, String> {
    let kinds = kinds.map(|json| TableKinds::from_json(&String::from_utf8_lossy(&json))).transpose()?;
    let knowledge = kinds.map(|kinds| Knowledge { kinds: kinds.into(), file_name: name.to_owned() });
    Ok(ReadOptions { sheet, knowledge, ..ReadOptions::default() })
}

#[wasm_bindgen]
pub fn read_sheet(
    name: &str,
    bytes: &[u8],
    sheet: Option<String>,
    kinds: Option<Vec<u8>>,
) -> Result<String, String> {
    serde_json::to_string(&Sheet::read(name, bytes, &options(name, sheet, kinds)?).map_err(message)?)
        .map_err(message)
}

#[wasm_bindgen]
pub fn consult(
    name: &str,
    bytes: &[u8],
    sheet: Option<String>,
    kinds: Option<Vec<u8>>,
    hints: &str,
) -> Result<String, String> {
    let options = ReadOptions {
        style: Some(serde_json::from_str(hints).map_err(message)?),
        ..options(name, sheet, kinds)?
    };
    serde_json::to_string(&Sheet::findings(name, bytes, &options).map_err(message)?).map_err(message)
}

#[wasm_bindgen]
pub fn write_prompt(
    name: &str,
    bytes: &[u8],
    sheet: Option<String>,
    with_rows: bool,
) -> Result<String, String> {
    Sheet::prompt(name, bytes, sheet, with_rows).map_err(message)
}

#[wasm_bindgen]
pub fn with_texts(
    name: &str,
    bytes: &[u8],
    sheet: Option<String>,
    texts: &str,
    as_workbook: bool,
) -> Result<Vec<u8>, String> {
    let (further, texts): (Vec<String>, Vec<Vec<String>>) = serde_json::from_str(texts).map_err(message)?;
    Sheet::with_texts(name, bytes, sheet, &further, &texts, as_workbook).map_err(message)
}

/// The style must suit the `columns`, unless there are none. It comes with what it adds to them.
#[wasm_bindgen]
pub fn read_style(bytes: &[u8], columns: &str) -> Result<String, String> {
    let text = shared::formats::whole_text(shared::formats::decode(bytes, true).map_err(message)?)
        .map_err(message)?;
    let (style, columns): (Style, Vec<String>) =
        (Style::from_toml(&text).map_err(message)?, serde_json::from_str(columns).map_err(message)?);
    if !columns.is_empty() {
        style.check_columns(&columns).map_err(|mistake| message(mistake.in_file(&text)))?;
    }
    // The visitor may go on to give it any key.
    let (added, known) = (additions(&style, &columns), (!style.takes_knowledge()).then_some(false));
    serde_json::to_string(&(Style { format: None, known, ..style }, added)).map_err(message)
}

#[wasm_bindgen]
pub fn write_style(style: &str) -> Result<Vec<u8>, String> {
    Ok(serde_json::from_str::<Style>(style).map_err(message)?.to_toml().into_bytes())
}
