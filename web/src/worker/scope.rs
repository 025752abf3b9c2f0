//! The worker's global scope: its messages to the page, and its clock.

use wasm_bindgen::JsCast;
use web_sys::DedicatedWorkerGlobalScope;

use crate::protocol::Message;

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn send(message: &Message) {
    let json = serde_json::to_string(message).expect("a message has only string keys");
    scope().post_message(&json.into()).expect("a string can be posted");
}

/// In milliseconds.
pub fn now() -> f64 {
    scope().performance().map_or_else(js_sys::Date::now, |clock| clock.now())
}
