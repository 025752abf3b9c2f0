//! Splits a plan's sentences until each can be said in so many words.

use crate::{
    english::count_words,
    plan::{Plan, Script, Step},
    writer::{
        constructions::Aggregation, lattice::Cost, lexicalization::Lexicalization, phrasebook::Verbatim,
    },
};

/// A wording that costs no more than this over the best is better than another sentence.
const TERSE: Cost = 4;
/// What it is worth, in words, to keep together a list, a tail and its host, or a value and a fact about it.
const BOND: usize = 8;

/// Where to split a sentence of so many words into `parts`, or `None` if it has only one fact.
fn boundary(lexicon: &Lexicalization, steps: &[Step], parts: usize) -> Option<usize> {
    let words = |step: &Step| {
        count_words(lexicon.value_of(step.fact)) + count_words(&lexicon.facts[step.fact].lead())
    };
    let wanted = steps.iter().map(words).sum::<usize>() / parts;
    // A name and a scene say nothing by themselves.
    let is_name_alone = |part: &[Step]| {
        part.iter().all(|step| lexicon.graph.names_subject(step.fact) || lexicon.scene == Some(step.fact))
    };
    let cost = |&at: &usize| {
        let (before, after) = (steps[at - 1].fact, steps[at].fact);
        let is_bound = lexicon.are_one_field(before, after)
            || lexicon.facts[after].wording.verbatim == Some(Verbatim::Tail)
            || lexicon.graph.edges[before].object == lexicon.subject_of(after) && !lexicon.graph.is_record;
        steps[..at].iter().map(words).sum::<usize>().abs_diff(wanted) + BOND * usize::from(is_bound)
    };
    (1..steps.len())
        .filter(|&at| !is_name_alone(&steps[..at]) && !is_name_alone(&steps[at..]))
        .min_by_key(cost)
}

/// `lexicon` is not yet fitted to any plan.
#[inline(never)]
pub fn split_to_fit(lexicon: &Lexicalization, mut plan: Plan, most_words: usize) -> Plan {
    let mut index = 0;
    while index < plan.sentences().len() {
        let fitted = lexicon.clone().fitted_to(&plan);
        let script = Script::of(&fitted.graph, &plan).swap_remove(index);
        let lattice = Aggregation::new(&fitted, &script).lattice();
        let best = lattice.cost_from(lattice.start(), None).unwrap_or(0);
        let fewest =
            lattice.lengths().iter().find(|length| length.1 <= best + TERSE).map_or(0, |length| length.0);
        let parts = fewest.div_ceil(most_words.max(1));
        match (parts > 1).then(|| boundary(&fitted, &script.steps, parts)).flatten() {
            Some(at) => {
                let mut sentences = plan.sentences().to_vec();
                let rest = sentences[index].split_off(at);
                sentences.insert(index + 1, rest);
                plan = Plan::new(sentences, lexicon.facts.len()).expect("it has the same facts");
            }
            None => index += 1,
        }
    }
    plan
}
