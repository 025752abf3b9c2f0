//! Shares an exact word count out among the sentences.

use crate::writer::lattice::Cost;

/// The lengths that one sentence can have.
pub struct Lengths {
    /// That of the wording which the model chose freely.
    pub natural: usize,
    pub costs: Vec<(usize, Cost)>,
}

/// What changing a sentence at all costs, so that a small change leaves the other sentences alone.
const CHANGE: Cost = 1;

/// After each sentence, for each total: the least cost, and that sentence's length.
fn totals(sentences: &[Lengths]) -> Vec<Vec<Option<(Cost, usize)>>> {
    let mut all = vec![vec![Some((0, 0))]];
    for Lengths { natural, costs } in sentences {
        let cheapest = costs.iter().map(|length| length.1).min().unwrap_or(0);
        let changed = costs.iter().map(|&(words, cost)| (words, cost - cheapest + CHANGE));
        let (before, mut after) = (&all[all.len() - 1], Vec::<Option<(Cost, usize)>>::new());
        for (words, cost) in [(*natural, 0)].into_iter().chain(changed) {
            after.resize(after.len().max(before.len() + words), None);
            for (total, reached) in before.iter().enumerate() {
                // Squared, so that several small changes go before one large one.
                let Some(cost) = reached.map(|reached| reached.0 + cost * cost) else { continue };
                if after[total + words].is_none_or(|best| cost < best.0) {
                    after[total + words] = Some((cost, words));
                }
            }
        }
        all.push(after);
    }
    all
}

/// Every count in the range must work, so it stops at the first gap on either side of the natural length.
pub fn range(sentences: &[Lengths]) -> [usize; 2] {
    let (reached, natural) =
        (totals(sentences).pop().unwrap_or_default(), sentences.iter().map(|lengths| lengths.natural).sum());
    let is_reached = |total: &usize| reached.get(*total).is_some_and(Option::is_some);
    [(0..=natural).rev().take_while(is_reached).last(), (natural..).take_while(is_reached).last()]
        .map(|end| end.unwrap_or(natural))
}

/// The count in the range that is nearest to `words`.
pub fn nearest(sentences: &[Lengths], words: usize) -> usize {
    let [shortest, longest] = range(sentences);
    words.clamp(shortest, longest)
}

/// A length for each sentence, if they can add up to `words`.
pub fn fit(sentences: &[Lengths], mut words: usize) -> Option<Vec<usize>> {
    let mut lengths = Vec::new();
    for reached in totals(sentences)[1..].iter().rev() {
        let (_, length) = (*reached.get(words)?)?;
        lengths.insert(0, length);
        words -= length;
    }
    Some(lengths)
}

#[test]
fn meets_every_count_in_the_range_that_it_names() {
    let sentences = [
        Lengths { natural: 5, costs: vec![(5, 0), (7, 4), (12, 9)] },
        Lengths { natural: 6, costs: vec![(5, 1), (6, 2), (7, 3), (8, 3)] },
    ];
    assert_eq!(range(&sentences), [10, 15]);
    for words in 10..=15 {
        assert_eq!(fit(&sentences, words).unwrap().iter().sum::<usize>(), words);
    }
    assert_eq!(fit(&sentences, 12), Some(vec![5, 7]));
    assert!([0, 9, 16, usize::MAX].iter().all(|&words| fit(&sentences, words).is_none()));
}
