//! What the JavaScript package's worker calls. Requests and responses cross as the command line's JSON.

mod model;
mod table;

use shared::runtime::bundle::Manifest;
use wasm_bindgen::prelude::*;

/// The names and sizes of the files that a sound manifest lists, as JSON.
#[wasm_bindgen]
pub fn listed_files(manifest: &[u8]) -> Result<String, JsError> {
    Ok(serde_json::to_string(&Manifest::parse(manifest)?.files)?)
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
pub fn allow_relaxed_simd() {
    shared::runtime::backend::allow_relaxed_simd();
}
