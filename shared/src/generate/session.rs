//! One thread's use of a model: its back end, and what it remembers of earlier sentences.

use std::{pin::pin, task::Poll};

use crate::{
    runtime::{
        model::{Batcher, Stopped},
        tasks::poll_once,
    },
    writer::{Memory, Recall},
};

pub struct Session {
    /// `None` for an LSTM, whose steps never wait.
    batcher: Option<Batcher>,
    memory: Option<Recall>,
}

impl Session {
    pub(super) fn new(batcher: Option<Batcher>) -> Self {
        Self { batcher, memory: None }
    }

    /// Has the writer rewrite only sentences that are new to `memory`, which must serve one model and back end.
    pub fn remembering(self, memory: Memory) -> Self {
        Self { memory: Some(Recall::new(memory)), ..self }
    }

    pub(super) fn memory(&self) -> Option<&Recall> {
        self.memory.as_ref()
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
        let mut driven = pin!(self.drive(work, async || true));
        // Without a batcher, work that gives other work its turn comes back here.
        loop {
            if let Poll::Ready(outcome) = poll_once(driven.as_mut()) {
                return outcome.expect("the CPU does not fail");
            }
        }
    }
}
