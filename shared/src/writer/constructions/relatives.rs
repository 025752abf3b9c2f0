//! Relative clauses and appositions, after a value or between a subject and its verb.

use super::{
    automaton::{Grammar, Moves, Next, Scope, Series, State},
    costs::{INTERRUPTION, NOUN_FOR_VERB, RELATIVE, SECOND_VERB, SHARED_VERB},
    phrase::{Form, Phrase},
};
use crate::writer::{
    lattice::Cost,
    part::Part,
    phrasebook::{Topic, ValueType},
};

impl Grammar<'_> {
    pub(super) fn relative_pronoun(&self, entity: Option<usize>, for_things: &'static str) -> &'static str {
        if entity.is_some_and(|entity| self.sentence.referent(entity).is_person) { "who" } else { for_things }
    }

    /// The verb, or first an apposition, a participle or a relative clause in commas.
    pub(super) fn open_predicate(&self, state: State, moves: &mut Moves) {
        moves.words("", 0, State { next: Next::Verb(None), ..state });
        if !self.is_plain_only && self.goes_on(state, state.item + 1) {
            let inside = State { scope: Scope::Interruption, ..state };
            self.open_relative(inside, State { verbs: Series::Closed, ..inside }, INTERRUPTION, moves);
            let is_place = self.sentence.items[state.item].wording().topic == Some(Topic::Place);
            for modifier in &self.phrases[state.item].modifiers {
                let cost = match modifier.form {
                    Form::Appositive => INTERRUPTION,
                    Form::Prepositional if is_place => INTERRUPTION,
                    Form::Participial => INTERRUPTION + 1,
                    Form::Progressive => INTERRUPTION + 3,
                    _ => continue,
                };
                // With no noun before it, a second modifier would be read of the first one's value.
                let form = if modifier.form == Form::Participial { modifier.form } else { Form::Verb };
                moves.phrase(&Part::words(","), &Phrase { form, ..modifier.clone() }, cost, inside);
            }
        }
    }

    /// "Bo Lind, its director, is Swedish": a flipped item between its value and a verb about that.
    pub(super) fn appose_flip(&self, state: State, moves: &mut Moves) {
        let Some(next) = self.sentence.items.get(state.item + 1) else { return };
        if self.goes_on(state, state.item + 1) && !next.is_flipped {
            let nouns = self.phrases[state.item].verbs.iter().filter(|verb| verb.form == Form::Appositive);
            for noun in nouns.map(Phrase::without_first_word) {
                let lead =
                    [self.sentence.flipped_subject(&self.sentence.items[state.item]), Part::words(",")]
                        .concat();
                let noun =
                    Phrase { is_first_choice: false, cost: noun.cost.saturating_sub(NOUN_FOR_VERB), ..noun };
                moves.phrase(&lead, &noun, SHARED_VERB, State { scope: Scope::Interruption, ..state });
            }
        }
    }

    /// A relative clause about the last value, or what is left of one without its "which is".
    pub(super) fn describe_value(&self, state: State, moves: &mut Moves) {
        let (item, before) = (&self.sentence.items[state.item], self.sentence.items[state.item - 1].facts[0]);
        let inside = State { subject: item.about(), verbs: Series::Single, scope: Scope::Relative, ..state };
        let outer = state.subject.filter(|_| state.scope == Scope::Main && state.verbs == Series::Single);
        let apposition = State {
            verbs: Series::Closed,
            scope: outer.map_or(Scope::Relative, Scope::Apposition),
            ..inside
        };
        self.open_relative(inside, apposition, RELATIVE, moves);
        let lexicon = self.sentence.lexicon;
        let follows_place = lexicon.value_is(before, ValueType::Place);
        let is_persons_person = [lexicon.subject_of(before), item.subject]
            .iter()
            .all(|&entity| lexicon.referents[entity].is_person);
        for modifier in self.phrases[state.item].modifiers.iter().filter(|_| !item.is_flipped) {
            match modifier.form {
                Form::Appositive => moves.phrase(&Part::words(","), modifier, RELATIVE - 1, apposition),
                // A participle could be read of the subject too. It would be after a place, or after one of its
                // own sort, and elsewhere it goes first only where a "which" has come already.
                Form::Participial if !follows_place && !is_persons_person => {
                    let cost = if state.scope == Scope::Main { RELATIVE + 2 } else { RELATIVE - 1 };
                    let phrase = Phrase { form: Form::Verb, ..modifier.clone() };
                    moves.phrase(&Part::words(","), &phrase, cost, State { subject: None, ..inside });
                }
                _ => {}
            }
        }
    }

    /// "is owned by Rook Mills, a subsidiary of Tern Ltd, and was founded in 1961". After a clause with a verb of
    /// its own, the next verb could be that one's too.
    pub(super) fn close_apposition(&self, state: State, after: Form, moves: &mut Moves) {
        let Scope::Apposition(subject) = state.scope else { return };
        let to = State { next: Next::Verb(None), subject: Some(subject), scope: Scope::Main, ..state };
        if matches!(after, Form::Kind | Form::Appositive) && self.goes_on(to, state.item) {
            moves.words(", and", SECOND_VERB, to);
        }
    }

    /// ", which…" or ", whose…" about the state's subject, and ", a…", which goes on as `apposition`.
    fn open_relative(&self, state: State, apposition: State, cost: Cost, moves: &mut Moves) {
        let is_interruption = state.scope == Scope::Interruption;
        moves.words(
            &format!(", {}", self.relative_pronoun(state.subject, "which")),
            cost + Cost::from(is_interruption) * 2,
            State { next: Next::Verb(None), ..state },
        );
        for (noun, phrase) in &self.phrases[state.item].nouns {
            let after = State { subject: state.subject.filter(|_| is_interruption), ..state };
            let lead = [&Part::words(", whose"), &noun[..]].concat();
            moves.phrase(&lead, phrase, cost + Cost::from(is_interruption), after);
        }
        if !self.is_plain_only && !self.sentence.items[state.item].is_flipped {
            moves.words(", a", cost - 1, State { next: Next::Noun(0), ..apposition });
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn goes_on_after_an_apposition_and_never_after_a_relative_clause() {
        let facts =
            "Tarn Works: owned by = Rook Mills; Rook Mills > parent company = Tern Ltd; founding date = 1961";
        assert_eq!(
            best(facts, "1 2 3"),
            "Tarn Works is owned by Rook Mills, a subsidiary of Tern Ltd, and was founded in 1961."
        );
        let ambiguous =
            "Tarn Works is owned by Rook Mills, which is a subsidiary of Tern Ltd, and was founded in 1961.";
        assert!(!builds(facts, "1 2 3", ambiguous));
    }

    #[test]
    fn sets_a_flipped_role_after_its_value() {
        let facts = "Harnau: borders = Orby; capital = Velm; Velm > population = 900";
        assert!(builds(facts, "1 / <2 3", "Velm, its capital, has a population of 900."));
    }

    #[test]
    fn sets_a_place_between_a_name_and_its_verb() {
        let facts = "Vale Inn: located in = Hayle; instance of = inn";
        assert_eq!(best(facts, "1 2"), "Vale Inn, in Hayle, is an inn.");
        assert!(!builds(facts, "1 2", "Vale Inn is in Hayle, which is an inn."));
    }
}
