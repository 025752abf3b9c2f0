//! The Web Worker: downloads models and generates, off the page's thread.
//!
//! Each job is a task of its own. Jobs take turns between model steps, which is also when one is cancelled.

mod backends;
mod files;
mod job;
mod loaded;
mod registry;
mod scope;
mod store;

use std::rc::Rc;

use crate::protocol::{Command, Message};
use js_sys::Array;
use registry::Registry;
use scope::{scope, send};
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

#[wasm_bindgen]
pub fn serve(has_relaxed_simd: bool) {
    console_error_panic_hook::set_once();
    if has_relaxed_simd {
        shared::runtime::backend::allow_relaxed_simd();
    }
    let mut registry: Option<Rc<Registry>> = None;
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let parts: Array = event.data().unchecked_into();
        match serde_json::from_str(&parts.get(0).as_string().unwrap_or_default()).expect("a command is valid")
        {
            Command::Setup { base, models } => {
                let registry = Rc::clone(registry.insert(Rc::new(Registry::new(base, models))));
                wasm_bindgen_futures::spawn_local(async move { registry.report().await });
            }
            Command::Start { id, job } => {
                let (registry, files) =
                    (registry.clone().expect("the setup comes first"), parts.iter().skip(1));
                job::start(id, *job, files.map(JsCast::unchecked_into).collect(), registry);
            }
            Command::Cancel(id) => job::cancel(id),
        }
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    send(&Message::Ready);
}
