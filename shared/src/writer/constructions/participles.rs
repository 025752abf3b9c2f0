//! A phrase that trails its clause: "It makes lenses, employing 40 people", and "It is 57 km long, with 4 lanes".

use super::{
    automaton::{Grammar, Moves, Scope, Series, State},
    costs::TRAILING,
    items::{Item, Items, Precedent},
    phrase::{Form, Phrase},
};
use crate::{
    english::{Clause, Tense},
    value::Type,
    writer::{lattice::Cost, part::Part, phrasebook::Topic},
};

/// Only two lasting states may be joined so. After "was founded in 1947", the phrase would hold of that year.
fn is_state(item: &Item) -> bool {
    let is_lasting =
        matches!(item.wording().topic, Some(Topic::Work | Topic::Content | Topic::Measure | Topic::Money));
    is_lasting
        && item.lead.tense == Tense::Present
        && !item.is_flipped
        && !item.is_verbatim()
        && !item.values.is_empty()
}

impl Items<'_> {
    pub(super) fn participles(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let says =
            item.says.iter().filter(|say| index > 0 && is_state(item) && say.0.tense == Tense::Present);
        let phrase = |(say, cost): &(Clause, Cost)| {
            let parts = self.fill(item, &say.participial()?);
            Some(self.phrase(index, parts, Form::Verb, cost + self.repetition(index, say)))
        };
        says.filter_map(phrase).collect()
    }
}

impl Grammar<'_> {
    pub(super) fn add_trailing(&self, state: State, after: Form, moves: &mut Moves) {
        let [before, item] = [state.item - 1, state.item].map(|index| &self.sentence.items[index]);
        let follows_verb = matches!(after, Form::Verb | Form::Headed(_)) && state.verbs != Series::Open;
        let is_open = follows_verb && state.scope == Scope::Main && item.precedent != Precedent::SameField;
        if !is_open || before.subject != item.subject || !is_state(before) || !is_state(item) {
            return;
        }
        let phrases = &self.phrases[state.item];
        // After a name, "with" would be read of that one.
        let may_have = before.worded.ty != Type::Name;
        let possessions = phrases.modifiers.iter().filter(|modifier| may_have && modifier.form == Form::With);
        // In "has a steel frame, costing $900", the frame would.
        let participles = phrases.participles.iter().filter(|_| before.lead.has_full_verb());
        for phrase in participles.chain(possessions) {
            let phrase = Phrase { form: Form::Verb, ..phrase.clone() };
            moves.phrase(&Part::words(","), &phrase, TRAILING, State { subject: None, ..state });
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn trails_a_state_and_never_an_event() {
        let facts = "Tarn Works: product or material produced = software; employees = 40; inception = 1947; owned by = Rook Mills";
        assert_eq!(best(facts, "2"), "Tarn Works employs 40 people.");
        assert!(builds(facts, "1 2", "Tarn Works produces software, employing 40 people."));
        assert!(!builds(facts, "3 2", "Tarn Works was founded in 1947, employing 40 people."));
        assert!(!builds(
            "Swift: frame colour = teal; price = $900",
            "1 2",
            "Swift has a teal frame, costing $900."
        ));
        assert!(!builds(facts, "4 2", "Tarn Works is owned by Rook Mills, with 40 employees."));
    }
}
