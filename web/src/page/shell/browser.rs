//! Small services of the browser.

use js_sys::{Array, Reflect, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{
    File, FileList, HtmlAnchorElement, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition, Url,
};

/// The site's address, which ends in a slash.
pub fn base() -> String {
    let here = window().location().href().unwrap_or_default();
    Url::new_with_base("./", &here).map_or(here, |url| url.href())
}

pub fn set_on_root(attribute: &str, value: &str) {
    let _ = document().document_element().map(|root| root.set_attribute(attribute, value));
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

fn once_drawn(selector: String, act: fn(HtmlElement)) {
    leptos::task::spawn_local(async move {
        leptos::task::tick().await;
        find(&selector).map(act);
    });
}

/// Focuses an element once it is drawn.
pub fn focus(selector: String) {
    once_drawn(selector, |found| _ = found.focus());
}

/// Scrolls no further than it takes to show an element, once it is drawn.
pub fn bring_into_sight(selector: &str) {
    once_drawn(selector.to_owned(), |found| {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        found.scroll_into_view_with_scroll_into_view_options(&options)
    });
}

/// Starts another view at its top, with the focus on this element.
pub fn start_at(selector: &str) {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    focus(selector.to_owned());
}

/// Gives the focus back to the same part of a chip if the next change draws that chip anew, and to the board if it is gone.
pub fn keep_focus_on_board() {
    let Some(active) = document().active_element() else { return };
    let Some(id) = active.closest(".chip").ok().flatten().and_then(|chip| chip.get_attribute("data-chip"))
    else {
        return;
    };
    let part = active.class_list().item(0).map_or("select".to_owned(), |class| format!(".{class}"));
    focus("#undo".to_owned());
    focus(format!(".chip[data-chip='{id}'] {part}"));
}

/// Whether the visitor has asked their browser to download no more than it must.
pub fn saves_data() -> bool {
    let connection = Reflect::get(&window().navigator(), &"connection".into());
    connection
        .and_then(|connection| Reflect::get(&connection, &"saveData".into()))
        .is_ok_and(|saves| saves.is_truthy())
}

pub fn files(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

pub fn file_of(name: &str, bytes: &[u8]) -> Option<File> {
    File::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)), name).ok()
}

/// `url` is a blob's, which is then let go.
pub fn download(name: &str, url: String) {
    if let Ok(link) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) {
        link.set_href(&url);
        link.set_download(name);
        link.click();
    }
    set_timeout(move || drop(Url::revoke_object_url(&url)), std::time::Duration::from_secs(60));
}

pub fn download_text(name: &str, text: &str) {
    let url = file_of(name, text.as_bytes()).and_then(|file| Url::create_object_url_with_blob(&file).ok());
    url.into_iter().for_each(|url| download(name, url));
}

/// The clipboard exists only under HTTPS or on this computer.
pub async fn copy(text: &str) -> bool {
    Reflect::get(&window().navigator(), &"clipboard".into()).is_ok_and(|clipboard| clipboard.is_object())
        && wasm_bindgen_futures::JsFuture::from(window().navigator().clipboard().write_text(text))
            .await
            .is_ok()
}

#[wasm_bindgen]
extern "C" {
    // These are in `start.js`.
    #[wasm_bindgen(js_name = keepOffline)]
    async fn keep_offline() -> JsValue;
    #[wasm_bindgen(js_name = persistStorage)]
    async fn persist_storage() -> JsValue;
    #[wasm_bindgen(js_name = fetchDeferredData)]
    async fn fetch_deferred_data() -> JsValue;
}

/// Has the service worker keep the page's own files, and tells whether it now holds them all.
pub async fn keep_page_offline() -> bool {
    keep_offline().await.is_truthy()
}

/// Asks the browser never to clear the site's storage unasked, and tells whether it agrees. It may ask the visitor.
pub async fn make_storage_last() -> bool {
    persist_storage().await.is_truthy()
}

/// As JSON.
pub async fn deferred_data() -> Option<String> {
    fetch_deferred_data().await.as_string()
}
