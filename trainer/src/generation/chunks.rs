//! The rows that have arrived from a pipe, in chunks that are served as a batch.

use std::{io::Read, sync::mpsc};

use shared::formats::{FileError, ReadOptions, Row, Rows};

/// Requests in memory at once.
const MAX_ROWS: usize = 1024;

/// An error comes after the rows that were read before it.
pub type Chunk = Vec<Result<Row, FileError>>;

/// Reads a request a line on another thread. A chunk waits for its first row and for no other, so
/// a program that awaits each answer gets it, and one that writes faster fills the batches.
pub fn of_pipe(pipe: impl Read + Send + 'static, options: ReadOptions) -> impl Iterator<Item = Chunk> {
    let (sender, receiver) = mpsc::sync_channel(MAX_ROWS);
    std::thread::spawn(move || match Rows::of_pipe(pipe, &options) {
        Ok(mut rows) => rows.try_for_each(|row| sender.send(row).ok()),
        Err(error) => sender.send(Err(error)).ok(),
    });
    std::iter::from_fn(move || {
        let first = receiver.recv().ok()?;
        Some(std::iter::once(first).chain(receiver.try_iter()).take(MAX_ROWS).collect())
    })
}
