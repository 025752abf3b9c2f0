//! How much of what an editor writes the grammar can build, and what it most often lacks.

use std::{cmp::Reverse, collections::BTreeMap};

use rayon::prelude::*;
use serde::Serialize;

use super::{Comparison, Origin, PhrasebookFolder, Split};

/// Shares are percentages of the sentences.
#[derive(Debug, Serialize)]
pub struct Coverage {
    sentences: usize,
    built: f64,
    within_one_edit: f64,
    near_enough_to_train_on: f64,
    /// The grammar's words and the editor's in their place, with how often, the commonest first.
    #[serde(skip)]
    pub misses: Vec<((String, String), usize)>,
}

impl Coverage {
    pub fn of(folder: &PhrasebookFolder, split: Split) -> Self {
        let compared: Vec<Comparison> = folder
            .texts(split)
            .par_iter()
            .flat_map_iter(|texts| {
                texts.map(Origin::Written, &folder.phrasebook, |sentence, written| {
                    Comparison::with_nearest(&sentence, written).0
                })
            })
            .collect();
        let share = |test: fn(&&Comparison) -> bool| {
            100.0 * compared.iter().filter(test).count() as f64 / compared.len().max(1) as f64
        };
        let mut counts: BTreeMap<(String, String), usize> = BTreeMap::new();
        compared.iter().flat_map(Comparison::misses).for_each(|miss| *counts.entry(miss).or_default() += 1);
        let mut misses: Vec<((String, String), usize)> = counts.into_iter().collect();
        misses.sort_by_key(|miss| Reverse(miss.1));
        Self {
            sentences: compared.len(),
            built: share(|one| one.edits() == 0),
            within_one_edit: share(|one| one.edits() <= 1),
            near_enough_to_train_on: share(|one| one.is_near()),
            misses,
        }
    }
}
