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

/// The reader at work on one file.
pub struct Reading {
    name: String,
    bytes: JsValue,
}

impl Reading {
    pub async fn of(file: Option<&File>) -> Result<Self, Failure> {
        // One byte past the limit is enough for the reader to refuse it.
        let start = file.and_then(|file| file.slice_with_i32_and_i32(0, MAX_SHEET_BYTES as i32 + 1).ok());
        let bytes: JsValue = match file.zip(start) {
            Some((file, start)) => contents(file, &start).await?.into(),
            None => JsValue::NULL,
        };
        Ok(Self { name: file.map(File::name).unwrap_or_default(), bytes })
    }

    fn failure(&self, cause: JsValue) -> Failure {
        match cause.as_string() {
            Some(cause) => Failure::permanent(format!("cannot read {}: {cause}", self.name)),
            None => Failure::transient(
                "the reader of files could not be loaded, or stopped. Check the connection, and reload the page",
            ),
        }
    }

    pub async fn call(&self, function: &str, parameters: &[JsValue]) -> Result<JsValue, Failure> {
        call_reader(function, parameters.iter().collect()).await.map_err(|cause| self.failure(cause))
    }

    /// With the file's name and bytes before the `parameters`.
    pub async fn call_on_file(&self, function: &str, parameters: &[JsValue]) -> Result<JsValue, Failure> {
        self.call(function, &[&[self.name.as_str().into(), self.bytes.clone()], parameters].concat()).await
    }

    /// Of JSON, or of a new file's bytes.
    pub fn reply(&self, result: &JsValue) -> Result<Reply, Failure> {
        if let Some(json) = result.as_string() {
            return Ok(Reply::Read(json));
        }
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(result));
        let address = blob.and_then(|blob| Url::create_object_url_with_blob(&blob));
        address.map(Reply::Made).map_err(|cause| self.failure(cause))
    }
}

pub async fn perform(task: FileTask, file: Option<&File>, kinds: Option<&[u8]>) -> Result<Reply, Failure> {
    let (reading, kinds): (_, JsValue) = (Reading::of(file).await?, kinds.map(Uint8Array::from).into());
    let result = match task {
        FileTask::ReadSheet { sheet } => reading.call_on_file("read_sheet", &[sheet.into(), kinds]).await,
        FileTask::Consult { sheet, hints } => {
            reading
                .call_on_file("consult", &[sheet.into(), kinds, serde_json::to_string(&hints)?.into()])
                .await
        }
        FileTask::Prompt { sheet, with_rows } => {
            reading.call_on_file("write_prompt", &[sheet.into(), with_rows.into()]).await
        }
        FileTask::ReadStyle { columns } => {
            reading
                .call("read_style", &[reading.bytes.clone(), serde_json::to_string(&columns)?.into()])
                .await
        }
        FileTask::WriteStyle(style) => {
            reading.call("write_style", &[serde_json::to_string(&style)?.into()]).await
        }
    };
    reading.reply(&result?)
}
