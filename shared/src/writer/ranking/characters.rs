//! Shortens a text's sentences until it has at most so many characters.

pub use super::decoding::Shorter;
use super::decoding::Written;
use crate::writer::{lattice::Cost, lexicalization::Lexicalization};

/// The sentences that one plan had to choose from.
pub struct Attempt {
    pub lexicon: Lexicalization,
    pub natural: Vec<Written>,
    /// `None` where those were short enough.
    pub shorter: Option<Vec<Shorter>>,
}

pub fn length(written: &Written) -> usize {
    written.text.chars().count()
}

/// Of the whole text, with the spaces between its sentences.
pub fn total(lengths: &[usize]) -> usize {
    (lengths.iter().sum::<usize>() + lengths.len()).saturating_sub(1)
}

/// Takes the step that saves most for its cost, again and again. Gives each sentence's choice among its `shorter`
/// costs and lengths, or else the least total.
#[inline(never)]
pub fn fit(
    natural: &[usize],
    shorter: &[Vec<(Cost, usize)>],
    most: usize,
) -> Result<Vec<Option<usize>>, usize> {
    let (mut lengths, mut costs, mut chosen) =
        (natural.to_vec(), vec![0; natural.len()], vec![None; natural.len()]);
    while let Some(excess @ 1..) = total(&lengths).checked_sub(most) {
        let steps =
            shorter.iter().enumerate().flat_map(|(index, all)| (0..all.len()).map(move |step| (index, step)));
        let worth = |&(index, step): &(usize, usize)| {
            let (cost, length) = shorter[index][step];
            100 * lengths[index].saturating_sub(length).min(excess)
                / (1 + cost.saturating_sub(costs[index]) as usize)
        };
        let (index, step) = steps.filter(|step| worth(step) > 0).max_by_key(worth).ok_or(total(&lengths))?;
        ((costs[index], lengths[index]), chosen[index]) = (shorter[index][step], Some(step));
    }
    Ok(chosen)
}
