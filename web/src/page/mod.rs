//! The page: edits facts and a plan, and shows what the worker makes of them.
//!
//! Each folder has its own state beside its views, and uses only those before it: `shell`, `board`, `inspect`,
//! `table` and `lab`. The files here put them together. Each state is made once, and lives as long as the page.

mod address;
mod app;
mod board;
mod inspect;
mod lab;
mod own_facts;
mod shell;
mod table;
mod workspace;

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn show() {
    console_error_panic_hook::set_once();
    leptos::prelude::document().get_element_by_id("starting").inspect(|notice| notice.remove());
    leptos::mount::mount_to_body(app::App);
}
