//! Files in and out, as a wasm module of its own. Its parsers are as large as the rest of the page, and most
//! visitors never need them. Structures cross as JSON, and an error is its message.

use shared::{
    formats::{Export, ExportFormat, ReadOptions, Sheet},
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
pub fn count_rows(name: &str, bytes: &[u8], sheet: Option<String>, style: &str) -> Result<String, String> {
    let style: Style = serde_json::from_str(style).map_err(message)?;
    serde_json::to_string(&Sheet::statistics(name, bytes, sheet, &style).map_err(message)?).map_err(message)
}

#[wasm_bindgen]
pub struct Download(Export);

/// `settings` are the names of the further texts, and the format.
#[wasm_bindgen]
pub fn begin_download(
    name: &str,
    bytes: Vec<u8>,
    sheet: Option<String>,
    settings: &str,
) -> Result<Download, String> {
    let (further, format): (Vec<String>, ExportFormat) = serde_json::from_str(settings).map_err(message)?;
    Export::new(name, bytes, options(name, sheet, None)?, &further, Some(format))
        .map(Download)
        .map_err(message)
}

/// Takes the last rows' texts, and gives the next rows' lines and requests until the file has ended.
#[wasm_bindgen]
pub fn go_on_with_download(
    download: &mut Download,
    texts: &str,
    count: usize,
) -> Result<Option<String>, String> {
    let (export, texts): (_, Vec<Vec<String>>) =
        (&mut download.0, serde_json::from_str(texts).map_err(message)?);
    export.add(&texts).map_err(message)?;
    if !export.advance(count).map_err(message)? {
        return Ok(None);
    }
    export.without_style();
    let rows: Vec<_> =
        export.rows().map(|row| (row.line, row.fault.as_ref().map_or(Ok(&row.request), Err))).collect();
    serde_json::to_string(&rows).map(Some).map_err(message)
}

#[wasm_bindgen]
pub fn end_download(mut download: Download, is_whole: bool) -> Result<Option<Vec<u8>>, String> {
    if is_whole { download.0.finish().map_err(message) } else { Ok(None) }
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
