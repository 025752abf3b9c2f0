//! A field whose values the plan has parted: "one of its capitals was Aachen", and "another was Tournai".

use super::{
    automaton::{Grammar, Moves, State},
    costs::NOUN_FOR_VERB,
    items::{Item, Precedent},
    phrase::Form,
};
use crate::{
    english::{Clause, Complement, is_mass, plural},
    writer::{lattice::Cost, part::Part, referent::Case},
};

/// Without a "the" or "its" that would make a part the whole.
pub fn indefinite(item: &Item, clause: Clause) -> Clause {
    let rest = match (clause.complement, clause.rest.split_once(' '), item.values.len()) {
        _ if !item.is_partial => return clause,
        (Complement::Noun, Some(("the", noun)), 1) | (Complement::Possession, Some(("its", noun)), 1) => {
            format!("a {noun}")
        }
        (.., 1) => clause.rest.replace(" as its ", " as a "),
        _ => clause.rest.replace(" as its ", " among its "),
    };
    clause.with_rest(&rest)
}

/// The word that picks out this value among its field's.
pub fn determiner(item: &Item) -> &'static str {
    if item.precedent == Precedent::SameField { "another" } else { "one" }
}

impl Grammar<'_> {
    pub(super) fn say_partitive(&self, state: State, moves: &mut Moves) {
        let (sentence, index) = (self.sentence, state.item);
        let item = &sentence.items[index];
        let is_part = item.is_partial && item.values.len() == 1 && !item.is_flipped && !item.is_kind();
        let Some(noun) = sentence.noun(item).filter(|noun| is_part && !item.is_verbatim() && !is_mass(noun))
        else {
            return;
        };
        let verb = Clause::parse("is").with_rest(&item.worded.slot).inflected(sentence.is_past(item), false);
        let has_verb = item.says.first().is_some_and(|say| say.1 == 0 && say.0.has_full_verb());
        let cost = Cost::from(has_verb) * NOUN_FOR_VERB + Cost::from(item.precedent != Precedent::SameField);
        let rest = sentence.fill(item, &format!("{} {verb}", plural(&noun)));
        let phrase = sentence.phrase(index, rest, Form::Noun, cost);
        for owner in sentence.references(index, Case::Possessive) {
            let cost = owner.cost + owner.as_possessive();
            let lead = [Part::words(&format!("{} of", determiner(item))), owner.parts].concat();
            moves.phrase(&lead, &phrase, cost, State { subject: None, ..state });
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn calls_no_part_the_whole() {
        let facts = "Harnau: capital = Velm; capital = Orby";
        assert!(builds(facts, "1", "One of Harnau's capitals is Velm."));
        assert_eq!(best(facts, "1 / 2").split(". ").last(), Some("Another of its capitals is Orby."));
        assert!(!builds(facts, "1", "Harnau's capital is Velm."));
        assert!(!builds(facts, "1", "Another of Harnau's capitals is Velm."));
        assert!(!builds("Harnau: capital = Velm", "1", "One of Harnau's capitals is Velm."));
    }
}
