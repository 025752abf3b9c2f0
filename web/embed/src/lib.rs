//! What the JavaScript package's worker calls. Requests and responses cross as the command line's JSON.

use js_sys::{Function, Map, Promise, Uint8Array};
use shared::{
    generate::{Generator, Memory, Request},
    runtime::{
        backend::Cpu,
        bundle::{Bundle, Manifest},
    },
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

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

#[wasm_bindgen]
pub struct Model {
    generator: Generator,
    memory: Memory,
}

#[wasm_bindgen]
impl Model {
    /// `files` holds a bundle's bytes by name.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &Map) -> Result<Model, JsError> {
        let read = |name: &str| {
            files
                .get(&name.into())
                .dyn_into::<Uint8Array>()
                .map(|bytes| bytes.to_vec())
                .or(Err("it is missing"))
        };
        Ok(Self { generator: Generator::consuming(Bundle::read(read)?)?, memory: Memory::default() })
    }

    /// `should_continue` is called between the model's steps, and promises true or false. After false, there is no response.
    pub async fn generate(
        &self,
        request: String,
        should_continue: Function,
    ) -> Result<Option<String>, JsError> {
        let request: Request = serde_json::from_str(&request)?;
        let session = self.generator.session(Box::<Cpu>::default()).remembering(self.memory.clone());
        let go_on = async || {
            let answer = Promise::resolve(&should_continue.call0(&JsValue::NULL).unwrap_or_default());
            JsFuture::from(answer).await.is_ok_and(|answer| answer.is_truthy())
        };
        match session.drive(self.generator.respond(&session, &request), go_on).await {
            Ok(response) => Ok(Some(serde_json::to_string(&response?)?)),
            Err(_) => Ok(None),
        }
    }
}
