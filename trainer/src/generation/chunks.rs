//! Rows in chunks that are served as a batch: full ones from a file, and what has arrived from a pipe.

use std::{io::Read, sync::mpsc};

use shared::formats::{FileError, ReadOptions, Row, Rows};

/// Requests in memory at once.
const MAX_ROWS: usize = 1024;

/// An error comes after the rows that were read before it.
pub type Chunk = Vec<Result<Row, FileError>>;

pub fn of_file(mut rows: Rows<'_>) -> impl Iterator<Item = Chunk> {
    std::iter::from_fn(move || {
        let mut chunk = Chunk::new();
        while chunk.len() < MAX_ROWS
            && chunk.last().is_none_or(Result::is_ok)
            && let Some(row) = rows.next()
        {
            chunk.push(row);
        }
        (!chunk.is_empty()).then_some(chunk)
    })
}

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

#[test]
fn a_file_comes_in_full_chunks() {
    let lines = "name[A]\n".repeat(MAX_ROWS + 3);
    let rows = Rows::of_pipe(lines.as_bytes(), &ReadOptions::default()).unwrap();
    assert_eq!(of_file(rows).map(|chunk| chunk.len()).collect::<Vec<_>>(), [MAX_ROWS, 3]);
}
