//! Several pieces of work that share one thread, so that their model steps can be batched.
//!
//! Nothing here uses a waker: whoever drives the work polls all of it after each batch.

use std::{
    cell::RefCell,
    future::poll_fn,
    pin::{Pin, pin},
    task::{Context, Poll, Waker},
};

use crate::order::Order;

pub fn poll_once<T>(work: Pin<&mut impl Future<Output = T>>) -> Poll<T> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

/// Runs work that never has to wait, as all work on the CPU back end is.
pub fn expect_ready<T>(work: impl Future<Output = T>) -> T {
    match poll_once(pin!(work)) {
        Poll::Ready(result) => result,
        Poll::Pending => panic!("the work waits for something, and needs a driver"),
    }
}

/// Lets the other work on this thread, and a batch of model steps, have their turn.
pub async fn yield_now() {
    let mut has_yielded = false;
    poll_fn(|_| if std::mem::replace(&mut has_yielded, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}

/// Works on up to `limit` items at a time, and gives the results in the items' order.
pub async fn map_concurrently<I, T>(
    limit: usize,
    items: impl IntoIterator<Item = I>,
    work: impl AsyncFn(I) -> T,
) -> Vec<T> {
    let (items, results) = (RefCell::new(items.into_iter().enumerate()), RefCell::new(Vec::new()));
    let next = || items.borrow_mut().next();
    let lane = async || {
        while let Some((number, item)) = next() {
            let result = Box::pin(work(item)).await;
            results.borrow_mut().push((number, result));
        }
    };
    let mut running: Vec<_> = (0..limit).map(|_| Box::pin(lane())).collect();
    let poll_all = |context: &mut Context| {
        running.retain_mut(|lane| lane.as_mut().poll(context).is_pending());
        if running.is_empty() { Poll::Ready(()) } else { Poll::Pending }
    };
    poll_fn(poll_all).await;
    let mut results = results.take();
    results.order_by_key(|(number, _)| *number);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Keeps the work a function of its own, which is compiled once, and which the page can fetch at its first use.
pub fn boxed<'a, T>(work: impl Future<Output = T> + 'a) -> Pin<Box<dyn Future<Output = T> + 'a>> {
    Box::pin(work)
}

#[test]
fn keeps_the_order_and_the_limit() {
    let (rounds, mut pending) = (std::cell::Cell::new(0), 0);
    let wait = async |length: usize| {
        let until = rounds.get() + length;
        poll_fn(|_| if rounds.get() >= until { Poll::Ready(length) } else { Poll::Pending }).await
    };
    let mut work = pin!(map_concurrently(2, [3, 1, 1, 2], wait));
    let results = loop {
        match poll_once(work.as_mut()) {
            Poll::Ready(results) => break results,
            Poll::Pending => pending += 1,
        }
        rounds.set(rounds.get() + 1);
    };
    assert_eq!((results, pending), (vec![3, 1, 1, 2], 4));
}
