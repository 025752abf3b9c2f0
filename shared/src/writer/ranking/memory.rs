//! What the writer remembers of earlier searches, so that an edit rewrites only what it changes.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use crate::runtime::search::Hypothesis;

/// A memory starts afresh when it holds this many results.
const MAX_REMEMBERED: usize = 2000;

/// Searches by all that decides them, so that remembering changes no text. A clone shares them.
#[derive(Clone, Default)]
pub struct Memory(Rc<RefCell<HashMap<String, Vec<Hypothesis>>>>);

pub(super) async fn recall(
    memory: Option<&Memory>,
    key: impl FnOnce() -> String,
    find: impl AsyncFnOnce() -> Vec<Hypothesis>,
) -> Vec<Hypothesis> {
    let memory = memory.map(|Memory(known)| (known, key()));
    if let Some(found) = memory.as_ref().and_then(|(known, key)| known.borrow().get(key).cloned()) {
        return found;
    }
    let found = find().await;
    if let Some((known, key)) = memory {
        let mut known = known.borrow_mut();
        if known.len() == MAX_REMEMBERED {
            known.clear();
        }
        known.insert(key, found.clone());
    }
    found
}
