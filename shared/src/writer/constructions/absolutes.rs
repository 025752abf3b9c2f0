//! "It was a monarchy, with Velm as its capital."

use super::{
    automaton::{Grammar, Moves, Scope, Series, State},
    costs::{ABSOLUTE, NOUN_FOR_VERB, SHARED_VERB},
    phrase::{Form, Phrase},
    references::Mention,
};
use crate::{
    english::{Complement, is_plural},
    writer::{
        lattice::Cost,
        part::Part,
        phrasebook::{Mark, ValueType},
        referent::Case,
    },
};

impl Grammar<'_> {
    fn is_role(&self, index: usize) -> bool {
        let item = &self.sentence.items[index];
        !item.is_flipped && !item.is_partial && item.lead.complement == Complement::Role
    }

    /// It follows only what or where the subject is. After an object, "its" could be that one's, and after
    /// "was founded in 1204" it would hold of that year.
    pub(super) fn add_absolute(&self, state: State, after: Form, moves: &mut Moves) {
        let (sentence, index) = (self.sentence, state.item);
        let item = &sentence.items[index];
        let (link, cost) = match after {
            _ if self.is_plain_only
                || state.scope != Scope::Main
                || state.verbs == Series::Open
                || state.subject != Some(item.subject)
                || item.is_verbatim() =>
            {
                return;
            }
            Form::With if self.is_role(index - 1) && self.is_role(index) => ("and", SHARED_VERB),
            Form::Kind | Form::Prepositional => (", with", ABSOLUTE),
            Form::Headed(head) if matches!(head.complement, Complement::Noun | Complement::Preposition) => {
                (", with", ABSOLUTE)
            }
            _ => return,
        };
        // Its value comes before its "its", so it also serves a flipped item.
        let is_role = !item.wording().has(Mark::Region) && !item.is_kind() && item.lead.rest != "a _";
        let serves_flip = item.is_flipped && !item.is_partial && is_role && item.worded.ty.is_text();
        let Some(noun) = sentence
            .noun(item)
            .filter(|noun| self.is_role(index) || serves_flip && is_plural(noun) == (item.values.len() > 1))
        else {
            return;
        };
        let mut owners = sentence.references(index, Case::Possessive).into_iter();
        if let Some(owner) = owners.find(|owner| owner.mention == Mention::Pronoun) {
            let parts =
                sentence.fill_with(item, &format!("{} as @'s {noun}", item.worded.slot), &owner.parts, false);
            let has_verb = item.is_flipped
                && !item.wording().flips.is_empty()
                && !sentence.lexicon.value_is(item.facts[0], ValueType::Place);
            let phrase = sentence.phrase(index, parts, Form::With, Cost::from(has_verb) * NOUN_FOR_VERB);
            moves.phrase(
                &Part::words(link),
                &Phrase { needs_comma: true, last: None, ..phrase },
                cost,
                state,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn follows_what_the_subject_is_and_never_an_object() {
        let facts = "Harnau: instance of = country; basic form of government = monarchy; capital = Velm; replaces = Orby; inception = 1204";
        assert_eq!(
            best(facts, "1 / 2 3"),
            "Harnau is a country. It is a monarchy, with Velm as its capital."
        );
        assert!(!builds(facts, "4 3", "Harnau replaced Orby, with Velm as its capital."));
        assert!(!builds(facts, "5 3", "Harnau was founded in 1204, with Velm as its capital."));
    }
}
