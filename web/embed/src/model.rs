//! A loaded model, and one request to it.

use js_sys::{Function, Map, Promise, Uint8Array};
use shared::{
    generate::{Generator, Memory, Request, Templates},
    runtime::{backend::Cpu, bundle::Bundle},
    table::knowledge::TABLES_FILE,
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
pub struct Model {
    pub(crate) generator: Generator,
    pub(crate) memory: Memory,
    pub(crate) templates: Templates,
    /// Its file of the kinds of table, which only a table needs parsed.
    pub(crate) kinds: Option<String>,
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
        let bundle = Bundle::read(read)?;
        let kinds = bundle.text(TABLES_FILE)?.map(str::to_owned);
        Ok(Self {
            generator: Generator::consuming(bundle)?,
            memory: Memory::default(),
            templates: Templates::default(),
            kinds,
        })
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
