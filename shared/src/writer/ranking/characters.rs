//! Shortens a text's sentences until it has at most so many characters.

pub use super::decoding::Shorter;
use super::decoding::Written;
use crate::writer::lattice::Cost;

fn length(written: &Written) -> usize {
    written.text.chars().count()
}

/// Of the whole text, with the spaces between its sentences.
pub fn total<'a>(sentences: impl Iterator<Item = &'a Written>) -> usize {
    sentences.map(|written| length(written) + 1).sum::<usize>().saturating_sub(1)
}

/// Takes the step that saves most for its cost, again and again, until the text fits or no step is left.
#[inline(never)]
pub fn fit(natural: Vec<Written>, shorter: &[Shorter], most: usize) -> Vec<Written> {
    let mut chosen: Vec<(Cost, Written)> = natural.into_iter().map(|written| (0, written)).collect();
    while let Some(excess @ 1..) = total(chosen.iter().map(|own| &own.1)).checked_sub(most) {
        let steps =
            shorter.iter().enumerate().flat_map(|(index, all)| all.iter().map(move |step| (index, step)));
        let worth = |&(index, (cost, written)): &(usize, &(Cost, Written))| {
            let saved = length(&chosen[index].1).saturating_sub(length(written)).min(excess);
            100 * saved / (1 + cost.saturating_sub(chosen[index].0) as usize)
        };
        let Some((index, step)) = steps.filter(|step| worth(step) > 0).max_by_key(worth) else { break };
        chosen[index] = step.clone();
    }
    chosen.into_iter().map(|own| own.1).collect()
}
