//! The written token that the visitor is looking into.

use leptos::prelude::*;
use shared::inspect::{Pass, PassStep};

use crate::page::board::Live;

#[derive(Clone, Copy)]
pub struct Inspection {
    pub live: Live,
    /// A sentence and a step of it, from 0. A step that the text lacks leaves the choice to the page.
    pub picked: RwSignal<Option<(usize, usize)>>,
}

/// Whether the model's own first choice was not open to it.
pub fn is_overruled(step: &PassStep) -> bool {
    step.likeliest.first().is_some_and(|first| !first.is_allowed)
}

impl Inspection {
    /// The sentence and the step that are shown, with that sentence's pass.
    pub fn shown(self) -> Option<(usize, usize, Pass)> {
        let (sentence, step) = self.picked.get().unwrap_or((0, usize::MAX));
        let (sentence, pass) = self.live.shown.with(|shown| {
            let passes = &shown.as_ref()?.answer.text.passes;
            let sentence = sentence.min(passes.len().checked_sub(1)?);
            Some((sentence, passes[sentence].clone()))
        })?;
        // The step that the mask overruled, or else the closest call, is the one worth opening on.
        let interest =
            |step: usize| f32::from(is_overruled(&pass.steps[step])) - pass.steps[step].written.probability;
        let best = (0..pass.steps.len()).max_by(|&a, &b| interest(a).total_cmp(&interest(b)));
        Some((sentence, if step < pass.steps.len() { step } else { best.unwrap_or(0) }, pass))
    }
}
