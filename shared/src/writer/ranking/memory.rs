//! What the writer remembers of earlier searches, so that it runs the model only on a sentence of a new shape.

use std::{
    cell::RefCell,
    future::poll_fn,
    sync::{Arc, Mutex, MutexGuard},
    task::Poll,
};

use crate::{hash::HashMap, runtime::search::Hypothesis};

/// A memory starts afresh when it holds this many results.
const MAX_REMEMBERED: usize = 10_000;

type Searches = HashMap<String, Vec<Hypothesis>>;

/// Searches by all that decides them, so that remembering changes no text. A clone shares them, on any thread.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Searches>>);

/// A memory as one session uses it.
pub struct Recall {
    memory: Memory,
    /// The searches that are under way, which rows of one shape would otherwise all begin at once.
    pending: RefCell<Vec<String>>,
}

/// Ends a search's wait when it is dropped, as a cancelled one is too.
struct Pending<'a>(&'a Recall, &'a str);

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        self.0.pending.borrow_mut().retain(|key| key != self.1);
    }
}

impl Recall {
    pub fn new(memory: Memory) -> Self {
        Self { memory, pending: RefCell::default() }
    }

    fn searches(&self) -> MutexGuard<'_, Searches> {
        self.memory.0.lock().expect("no holder panics")
    }
}

pub(super) async fn recall(
    memory: Option<&Recall>,
    key: impl FnOnce() -> String,
    find: impl AsyncFnOnce() -> Vec<Hypothesis>,
) -> Vec<Hypothesis> {
    let memory = memory.map(|memory| (memory, key()));
    let mut pending = None;
    if let Some((memory, key)) = &memory {
        poll_fn(|_| if memory.pending.borrow().contains(key) { Poll::Pending } else { Poll::Ready(()) })
            .await;
        if let Some(found) = memory.searches().get(key) {
            return found.clone();
        }
        memory.pending.borrow_mut().push(key.clone());
        pending = Some(Pending(memory, key));
    }
    let found = find().await;
    if let Some(Pending(memory, key)) = &pending {
        let mut known = memory.searches();
        if known.len() >= MAX_REMEMBERED {
            known.clear();
        }
        known.insert((*key).to_owned(), found.clone());
    }
    found
}
