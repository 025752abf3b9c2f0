//! Mehta et al.'s top-frequent planner (their section 2.1): the commonest plan in training.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{facts::KnownSlot, plan::Plan};

/// A plan over a schema's slots, so that it serves any record that has them.
type Shape = Vec<Vec<usize>>;
type Tally = BTreeMap<Shape, usize>;

/// How often the commonest plan must occur to count as more than one writer's whim.
const MIN_COUNT: usize = 5;
/// Facts to a sentence, where training showed nothing about a slot.
const PLAIN_SENTENCE_FACTS: usize = 3;

/// It backs off from the same values, to the same slots, to larger records cut down to these slots.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TopFrequent {
    by_values: BTreeMap<String, Shape>,
    by_slots: BTreeMap<String, Shape>,
}

impl TopFrequent {
    /// Learns from records in schema order, each with a plan. Those that leave a fact unsaid
    /// count for the facts that they say.
    pub fn learn<'a>(examples: impl IntoIterator<Item = (&'a [KnownSlot], &'a Plan)>) -> Self {
        let mut by_values: BTreeMap<String, Tally> = BTreeMap::new();
        let mut all = Tally::new();
        for (slots, plan) in examples {
            let said: Vec<KnownSlot> =
                slots.iter().copied().filter(|known| plan.place(known.fact).is_some()).collect();
            let slot_of = |fact: usize| said.iter().find(|known| known.fact == fact).map(|known| known.slot);
            let shape: Shape = plan
                .sentences()
                .iter()
                .map(|steps| steps.iter().filter_map(|step| slot_of(step.fact)).collect())
                .collect();
            *by_values.entry(values_key(&said)).or_default().entry(shape.clone()).or_default() += 1;
            *all.entry(shape).or_default() += 1;
        }

        let mut exact: BTreeMap<String, Tally> = BTreeMap::new();
        let mut cut_down: BTreeMap<String, Tally> = BTreeMap::new();
        for (shape, count) in all {
            let slots: Vec<usize> = shape.concat();
            for subset in 1..1usize << slots.len() {
                let kept: Vec<usize> =
                    (0..slots.len()).filter(|bit| subset >> bit & 1 == 1).map(|bit| slots[bit]).collect();
                *cut_down.entry(slots_key(&kept)).or_default().entry(restrict(&shape, &kept)).or_default() +=
                    count;
            }
            exact.entry(slots_key(&slots)).or_default().insert(shape, count);
        }
        let mut by_slots = winners(cut_down, 1);
        by_slots.extend(winners(exact, MIN_COUNT));
        Self { by_values: winners(by_values, MIN_COUNT), by_slots }
    }

    /// A plan that says every one of `slots`, which are a whole record's in schema order.
    pub fn plan(&self, slots: &[KnownSlot]) -> Plan {
        let indices: Vec<usize> = slots.iter().map(|known| known.slot).collect();
        let to_plan = |shape: &Shape| {
            let fact_of =
                |slot: &usize| slots.iter().find(|known| known.slot == *slot).map(|known| known.fact);
            let sentences =
                shape.iter().map(|sentence| sentence.iter().filter_map(fact_of).collect()).collect();
            Plan::new::<usize>(sentences, slots.len()).ok().filter(|plan| plan.steps().count() == slots.len())
        };
        let plain: Shape = indices.chunks(PLAIN_SENTENCE_FACTS).map(<[usize]>::to_vec).collect();
        let shapes =
            [self.by_values.get(&values_key(slots)), self.by_slots.get(&slots_key(&indices)), Some(&plain)];
        shapes.into_iter().flatten().find_map(to_plan).expect("the plain shape says each slot once")
    }
}

fn restrict(shape: &Shape, kept: &[usize]) -> Shape {
    let sentences =
        shape.iter().map(|sentence| sentence.iter().copied().filter(|slot| kept.contains(slot)).collect());
    sentences.filter(|sentence: &Vec<usize>| !sentence.is_empty()).collect()
}

fn winners(tallies: BTreeMap<String, Tally>, min_count: usize) -> BTreeMap<String, Shape> {
    let winner = |(key, tally): (String, Tally)| {
        let (shape, count) =
            tally.into_iter().max_by_key(|(shape, count)| (*count, std::cmp::Reverse(shape.len())))?;
        (count >= min_count).then_some((key, shape))
    };
    tallies.into_iter().filter_map(winner).collect()
}

fn slots_key(slots: &[usize]) -> String {
    let mut slots = slots.to_vec();
    slots.sort_unstable();
    slots.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

fn values_key(slots: &[KnownSlot]) -> String {
    slots
        .iter()
        .map(|known| format!("{}={}", known.slot, known.value.unwrap_or(0)))
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(slots: &[(usize, usize)]) -> Vec<KnownSlot> {
        slots
            .iter()
            .enumerate()
            .map(|(fact, &(slot, value))| KnownSlot { fact, slot, value: Some(value) })
            .collect()
    }

    #[test]
    fn backs_off_step_by_step() {
        let seen = [
            (record(&[(0, 0), (1, 0), (2, 0)]), "3 1 / 2", 5),
            (record(&[(0, 0), (1, 1), (2, 0)]), "1 / 3 2", 6),
            (record(&[(0, 0), (1, 2), (2, 0)]), "2 3 1", 1),
        ]
        .map(|(slots, plan, count)| (slots, Plan::parse(plan, 3).unwrap(), count));
        let planner =
            TopFrequent::learn(seen.iter().flat_map(|(slots, plan, count)| vec![(&slots[..], plan); *count]));
        let plan = |slots| planner.plan(&record(slots)).to_string();
        assert_eq!(plan(&[(0, 0), (1, 0), (2, 0)]), "3 1 / 2", "the same values");
        assert_eq!(plan(&[(0, 0), (1, 2), (2, 0)]), "1 / 3 2", "too rare, so the same slots");
        assert_eq!(plan(&[(1, 0), (2, 0)]), "2 1", "cut down from larger records");
        assert_eq!(plan(&[(0, 0), (1, 0), (2, 0), (3, 0)]), "1 2 3 / 4", "an unseen slot");
    }
}
