//! New texts from the corpus's sentences, for the plans that people ask for and writers never
//! chose: many short sentences, rare orders, a late or unsaid name, and many unsaid facts.

use std::collections::BTreeMap;

use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};
use shared::{facts::Slot, papers::mehta::Schema};

use super::restaurant_text::{PlannedText, Sentence};

/// Sentences by the order of their slots.
struct Bank<'a> {
    all: Vec<&'a Sentence>,
    by_order: Vec<Vec<&'a Sentence>>,
    single_fact: Vec<&'a Sentence>,
}

impl<'a> Bank<'a> {
    fn new(all: Vec<&'a Sentence>) -> Self {
        let mut by_order: BTreeMap<Vec<&str>, Vec<&Sentence>> = BTreeMap::new();
        for sentence in &all {
            by_order
                .entry(sentence.facts.iter().map(|slot| slot.name.as_str()).collect())
                .or_default()
                .push(sentence);
        }
        let single_fact = all.iter().copied().filter(|sentence| sentence.facts.len() == 1).collect();
        Self { all, by_order: by_order.into_values().collect(), single_fact }
    }

    /// Often draws the order first, so that rare orders get their turn.
    fn draw(&self, terse: bool, rng: &mut impl Rng) -> Option<&'a Sentence> {
        let pool = match (terse, rng.random_bool(0.5)) {
            (true, _) => &self.single_fact,
            (false, true) => self.by_order.choose(rng)?,
            (false, false) => &self.all,
        };
        pool.choose(rng).copied()
    }
}

pub fn recombine(
    texts: &[PlannedText],
    schema: &Schema,
    count: usize,
    rng: &mut impl Rng,
) -> Vec<PlannedText> {
    let has_name = |sentence: &Sentence| {
        sentence.facts.iter().any(|slot| schema.find(&slot.name) == schema.find("name"))
    };
    let openers = Bank::new(
        texts.iter().map(|text| &text.sentences[0]).filter(|sentence| has_name(sentence)).collect(),
    );
    // These stand anywhere, since they lean on no other sentence.
    let stands_alone = |sentence: &&Sentence| {
        let links = ["also", "however", "too", "but", "though", "and"];
        let leans = sentence.refers_back
            || links.contains(&sentence.tokens[0].as_str())
            || sentence.tokens.iter().any(|token| links[..3].contains(&token.as_str()));
        !leans && !has_name(sentence)
    };
    let followers =
        Bank::new(texts.iter().flat_map(|text| &text.sentences[1..]).filter(stands_alone).collect());

    let text = |_| {
        let terse = rng.random_bool(0.25);
        let mut sentences: Vec<Sentence> = Vec::new();
        let mut free: Vec<usize> = (0..schema.slots.len()).collect();
        let opens = rng.random_bool(0.92);
        for attempt in 0..rng.random_range(1..if terse { 40 } else { 12 }) {
            let drawn = if attempt == 0 && opens {
                openers.draw(terse && rng.random_bool(0.5), rng)
            } else {
                followers.draw(terse, rng)
            };
            let Some(sentence) = drawn else { continue };
            let slots: Vec<usize> =
                sentence.facts.iter().filter_map(|slot| schema.find(&slot.name)).collect();
            if slots.iter().all(|slot| free.contains(slot)) {
                free.retain(|slot| !slots.contains(slot));
                sentences.push(sentence.clone());
            }
        }
        if rng.random_bool(0.2) {
            sentences.shuffle(rng);
        }
        let unsaid_share = *[0.0, 0.0, 0.5, 1.0].choose(rng)?;
        free.retain(|_| rng.random_bool(unsaid_share));
        let any_value = |&slot: &usize| {
            let spec = &schema.slots[slot];
            Slot::new(&spec.name, spec.values.choose(rng).unwrap_or(&spec.name))
        };
        let unsaid = free.iter().map(any_value).collect();
        (!sentences.is_empty()).then_some(PlannedText { sentences, unsaid })
    };
    (0..count).filter_map(text).collect()
}
