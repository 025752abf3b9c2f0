//! Tells whether a checkpoint belongs to the recipe at hand.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

const ADVICE: &str = "choose another folder with --run";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// A checksum of the prepared examples, and of the recipe's seed, model and training.
    pub fingerprint: String,
    /// What the examples and the first weights came from, by the recipe's keys. The first release kept none.
    pub sources: Option<BTreeMap<String, String>>,
}

impl Provenance {
    /// `self` is a checkpoint's, and `wanted` the recipe's.
    pub(super) fn ensure_matches(&self, wanted: &Self) -> Result<()> {
        ensure!(
            self.fingerprint == wanted.fingerprint,
            "it comes from another recipe or other data; {ADVICE}"
        );
        let (Some(was), Some(is)) = (&self.sources, &wanted.sources) else {
            eprintln!(
                "note: this run did not record its corpus and `from`, so they are taken to be unchanged"
            );
            return Ok(());
        };
        match was.keys().chain(is.keys()).find(|&key| was.get(key) != is.get(key)) {
            Some(key) => bail!("`{key}` has changed since its run began; {ADVICE}"),
            None => Ok(()),
        }
    }
}
