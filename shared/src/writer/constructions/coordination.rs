//! Series of verbs, which share an auxiliary where they can, and series of clauses.

use super::{
    automaton::{Grammar, Moves, Next, Scope, Series, State},
    costs::{LATE_KIND, LONG_SERIES, RELATIVE, SECOND_CLAUSE, SECOND_VERB, SEMICOLON, SHARED_VERB},
    items::Precedent,
    phrase::{Form, Head},
};
use crate::{english::Complement, writer::lattice::Cost};

impl Grammar<'_> {
    /// Another verb phrase about the same subject.
    pub(super) fn add_verb(&self, state: State, moves: &mut Moves) {
        let Next::Join { form, last, needs_comma, must_elide } = state.next else { return };
        let follows_noun = form.is_nominal();
        let head = match form {
            Form::Headed(head) => Some(head),
            _ if follows_noun => Head::of(&self.copula(state.item - 1)),
            _ => None,
        };
        let auxiliary = head.map(|head| head.auxiliary).filter(|_| !self.is_plain_only);
        let may_share = match state.verbs {
            // In "a film directed by Ada Quill and a musical", she would have had help.
            Series::Single => !matches!(form, Form::Participial | Form::Progressive),
            Series::Open => must_elide,
            // "is in Leeds and has 4 rooms and a garden"
            Series::Closed => {
                !must_elide && head.is_some_and(|head| head.complement == Complement::Possession)
            }
        };
        let links = [(if needs_comma { ", and" } else { "and" }, Series::Closed), (",", Series::Open)];
        let count = match state.scope {
            Scope::Relative | Scope::Apposition(_) if needs_comma => 0,
            // In a relative clause, a comma would seem to end it.
            Scope::Relative | Scope::Apposition(_) | Scope::Interruption => 1,
            Scope::Main => 2,
        };
        let is_kind = |index: usize| self.sentence.items[index].is_kind();
        let is_late_kind = is_kind(state.item) && !(0..state.item).any(is_kind);
        for (link, verbs) in links.into_iter().take(count) {
            // After a comma, a noun would be read as an apposition, and a list would need a second "and".
            let is_single = self.sentence.items[state.item].values.len() < 2;
            let is_clear =
                |head: &Head| verbs == Series::Closed && is_single || head.complement != Complement::Noun;
            if let Some(head) = head.filter(|head| may_share && !self.is_plain_only && is_clear(head)) {
                let cost = SHARED_VERB + 2 * Cost::from(needs_comma || state.verbs == Series::Closed);
                let next = Next::Elided { head, follows_value: last.is_some() };
                moves.words(link, cost, State { next, verbs, ..state });
            }
            if !must_elide && state.verbs != Series::Closed {
                let is_long = state.verbs == Series::Open && verbs == Series::Open;
                moves.words(
                    link,
                    SECOND_VERB + Cost::from(is_long) * LONG_SERIES + Cost::from(is_late_kind) * LATE_KIND,
                    State { next: Next::Verb(auxiliary), verbs, ..state },
                );
            }
        }
        if state.scope != Scope::Main || state.verbs == Series::Open {
            return;
        }
        // "has 4 rooms and a garden, and was built in 1970"
        if must_elide && head.is_some() {
            moves.words(", and", SECOND_VERB + 1, State { next: Next::Verb(auxiliary), ..state });
        }
        // "is a news site published in Spanish, and also a newspaper from Peru"
        let item = &self.sentence.items[state.item];
        if follows_noun
            && state.verbs == Series::Single
            && item.is_kind()
            && item.precedent == Precedent::SameField
        {
            moves.words(
                ", and also a",
                RELATIVE,
                State { next: Next::Noun(0), verbs: Series::Closed, ..state },
            );
        }
    }

    /// "was directed by A and produced by B", and "has 2 doors and a range of 400 km".
    pub(super) fn share_verb(&self, state: State, head: Head, follows_value: bool, moves: &mut Moves) {
        // "is about whales and in Spanish"
        let [before, topic] =
            [state.item - 1, state.item].map(|index| self.sentence.items[index].wording().topic);
        let is_zeugma = head.complement == Complement::Preposition && before != topic;
        let alike = self.phrases[state.item]
            .elided
            .iter()
            .filter(|_| !is_zeugma)
            .filter(|verb| verb.head().is_some_and(|next| head.is_shared_by(next)));
        alike.for_each(|verb| {
            moves.phrase(
                &[],
                verb,
                Cost::from(follows_value && verb.segment.parts[0].entity.is_some()) * 2,
                state,
            )
        });
    }

    pub(super) fn add_clause(&self, state: State, moves: &mut Moves) {
        let clause = |clauses: Series| State {
            item: state.item,
            next: Next::Clause,
            subject: None,
            verbs: Series::Single,
            clauses,
            scope: Scope::Main,
        };
        if state.clauses != Series::Closed {
            moves.words(", and", SECOND_CLAUSE, clause(Series::Closed));
        }
        // Only short clauses that are alike read well as "A, B, and C".
        if state.clauses != Series::Closed && state.verbs == Series::Single && state.scope == Scope::Main {
            let [before, item] = [state.item - 1, state.item].map(|index| &self.sentence.items[index]);
            let is_even = (before.subject, before.is_flipped) == (item.subject, item.is_flipped);
            moves.words(",", SECOND_CLAUSE + Cost::from(!is_even) * SECOND_VERB, clause(Series::Open));
        }
        if state.clauses != Series::Open {
            moves.words(";", SEMICOLON, clause(Series::Single));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn shares_a_copula_only_between_like_complements() {
        let facts = "Vale Inn: instance of = inn; located in = Hayle; heritage designation = Grade II listed building; owned by = Tern Ltd";
        assert_eq!(best(facts, "1 3"), "Vale Inn is an inn and a Grade II listed building.");
        assert!(!builds(
            facts,
            "1 4 3",
            "Vale Inn is an inn owned by Tern Ltd and a Grade II listed building."
        ));
        assert!(!builds(facts, "4 2", "Vale Inn is owned by Tern Ltd and in Hayle."));
    }
}
