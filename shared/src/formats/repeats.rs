//! Rows of a corpus that share their facts.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use super::{FileError, Row};

/// Tells which of a corpus's rows repeat an earlier input. It keeps 16 bytes of each.
#[derive(Default)]
pub struct Repeats(HashSet<[u8; 16]>);

impl Repeats {
    pub fn is_new(&mut self, row: &Result<Row, FileError>) -> bool {
        let shared = row.as_ref().ok().filter(|row| row.shares_text);
        let Some((facts, _)) = shared.and_then(|row| row.request.read().ok()) else { return true };
        let digest = Sha256::digest(format!("{facts:?}"));
        self.0.insert(*digest.first_chunk().expect("a digest has 32 bytes"))
    }
}
