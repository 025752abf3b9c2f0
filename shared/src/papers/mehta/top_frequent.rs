//! Mehta et al.'s top-frequent planner (their section 2.1): the commonest plan in training.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{KnownSlot, consensus::agreement};
use crate::plan::Plan;

/// The shipped bundle whose planner serves the writer too.
pub const TOP_FREQUENT_MODEL: &str = "lstm-position";

/// A plan over a schema's slots, so that it serves any record that has them.
type Shape = Vec<Vec<usize>>;
type Tally = BTreeMap<Shape, usize>;

/// How often the commonest plan for some values must occur to be more than one writer's habit.
const MIN_COUNT: usize = 10;
/// How many plans a consensus needs before the next back-off is passed over.
const MIN_SUPPORT: usize = 20;
/// Facts to a sentence, where training showed nothing about a slot.
const PLAIN_SENTENCE_FACTS: usize = 3;

/// Most combinations of values are unseen or rare. The back-off pools every record that has these
/// slots, figures where this one has figures, cuts their plans down to them, and takes the plan
/// whose runs of two and three slots are commonest. The next back-off ignores the figures.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TopFrequent {
    by_values: BTreeMap<String, Shape>,
    by_figures: BTreeMap<String, Shape>,
    by_slots: BTreeMap<String, Shape>,
}

impl TopFrequent {
    /// Learns from records in schema order, each with a plan. Those that leave a fact unsaid
    /// count for the facts that they say.
    pub fn learn<'a>(examples: impl IntoIterator<Item = (&'a [KnownSlot], &'a Plan)>) -> Self {
        let [mut by_values, mut by_figures, mut by_slots]: [BTreeMap<String, Tally>; 3] = Default::default();
        let mut alike: BTreeMap<(String, Shape), (Vec<KnownSlot>, usize)> = BTreeMap::new();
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
            alike.entry((figures_key(&said), shape)).or_insert((said, 0)).1 += 1;
        }
        for ((_, shape), (said, count)) in alike {
            for subset in 1..1usize << said.len() {
                let kept: Vec<KnownSlot> =
                    (0..said.len()).filter(|bit| subset >> bit & 1 == 1).map(|bit| said[bit]).collect();
                let shape = restrict(&shape, &kept.iter().map(|known| known.slot).collect::<Vec<usize>>());
                *by_figures.entry(figures_key(&kept)).or_default().entry(shape.clone()).or_default() += count;
                *by_slots.entry(slots_key(&kept)).or_default().entry(shape).or_default() += count;
            }
        }
        let choose = |tallies: BTreeMap<String, Tally>, choice: fn(&Tally) -> Option<&Shape>| {
            tallies.into_iter().filter_map(|(key, tally)| Some((key, choice(&tally)?.clone()))).collect()
        };
        Self {
            by_values: choose(by_values, commonest),
            by_figures: choose(by_figures, |tally| {
                consensus(tally).filter(|_| tally.values().sum::<usize>() >= MIN_SUPPORT)
            }),
            by_slots: choose(by_slots, consensus),
        }
    }

    /// A plan that says every one of `slots`, which are a whole record's in schema order.
    pub fn plan(&self, slots: &[KnownSlot]) -> Plan {
        let to_plan = |shape: &Shape| {
            let fact_of =
                |slot: &usize| slots.iter().find(|known| known.slot == *slot).map(|known| known.fact);
            let sentences =
                shape.iter().map(|sentence| sentence.iter().filter_map(fact_of).collect()).collect();
            Plan::new::<usize>(sentences, slots.len()).ok().filter(|plan| plan.steps().count() == slots.len())
        };
        let plain: Shape = slots
            .chunks(PLAIN_SENTENCE_FACTS)
            .map(|run| run.iter().map(|known| known.slot).collect())
            .collect();
        let shapes = [
            self.by_values.get(&values_key(slots)),
            self.by_figures.get(&figures_key(slots)),
            self.by_slots.get(&slots_key(slots)),
            Some(&plain),
        ];
        shapes.into_iter().flatten().find_map(to_plan).expect("the plain shape says each slot once")
    }
}

fn restrict(shape: &Shape, kept: &[usize]) -> Shape {
    let sentences =
        shape.iter().map(|sentence| sentence.iter().copied().filter(|slot| kept.contains(slot)).collect());
    sentences.filter(|sentence: &Vec<usize>| !sentence.is_empty()).collect()
}

fn commonest(tally: &Tally) -> Option<&Shape> {
    tally
        .iter()
        .filter(|(_, count)| **count >= MIN_COUNT)
        .max_by_key(|(_, count)| **count)
        .map(|(shape, _)| shape)
}

fn consensus(tally: &Tally) -> Option<&Shape> {
    let weighted: Vec<(&[Vec<usize>], f32)> =
        tally.iter().map(|(shape, &count)| (&shape[..], count as f32)).collect();
    tally.keys().zip(agreement(&weighted)).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(shape, _)| shape)
}

fn key(slots: &[KnownSlot], detail: fn(&KnownSlot) -> usize) -> String {
    slots.iter().map(|known| format!("{}={}", known.slot, detail(known))).collect::<Vec<_>>().join(" ")
}

fn values_key(slots: &[KnownSlot]) -> String {
    key(slots, |known| known.value.unwrap_or(0))
}

fn figures_key(slots: &[KnownSlot]) -> String {
    key(slots, |known| known.is_figure.into())
}

fn slots_key(slots: &[KnownSlot]) -> String {
    key(slots, |_| 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(slots: &[(usize, usize)]) -> Vec<KnownSlot> {
        slots
            .iter()
            .enumerate()
            .map(|(fact, &(slot, value))| KnownSlot { fact, slot, value: Some(value), is_figure: value > 5 })
            .collect()
    }

    #[test]
    fn backs_off_step_by_step() {
        let seen = [
            (record(&[(0, 0), (1, 0), (2, 0)]), "3 1 / 2", 10),
            (record(&[(0, 0), (1, 1), (2, 0)]), "1 / 3 2", 15),
            (record(&[(0, 0), (1, 2), (2, 0)]), "2 3 1", 1),
            (record(&[(0, 0), (1, 6), (2, 0)]), "1 3 / 2", 20),
        ]
        .map(|(slots, plan, count)| (slots, Plan::parse(plan, 3).unwrap(), count));
        let planner =
            TopFrequent::learn(seen.iter().flat_map(|(slots, plan, count)| vec![(&slots[..], plan); *count]));
        let plan = |slots| planner.plan(&record(slots)).to_string();
        assert_eq!(plan(&[(0, 0), (1, 0), (2, 0)]), "3 1 / 2", "the same values");
        assert_eq!(plan(&[(0, 0), (1, 2), (2, 0)]), "1 / 3 2", "too rare, so the same slots");
        assert_eq!(plan(&[(0, 0), (1, 7), (2, 0)]), "1 3 / 2", "another figure");
        assert_eq!(plan(&[(1, 0), (2, 0)]), "2 1", "cut down from larger records");
        assert_eq!(plan(&[(0, 0), (1, 0), (2, 0), (3, 0)]), "1 2 3 / 4", "an unseen slot");
    }
}
