//! Many requests at once: a thread for each core, and on each thread several whose steps are batched.

use std::sync::atomic::{AtomicUsize, Ordering};

use shared::{
    generate::{DEFAULT_BEAM, Generator, Memory, Session},
    runtime::{backend::Cpu, tasks::map_concurrently},
};

/// Hypotheses on a thread, for each sentence of a request. Fewer would leave it waiting for the weights to load.
const HYPOTHESES: usize = 40;
/// Requests on a thread. The keys and values of more would not stay in the processor's cache.
const MOST_REQUESTS: usize = 20;

/// `beam` is what most of the work will use. The results keep the items' order.
pub fn in_parallel<'a, T: Sync, R: Send>(
    generator: &Generator,
    beam: Option<usize>,
    memory: Option<&Memory>,
    items: &'a [T],
    work: impl AsyncFn(&Session, &'a T) -> R + Sync,
) -> Vec<R> {
    let lanes = (items.len() / rayon::current_num_threads())
        .min(HYPOTHESES / beam.unwrap_or(DEFAULT_BEAM).max(1))
        .clamp(1, MOST_REQUESTS);
    let next = AtomicUsize::new(0);
    let take = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        Some((index, items.get(index)?))
    };
    let by_thread = rayon::broadcast(|_| {
        let session =
            memory.cloned().into_iter().fold(generator.session(Box::<Cpu>::default()), Session::remembering);
        session.finish(map_concurrently(lanes, std::iter::from_fn(take), async |(index, item)| {
            (index, work(&session, item).await)
        }))
    });
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    by_thread.into_iter().flatten().for_each(|(index, result)| results[index] = Some(result));
    results.into_iter().flatten().collect()
}
