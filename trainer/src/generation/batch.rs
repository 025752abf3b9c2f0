//! Many requests at once: a thread for each core, and on each thread several whose steps are batched.
//!
//! A thread reads a run of items, works on it and hands it on by itself, so that all of it stays in its own cache.

use std::{
    collections::BTreeMap,
    convert::Infallible,
    iter::Fuse,
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering},
    },
};

use shared::{
    generate::{DEFAULT_BEAM, Generator, Memory, Session},
    runtime::{
        backend::Cpu,
        tasks::{map_concurrently, yield_now},
    },
};

/// Hypotheses on a thread, for each sentence of a request. Fewer would leave it waiting for the weights to load.
const HYPOTHESES: usize = 40;
/// Requests on a thread. The keys and values of more would not stay in the processor's cache.
const MOST_REQUESTS: usize = 20;
/// The same for a table's rows.
const MOST_ROWS: usize = 3;
/// A run's items are worked on in turn, so it is no more than this share of those before it, and ends soon after the others.
const RUN_SHARE: usize = 256;
const LONGEST_RUN: usize = 48;
/// For each thread, the items that may be read before an earlier one is handed on.
const MOST_AHEAD: usize = 512;

struct Source<I> {
    items: Fuse<I>,
    taken: usize,
}

impl<I: Iterator> Source<I> {
    /// With its first item's place, unless that would be past `most`. It is empty at the end.
    fn next_run(&mut self, most: usize) -> Option<(usize, Vec<I::Item>)> {
        let first = Some(self.taken).filter(|&first| first <= most)?;
        let length = (first / RUN_SHARE).clamp(1, LONGEST_RUN);
        let mut run = Vec::with_capacity(length);
        run.extend(self.items.by_ref().take(length));
        self.taken += run.len();
        Some((first, run))
    }
}

struct Sink<T, G, E> {
    /// Runs that wait for an earlier one, by their first item's place.
    waiting: BTreeMap<usize, Vec<T>>,
    given: usize,
    give: G,
    failure: Option<E>,
}

impl<T, G: FnMut(Vec<T>) -> Result<(), E>, E> Sink<T, G, E> {
    fn add(&mut self, first: usize, run: Vec<T>) {
        self.waiting.insert(first, run);
        while self.failure.is_none()
            && let Some(run) = self.waiting.remove(&self.given)
        {
            self.given += run.len();
            self.failure = (self.give)(run).err();
        }
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no other thread has panicked")
}

/// Tells of a thread's panic, since the others would wait for its run without end.
struct Alarm<'a>(&'a AtomicBool);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(std::thread::panicking(), Ordering::Relaxed);
    }
}

pub struct Workers<'a> {
    pub generator: &'a Generator,
    /// What most of the work will use.
    pub beam: Option<usize>,
    pub memory: Option<&'a Memory>,
    /// Whether few items will need the model, so that wide batches would cost more memory than they save time.
    pub has_templates: bool,
}

impl Workers<'_> {
    /// Hands each item with its result to `give`, in order and a run at a time, until that fails. `items` must not wait
    /// for an earlier one's result.
    pub fn stream<T: Send, R: Send, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl AsyncFn(&Session, &T) -> R + Sync,
        give: impl FnMut(Vec<(T, R)>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let threads = rayon::current_num_threads();
        let lanes = (items.size_hint().1.unwrap_or(usize::MAX) / threads)
            .min(HYPOTHESES / self.beam.unwrap_or(DEFAULT_BEAM).max(1))
            .clamp(1, if self.has_templates { MOST_ROWS } else { MOST_REQUESTS });
        let source = Mutex::new(Source { items: items.fuse(), taken: 0 });
        let sink = Mutex::new(Sink { waiting: BTreeMap::new(), given: 0, give, failure: None });
        let has_panicked = AtomicBool::new(false);
        let lane = async |session: &Session| {
            loop {
                let (given, has_failed) = {
                    let sink = locked(&sink);
                    (sink.given, sink.failure.is_some())
                };
                if has_failed || has_panicked.load(Ordering::Relaxed) {
                    return;
                }
                let next = locked(&source).next_run(given + threads * MOST_AHEAD);
                match next {
                    None => std::thread::yield_now(),
                    Some((_, run)) if run.is_empty() => return,
                    Some((first, run)) => {
                        let mut done = Vec::with_capacity(run.len());
                        for item in run {
                            let result = work(session, &item).await;
                            done.push((item, result));
                        }
                        locked(&sink).add(first, done);
                    }
                }
                // Another lane may be waiting for the model.
                yield_now().await;
            }
        };
        rayon::broadcast(|_| {
            let _alarm = Alarm(&has_panicked);
            let session = self.generator.session(Box::<Cpu>::default());
            let session = self.memory.cloned().into_iter().fold(session, Session::remembering);
            session.finish(map_concurrently(lanes, 0..lanes, async |_| lane(&session).await));
        });
        locked(&sink).failure.take().map_or(Ok(()), Err)
    }

    /// The results keep the items' order.
    pub fn map<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        work: impl AsyncFn(&Session, &'a T) -> R + Sync,
    ) -> Vec<R> {
        let mut results = Vec::with_capacity(items.len());
        let keep = |run: Vec<(&T, R)>| {
            results.extend(run.into_iter().map(|(_, result)| result));
            Ok::<(), Infallible>(())
        };
        let Ok(()) = self.stream(items.iter(), async |session, item| work(session, *item).await, keep);
        results
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_workers<T>(test: impl FnOnce(Workers) -> T) -> T {
        let generator = crate::models::generator("lstm-plain").unwrap();
        test(Workers { generator: &generator, beam: None, memory: None, has_templates: false })
    }

    #[test]
    fn results_keep_their_order_and_reading_stays_near_a_slow_item() {
        let (read, mut given) = (std::sync::atomic::AtomicUsize::new(0), Vec::new());
        let items = (0..50_000usize).inspect(|_| _ = read.fetch_add(1, Ordering::Relaxed));
        let most = rayon::current_num_threads() * MOST_AHEAD + LONGEST_RUN;
        let work = async |_: &Session, &item: &usize| {
            for _ in 0..if item == 20_000 { 5000 } else { 0 } {
                yield_now().await;
            }
            assert!(read.load(Ordering::Relaxed) <= item + most);
            2 * item
        };
        let keep = |run: Vec<(usize, usize)>| {
            given.extend(run);
            Ok::<(), ()>(())
        };
        with_workers(|workers| workers.stream(items, work, keep)).unwrap();
        assert!(given.into_iter().eq((0..50_000).map(|item| (item, 2 * item))));
    }

    #[test]
    fn a_failure_or_a_panic_ends_an_endless_stream() {
        let full = with_workers(|workers| workers.stream(0u64.., async |_, _| (), |_| Err("full")));
        assert_eq!(full, Err("full"));
        let work = async |_: &Session, item: &u64| assert_ne!(*item, 99);
        let endless = || with_workers(|workers| workers.stream(0u64.., work, |_| Ok::<(), ()>(())));
        assert!(std::panic::catch_unwind(endless).is_err());
    }
}
