//! What the writer remembers of earlier searches, so that it runs the model only on a sentence of a new shape.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use crate::runtime::search::Hypothesis;

/// A memory starts afresh when it holds this many results.
const MAX_REMEMBERED: usize = 10_000;

type Searches = HashMap<String, Vec<Hypothesis>>;

/// Searches by all that decides them, so that remembering changes no text. A clone shares them, on any thread.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Searches>>);

impl Memory {
    fn searches(&self) -> MutexGuard<'_, Searches> {
        self.0.lock().expect("no holder panics")
    }
}

pub(super) async fn recall(
    memory: Option<&Memory>,
    key: impl FnOnce() -> String,
    find: impl AsyncFnOnce() -> Vec<Hypothesis>,
) -> Vec<Hypothesis> {
    let memory = memory.map(|memory| (memory, key()));
    if let Some(found) = memory.as_ref().and_then(|(memory, key)| memory.searches().get(key).cloned()) {
        return found;
    }
    let found = find().await;
    if let Some((memory, key)) = memory {
        let mut known = memory.searches();
        if known.len() >= MAX_REMEMBERED {
            known.clear();
        }
        known.insert(key, found.clone());
    }
    found
}
