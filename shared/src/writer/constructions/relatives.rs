//! Relative clauses and appositions, after a value or between a subject and its verb.

use super::{
    automaton::{Grammar, Moves, Next, Scope, Series, State},
    costs::INTERRUPTION,
    phrase::Form,
};
use crate::writer::{lattice::Cost, part::Part, phrasebook::Topic};

impl Grammar<'_> {
    pub(super) fn relative_pronoun(&self, entity: Option<usize>, for_things: &'static str) -> &'static str {
        if entity.is_some_and(|entity| self.sentence.referent(entity).is_person) { "who" } else { for_things }
    }

    /// The verb, or first an apposition, a participle or a relative clause in commas.
    pub(super) fn open_predicate(&self, state: State, moves: &mut Moves) {
        moves.words("", 0, State { next: Next::Verb(None), ..state });
        if !self.is_plain_only && self.goes_on(state, state.item + 1) {
            let inside = State { scope: Scope::Interruption, ..state };
            self.open_relative(inside, INTERRUPTION, moves);
            let is_place = self.sentence.items[state.item].wording().topic == Some(Topic::Place);
            for modifier in &self.phrases[state.item].modifiers {
                if matches!(modifier.form, Form::Participial | Form::Appositive)
                    || is_place && modifier.form == Form::Prepositional
                {
                    moves.phrase(&Part::words(","), modifier, INTERRUPTION, inside);
                }
            }
        }
    }

    /// ", which…", ", whose…" or ", a…", about the state's subject.
    pub(super) fn open_relative(&self, state: State, cost: Cost, moves: &mut Moves) {
        let is_interruption = state.scope == Scope::Interruption;
        moves.words(
            &format!(", {}", self.relative_pronoun(state.subject, "which")),
            cost + Cost::from(is_interruption) * 2,
            State { next: Next::Verb(None), ..state },
        );
        for (noun, phrase) in &self.phrases[state.item].nouns {
            let after = State { subject: state.subject.filter(|_| is_interruption), ..state };
            moves.phrase(
                &Part::words(&format!(", whose {noun}")),
                phrase,
                cost + Cost::from(is_interruption),
                after,
            );
        }
        if !self.is_plain_only && !self.sentence.items[state.item].is_flipped {
            moves.words(", a", cost - 1, State { next: Next::Noun(0), verbs: Series::Closed, ..state });
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn sets_a_place_between_a_name_and_its_verb() {
        let facts = "Vale Inn: located in = Hayle; instance of = inn";
        assert_eq!(best(facts, "1 2"), "Vale Inn, in Hayle, is an inn.");
        assert!(!builds(facts, "1 2", "Vale Inn is in Hayle, which is an inn."));
    }
}
