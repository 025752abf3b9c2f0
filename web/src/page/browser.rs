//! Small services of the browser.

use js_sys::{Array, Reflect, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{File, FileList, HtmlAnchorElement, HtmlElement, Url};

/// The site's address, which ends in a slash.
pub fn base() -> String {
    let here = window().location().href().unwrap_or_default();
    Url::new_with_base("./", &here).map_or(here, |url| url.href())
}

pub fn set_on_root(attribute: &str, value: &str) {
    let _ = document().document_element().map(|root| root.set_attribute(attribute, value));
}

/// Focuses an element once it is drawn.
pub fn focus(selector: String) {
    leptos::task::spawn_local(async move {
        leptos::task::tick().await;
        let found = document().query_selector(&selector).ok().flatten();
        let _ = found.and_then(|found| found.dyn_into::<HtmlElement>().ok()).map(|found| found.focus());
    });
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

/// The clipboard and service workers exist only under HTTPS or on this computer.
fn navigator_has(service: &str) -> bool {
    Reflect::get(&window().navigator(), &service.into()).is_ok_and(|service| service.is_object())
}

pub async fn copy(text: &str) -> bool {
    navigator_has("clipboard")
        && wasm_bindgen_futures::JsFuture::from(window().navigator().clipboard().write_text(text))
            .await
            .is_ok()
}

/// Has the service worker keep the page's own files, and tells whether the browser lets it.
pub async fn keep_page_offline() -> bool {
    navigator_has("serviceWorker")
        && wasm_bindgen_futures::JsFuture::from(window().navigator().service_worker().register("sw.js"))
            .await
            .is_ok()
}
