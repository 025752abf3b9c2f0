//! The Web Worker: downloads models and generates, off the page's thread.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use shared::{
    bundle::{Bundle, MANIFEST_FILE, Manifest},
    generate::Generator,
    planner::{SEQ2SEQ_MODEL, Seq2seqPlanner},
};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, RequestCache};

use crate::protocol::{Answer, Job, Reply};

thread_local! {
    static LOADED: RefCell<HashMap<String, Rc<Generator>>> = RefCell::default();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn send(reply: &Reply) {
    let json = serde_json::to_string(reply).expect("a reply has only string keys");
    scope().post_message(&json.into()).expect("a string can be posted");
}

pub fn serve() {
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
        let job = event.data().as_string().unwrap_or_default();
        wasm_bindgen_futures::spawn_local(async move {
            send(&answer(&job).await.unwrap_or_else(|message| Reply::Failed { message, schema: None }));
        });
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    send(&Reply::Ready);
}

async fn answer(job: &str) -> Result<Reply, String> {
    let Job { model, request } = serde_json::from_str(job).map_err(|error| error.to_string())?;
    let generator = match LOADED.with_borrow(|loaded| loaded.get(&model).cloned()) {
        Some(generator) => generator,
        None => Rc::new(Generator::new(&download(&model).await?).map_err(|error| error.to_string())?),
    };
    LOADED.with_borrow_mut(|loaded| loaded.insert(model, Rc::clone(&generator)));
    if generator.lacks_seq2seq_for(&request) {
        generator.add_seq2seq(
            Seq2seqPlanner::new(&download(SEQ2SEQ_MODEL).await?).map_err(|error| error.to_string())?,
        );
    }
    let (schema, started) = (generator.schema().cloned(), js_sys::Date::now());
    Ok(match generator.generate(&request) {
        Ok(response) => {
            Reply::Done(Box::new(Answer { response, milliseconds: js_sys::Date::now() - started, schema }))
        }
        Err(error) => Reply::Failed { message: error.to_string(), schema },
    })
}

async fn download(model: &str) -> Result<Bundle, String> {
    let manifest_bytes = fetch(model, MANIFEST_FILE).await?;
    let manifest = Manifest::parse(&manifest_bytes).map_err(|error| error.to_string())?;
    let total = manifest.files.iter().map(|file| file.bytes).sum();
    let mut files = BTreeMap::from([(MANIFEST_FILE.to_owned(), manifest_bytes)]);
    let mut bytes = 0;
    for file in manifest.files {
        send(&Reply::Downloading { bytes, total });
        files.insert(file.name.clone(), fetch(model, &file.name).await?);
        bytes += file.bytes;
    }
    Bundle::read(|file| files.remove(file).ok_or("it is listed twice")).map_err(|error| error.to_string())
}

async fn fetch(model: &str, file: &str) -> Result<Vec<u8>, String> {
    let failure = |cause: String| format!("cannot download the model's {file}: {cause}");
    // The browser asks whether its copy is current, so a new deploy never meets old weights.
    let request =
        gloo_net::http::Request::get(&format!("models/{model}/{file}")).cache(RequestCache::NoCache);
    let response = request.send().await.map_err(|error| failure(error.to_string()))?;
    if !response.ok() {
        return Err(failure(format!("the host answered {}", response.status())));
    }
    response.binary().await.map_err(|error| failure(error.to_string()))
}
