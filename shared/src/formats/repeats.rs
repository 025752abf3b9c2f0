//! Rows of a corpus that share their facts.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use super::Row;

/// Tells which of a corpus's rows repeat an earlier input. It keeps 16 bytes of each.
#[derive(Default)]
pub struct Repeats(HashSet<[u8; 16]>);

impl Repeats {
    pub fn has_seen(&mut self, row: &Row) -> bool {
        let Some((facts, _)) = row.shares_text.then(|| row.request.read().ok()).flatten() else {
            return false;
        };
        let digest = Sha256::digest(format!("{facts:?}"));
        !self.0.insert(*digest.first_chunk().expect("a digest has 32 bytes"))
    }
}
