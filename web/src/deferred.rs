//! The code that only some visitors need is a module of its own. `xtask/src/assemble.rs` lists what it holds.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// In `deferred.js`.
    #[wasm_bindgen(js_name = linkDeferred, catch)]
    async fn link_deferred() -> Result<JsValue, JsValue>;
}

pub const UNLOADED: &str =
    "a part of the page could not be loaded. Check the connection, and reload the page";

/// None of that code may run on this thread before this has succeeded.
pub async fn link() -> Result<(), &'static str> {
    link_deferred().await.map(drop).map_err(|_| UNLOADED)
}
