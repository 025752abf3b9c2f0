//! The Web Worker: downloads models and generates, off the page's thread.
//!
//! Each job is a task of its own. Jobs take turns between model steps, which is also when one is cancelled.

mod backends;
mod files;
mod job;
mod library;
mod measures;
mod store;

use std::{cell::RefCell, collections::HashSet, rc::Rc};

use crate::protocol::{Message, Order};
use js_sys::Array;
use library::Library;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

thread_local! {
    /// The jobs that have neither ended nor been cancelled.
    static WANTED: RefCell<HashSet<u32>> = RefCell::default();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn send(message: &Message) {
    let json = serde_json::to_string(message).expect("a message has only string keys");
    scope().post_message(&json.into()).expect("a string can be posted");
}

/// In milliseconds.
fn now() -> f64 {
    scope().performance().map_or_else(js_sys::Date::now, |clock| clock.now())
}

#[wasm_bindgen]
pub fn serve(has_relaxed_simd: bool) {
    console_error_panic_hook::set_once();
    if has_relaxed_simd {
        shared::backend::allow_relaxed_simd();
    }
    let mut library: Option<Rc<Library>> = None;
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let parts: Array = event.data().unchecked_into();
        match serde_json::from_str(&parts.get(0).as_string().unwrap_or_default()).expect("an order is valid")
        {
            Order::Setup { base, models } => {
                let library = Rc::clone(library.insert(Rc::new(Library::new(base, models))));
                wasm_bindgen_futures::spawn_local(async move { library.report().await });
            }
            Order::Start { id, job } => {
                WANTED.with_borrow_mut(|wanted| wanted.insert(id));
                let (library, files) =
                    (library.clone().expect("the setup comes first"), parts.iter().skip(1));
                wasm_bindgen_futures::spawn_local(job::run(
                    id,
                    *job,
                    files.map(JsCast::unchecked_into).collect(),
                    library,
                ));
            }
            Order::Cancel(id) => _ = WANTED.with_borrow_mut(|wanted| wanted.remove(&id)),
        }
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    send(&Message::Ready);
}
