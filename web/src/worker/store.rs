//! Models' files: from the browser's cache, or else from the host. Only checked bytes are cached, by their checksum.

use std::{cell::RefCell, collections::HashSet};

use crate::protocol::Failure;
use js_sys::{Array, Promise, Reflect, Uint8Array};
use shared::runtime::bundle::{CheckedFile, FileEntry};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Cache, ReadableStream, ReadableStreamDefaultReader, ReadableStreamReadResult,
    RequestCache, RequestInit, Response,
};

use crate::worker::scope::scope;

/// A download that is silent for this many milliseconds has stalled.
const TIMEOUT_MS: i32 = 30_000;

pub struct Store {
    base: String,
    /// Addresses that gave wrong bytes, which the browser's own cache may have kept.
    suspects: RefCell<HashSet<String>>,
}

async fn with_timeout<T: JsCast>(promise: Promise) -> Result<T, JsValue> {
    let mut timer = Ok(0);
    let timeout = Promise::new(&mut |_, reject| {
        timer = scope().set_timeout_with_callback_and_timeout_and_arguments_0(&reject, TIMEOUT_MS)
    });
    let outcome = JsFuture::from(Promise::race(&Array::of2(&promise, &timeout))).await;
    scope().clear_timeout_with_handle(timer?);
    outcome.map(JsCast::unchecked_into)
}

#[wasm_bindgen]
extern "C" {
    // Both are in `worker_loader.js`.
    #[wasm_bindgen(js_name = chunkReader)]
    fn chunk_reader(body: ReadableStream) -> ReadableStreamDefaultReader;
    #[wasm_bindgen(js_name = responseOf)]
    fn response_of(memory: JsValue, start: *const u8, length: usize) -> Response;
}

/// Stops once the body is longer than `expected`.
async fn read(response: &Response, expected: usize, on_progress: &dyn Fn(usize)) -> Result<Vec<u8>, JsValue> {
    let reader = chunk_reader(response.body().ok_or(JsValue::NULL)?);
    let mut bytes = Vec::with_capacity(expected);
    while bytes.len() <= expected {
        let chunk: ReadableStreamReadResult = with_timeout(reader.read()).await?;
        if chunk.get_done() == Some(true) {
            return Ok(bytes);
        }
        bytes.extend(Uint8Array::from(chunk.get_value()).to_vec());
        on_progress(bytes.len().min(expected));
    }
    let _ = reader.cancel();
    Ok(bytes)
}

impl Store {
    pub fn new(base: String) -> Self {
        Self { base, suspects: RefCell::default() }
    }

    /// `None` where the browser has no storage for this page, or refuses it. `sw.js` knows this name too.
    async fn cache(&self) -> Option<Cache> {
        Reflect::get(&scope(), &"caches".into()).ok().filter(JsValue::is_object)?;
        let opening = scope().caches().ok()?.open(&format!("sayso-models {}", self.base));
        JsFuture::from(opening).await.ok().map(JsCast::unchecked_into)
    }

    fn key(&self, file: &FileEntry) -> String {
        format!("{}checksum/{}", self.base, file.sha256)
    }

    async fn cached(&self, file: &FileEntry) -> Option<Response> {
        JsFuture::from(self.cache().await?.match_with_str(&self.key(file))).await.ok()?.dyn_into().ok()
    }

    pub async fn has(&self, file: &FileEntry) -> bool {
        self.cached(file).await.is_some()
    }

    pub async fn get(
        &self,
        model: &str,
        file: &FileEntry,
        on_progress: &dyn Fn(usize),
    ) -> Result<CheckedFile, Failure> {
        if let Some(response) = self.cached(file).await
            && let Ok(bytes) = read(&response, file.bytes, &|_| ()).await
            && let Ok(checked) = file.check(bytes)
        {
            return Ok(checked);
        }
        let url = format!("{}models/{model}/{}", self.base, file.name);
        let checked = self.download(&url, file, on_progress).await;
        let checked = checked.inspect_err(|_| _ = self.suspects.borrow_mut().insert(url))?;
        // A full or refused cache costs only the next download.
        if let Some(cache) = self.cache().await {
            let copy = response_of(wasm_bindgen::memory(), checked.bytes().as_ptr(), checked.bytes().len());
            let _ = JsFuture::from(cache.put_with_str(&self.key(file), &copy)).await;
        }
        Ok(checked)
    }

    async fn download(
        &self,
        url: &str,
        file: &FileEntry,
        on_progress: &dyn Fn(usize),
    ) -> Result<CheckedFile, Failure> {
        let options = RequestInit::new();
        options.set_cache(if self.suspects.borrow().contains(url) {
            RequestCache::Reload
        } else {
            RequestCache::NoCache
        });
        // The browser would have the next try wait behind a request that has stalled.
        let request = AbortController::new().expect("workers can abort a request");
        options.set_signal(Some(&request.signal()));
        let failure = |cause: &str| {
            request.abort();
            Failure::transient(format!("cannot download the model's {}: {cause}", file.name))
        };
        on_progress(0);
        let response: Response = (with_timeout(scope().fetch_with_str_and_init(url, &options)).await)
            .map_err(|_| failure("there is no connection, and this model is not saved here"))?;
        if !response.ok() {
            return Err(failure(&format!("the host answered {}", response.status())));
        }
        let bytes = read(&response, file.bytes, on_progress)
            .await
            .map_err(|_| failure("the connection broke off"))?;
        let is_page = bytes.trim_ascii_start().starts_with(b"<");
        file.check(bytes).map_err(|_| {
            failure(if is_page {
                "the host sent a web page in its place"
            } else {
                "it does not match its checksum. If the site has just been updated, reload the page"
            })
        })
    }
}
