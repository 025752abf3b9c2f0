//! The page: edits facts and a plan, and shows what the worker makes of them.

mod address;
mod browser;
mod engine;
mod intake;
mod lab;
mod live;
mod notebook;
mod shelf;
mod state;
mod storage;
mod table;
mod view;

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn show() {
    console_error_panic_hook::set_once();
    leptos::prelude::document().get_element_by_id("starting").inspect(|notice| notice.remove());
    leptos::mount::mount_to_body(view::App);
}
