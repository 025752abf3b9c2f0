//! Files from the visitor's disk, and the reader that works on them.

use js_sys::{Array, Uint8Array};
use shared::formats::MAX_SHEET_BYTES;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, Url};

use crate::protocol::{Failure, FileTask, Reply};

#[wasm_bindgen]
extern "C" {
    /// In `worker_loader.js`.
    #[wasm_bindgen(js_name = callReader, catch)]
    async fn call_reader(name: &str, parameters: Array) -> Result<JsValue, JsValue>;
}

async fn contents(file: &File, blob: &Blob) -> Result<Uint8Array, Failure> {
    let unreadable =
        |_| Failure::permanent(format!("cannot read {}; if it has changed, choose it again", file.name()));
    Ok(Uint8Array::new(&JsFuture::from(blob.array_buffer()).await.map_err(unreadable)?))
}

pub async fn bytes_of(file: &File) -> Result<Vec<u8>, Failure> {
    Ok(contents(file, file).await?.to_vec())
}

pub async fn perform(task: FileTask, file: Option<&File>, kinds: Option<&[u8]>) -> Result<Reply, Failure> {
    let name = file.map(File::name).unwrap_or_default();
    // One byte past the limit is enough for the reader to refuse it.
    let start = file.and_then(|file| file.slice_with_i32_and_i32(0, MAX_SHEET_BYTES as i32 + 1).ok());
    let bytes: JsValue = match file.zip(start) {
        Some((file, start)) => contents(file, &start).await?.into(),
        None => JsValue::NULL,
    };
    let kinds: JsValue = kinds.map(Uint8Array::from).into();
    let (function, parameters): (&str, Vec<JsValue>) = match task {
        FileTask::ReadSheet { sheet } => {
            ("read_sheet", vec![name.as_str().into(), bytes, sheet.into(), kinds])
        }
        FileTask::Consult { sheet, hints } => (
            "consult",
            vec![name.as_str().into(), bytes, sheet.into(), kinds, serde_json::to_string(&hints)?.into()],
        ),
        FileTask::Prompt { sheet, with_rows } => {
            ("write_prompt", vec![name.as_str().into(), bytes, sheet.into(), with_rows.into()])
        }
        FileTask::WithTexts { sheet, further, texts, as_workbook } => (
            "with_texts",
            vec![
                name.as_str().into(),
                bytes,
                sheet.into(),
                serde_json::to_string(&(further, texts))?.into(),
                as_workbook.into(),
            ],
        ),
        FileTask::ReadStyle { columns } => {
            ("read_style", vec![bytes, serde_json::to_string(&columns)?.into()])
        }
        FileTask::WriteStyle(style) => ("write_style", vec![serde_json::to_string(&style)?.into()]),
    };
    let failure = |cause: JsValue| match cause.as_string() {
        Some(cause) => Failure::permanent(format!("cannot read {name}: {cause}")),
        None => Failure::transient(
            "the reader of files could not be loaded, or stopped. Check the connection, and reload the page",
        ),
    };
    let result = call_reader(function, parameters.into_iter().collect()).await.map_err(failure)?;
    if let Some(json) = result.as_string() {
        return Ok(Reply::Read(json));
    }
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&result));
    blob.and_then(|blob| Url::create_object_url_with_blob(&blob)).map(Reply::Made).map_err(failure)
}
