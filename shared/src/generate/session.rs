//! One thread's use of a model: its back end, and what it remembers of earlier sentences.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use crate::runtime::{
    model::{Batcher, Stopped},
    search::Hypothesis,
    tasks::expect_ready,
};

/// A memory starts afresh when it holds this many results.
const MAX_REMEMBERED: usize = 2000;

pub struct Session {
    /// `None` for an LSTM, whose steps never wait.
    batcher: Option<Batcher>,
    memory: Option<Memory>,
}

/// The writer's searches by all that decides them, so that remembering changes no text. A clone shares them.
#[derive(Clone, Default)]
pub struct Memory(Rc<RefCell<HashMap<String, Vec<Hypothesis>>>>);

impl Session {
    pub(super) fn new(batcher: Option<Batcher>) -> Self {
        Self { batcher, memory: None }
    }

    /// Has the writer rewrite only sentences that are new to `memory`, which must serve one model and back end.
    pub fn remembering(self, memory: Memory) -> Self {
        Self { memory: Some(memory), ..self }
    }

    pub(super) async fn recall(
        &self,
        key: impl FnOnce() -> String,
        find: impl AsyncFnOnce() -> Vec<Hypothesis>,
    ) -> Vec<Hypothesis> {
        let memory = self.memory.as_ref().map(|Memory(known)| (known, key()));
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

    pub(super) fn batcher(&self) -> &Batcher {
        self.batcher.as_ref().expect("the session is this model's")
    }

    /// Runs `work` and its model steps. Between steps, `should_continue` may let other things happen, or end it.
    pub async fn drive<T>(
        &self,
        work: impl Future<Output = T>,
        should_continue: impl AsyncFn() -> bool,
    ) -> Result<T, Stopped> {
        match &self.batcher {
            Some(batcher) => batcher.drive(work, should_continue).await,
            None => Ok(work.await),
        }
    }

    /// Runs `work` to its end on the CPU back end.
    pub fn finish<T>(&self, work: impl Future<Output = T>) -> T {
        expect_ready(self.drive(work, async || true)).expect("the CPU does not fail")
    }
}
