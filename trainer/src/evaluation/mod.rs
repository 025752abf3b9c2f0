//! Scores of texts, models and the aligner against a corpus.

mod aligner;
pub mod model;

pub use aligner::score_aligner;
use rayon::prelude::*;
use serde::Serialize;
use shared::{
    align::{align_record, restaurant_schema},
    metrics::{
        bleu::Bleu,
        chrf::Chrf,
        slot_error::{SlotErrorCounts, content_errors},
    },
};

use crate::corpus::Entry;

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

#[derive(Debug, Serialize)]
pub struct Overlap {
    pub bleu: f64,
    pub chrf: f64,
}

pub fn overlap(outputs: &[(&str, &Entry)], lowercase: bool) -> Overlap {
    let case = |text: &str| if lowercase { text.to_lowercase() } else { text.to_owned() };
    let statistics = |(output, entry): &(&str, &Entry)| {
        let (output, references) =
            (case(output), entry.references.iter().map(|text| case(text)).collect::<Vec<_>>());
        (Bleu::of(&output, &references), Chrf::of(&output, &references))
    };
    let (bleu, chrf): (Vec<Bleu>, Vec<Chrf>) = outputs.par_iter().map(statistics).unzip();
    Overlap { bleu: bleu.into_iter().sum::<Bleu>().score(), chrf: chrf.into_iter().sum::<Chrf>().score() }
}

#[derive(Debug, Serialize)]
pub struct SlotErrors {
    /// Errors per hundred slots.
    pub slot_error_rate: f64,
    #[serde(flatten)]
    pub counts: SlotErrorCounts,
}

impl From<SlotErrorCounts> for SlotErrors {
    fn from(counts: SlotErrorCounts) -> Self {
        Self { slot_error_rate: counts.rate(), counts }
    }
}

/// Added, missing, wrong and repeated slots, in texts that should say every fact of a restaurant record.
pub fn content(outputs: &[(&str, &Entry)]) -> Option<SlotErrors> {
    let count = |(text, entry): &(&str, &Entry)| {
        let record = entry.record().filter(|record| restaurant_schema().has_slots_of(record))?;
        Some(SlotErrorCounts::of(
            &content_errors(record, &align_record(record, text), |_| true),
            record.slots().len(),
        ))
    };
    outputs.par_iter().map(count).sum::<Option<SlotErrorCounts>>().map(Into::into)
}
