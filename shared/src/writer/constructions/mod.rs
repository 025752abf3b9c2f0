//! Every true and grammatical way to join one sentence's wordings in the plan's order.

mod absolutes;
mod additives;
mod automaton;
mod clefts;
mod coordination;
mod costs;
mod fill;
mod flips;
mod fronting;
mod impersonals;
mod items;
mod joins;
mod kinds;
mod modifiers;
mod noun_clauses;
mod noun_phrases;
mod openings;
mod participles;
mod partitives;
mod phrase;
mod references;
mod relatives;
mod roles;
mod scenes;
mod shared_objects;
mod styled;
mod tails;
#[cfg(test)]
pub mod testing;
mod verbs;

use automaton::Grammar;
use items::Items;
use phrase::{Form, Phrases};

use super::{
    lattice::{Cost, Lattice},
    lexicalization::Lexicalization,
    part::Part,
    referent::Case,
};
use crate::plan::Script;

/// How much more than its cheapest wording a sentence may cost to meet a word count, with so much more for each item.
const REACH: Cost = 12;
const REACH_PER_ITEM: Cost = 5;

pub struct Aggregation<'a> {
    sentence: Items<'a>,
    phrases: Vec<Phrases>,
}

impl<'a> Aggregation<'a> {
    pub fn new(lexicon: &'a Lexicalization, script: &'a Script) -> Self {
        let sentence = Items::new(lexicon, script);
        let phrases = (0..sentence.items.len()).map(|index| sentence.phrases(index)).collect();
        Self { sentence, phrases }
    }

    pub fn name(&self, entity: usize, is_bare: bool) -> Part {
        self.sentence.name(entity, is_bare)
    }

    pub fn lattice(&self) -> Lattice {
        Grammar::lattice(
            &self.sentence,
            &self.phrases,
            false,
            REACH + REACH_PER_ITEM * self.phrases.len() as Cost,
        )
    }

    /// The first wordings, joined by "and" and by relative clauses alone.
    pub fn plain(&self) -> Vec<Part> {
        Grammar::lattice(&self.sentence, &self.phrases, true, 0).cheapest(None).expect("a lattice has a path")
    }

    /// What a writer in bundle format 2 or 3 reads: each item's subject and its likeliest phrases.
    pub fn wordings(&self) -> Vec<Part> {
        let (mut shown, items) = (Vec::new(), &self.sentence.items);
        let has_kind = items.iter().any(|item| item.is_kind());
        for (index, (item, phrases)) in items.iter().zip(&self.phrases).enumerate() {
            let mut parts = Vec::new();
            if item.is_flipped {
                parts.extend(Part::words("=").into_iter().chain(self.sentence.flipped_subject(item)));
            } else if index == 0 || items[index - 1].about() != item.about() {
                parts.extend(self.sentence.references(index, Case::Subject).remove(0).parts);
                parts.push(Part::word(":"));
            }
            let verb = phrases.verbs.iter().filter(|verb| verb.is_first_choice).min_by_key(|verb| verb.cost);
            let noun = phrases.nouns.first().map(|(noun, clause)| {
                [&noun[..], if verb.is_some() { &[] } else { &clause.segment.parts[..] }].concat()
            });
            // Only a modifier that its verb does not show already.
            let is_new = |parts: &[Part]| verb.is_none_or(|verb| !verb.segment.parts.ends_with(parts));
            let modifier = phrases.modifiers.iter().filter(|modifier| {
                modifier.next == index + 1 && modifier.cost == 0 && modifier.form != Form::With
            });
            let modifier = modifier
                .map(|modifier| &modifier.segment.parts)
                .find(|parts| is_new(parts))
                .filter(|_| has_kind || item.is_flipped && index == 0);
            let premodifier =
                phrases.premodifiers.first().filter(|_| has_kind).map(|before| before.segment.parts.clone());
            let verb = verb.or(phrases.clauses.first());
            let forms = [verb.map(|verb| verb.segment.parts.clone()), noun, modifier.cloned(), premodifier];
            parts.extend(forms.into_iter().flatten().collect::<Vec<Vec<Part>>>().join(&Part::word("|")));
            shown.extend(parts.into_iter().map(|part| Part { fact: Some(item.facts[0]), ..part }));
            shown.push(Part::word(";"));
        }
        shown
    }
}
