//! How far each plan agrees with the others. The single likeliest plan is often one writer's habit,
//! where the plan that shares most with all of them reads as most people would write.

use std::hash::Hash;

use indexmap::IndexMap;

/// For each weighted plan, the mean weight of the plans that share its runs of two and three items.
pub fn agreement<T: Copy + Eq + Hash>(plans: &[(&[Vec<T>], f32)]) -> Vec<f32> {
    // `None` is a sentence's edge.
    let runs = |sentences: &[Vec<T>]| {
        let items = sentences.iter().flat_map(|sentence| sentence.iter().copied().map(Some).chain([None]));
        let marked: Vec<Option<T>> = [None].into_iter().chain(items).collect();
        let runs = marked.windows(2).enumerate().chain(marked.windows(3).enumerate());
        // The text's opening is told apart from a later sentence's.
        runs.map(|(start, run)| (start == 0, run.to_vec())).collect::<Vec<_>>()
    };
    let all: Vec<_> = plans.iter().map(|(sentences, _)| runs(sentences)).collect();
    let mut weights: IndexMap<&(bool, Vec<Option<T>>), f32> = IndexMap::new();
    for (runs, (_, weight)) in all.iter().zip(plans) {
        runs.iter().for_each(|run| *weights.entry(run).or_default() += weight);
    }
    all.iter().map(|runs| runs.iter().map(|run| weights[run]).sum::<f32>() / runs.len() as f32).collect()
}
