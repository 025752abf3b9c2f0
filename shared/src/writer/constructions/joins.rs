//! What can follow a phrase: a tail, a modifier, another verb, a relative clause or another clause.

use super::{
    automaton::{Grammar, Moves, Next, Scope, Series, State},
    phrase::Form,
};

impl Grammar<'_> {
    pub(super) fn join(&self, state: State, moves: &mut Moves) {
        let Next::Join { form, last, needs_comma, must_elide } = state.next else { return };
        let item = &self.sentence.items[state.item];
        let before = &self.sentence.items[state.item - 1];
        let tails = &self.phrases[state.item].tails;
        if !tails.is_empty() && before.subject == item.subject && !before.is_flipped {
            let form = if matches!(form, Form::Headed(_)) { form } else { Form::Verb };
            for tail in tails {
                let next = Next::Join {
                    form,
                    last: tail.last,
                    needs_comma: needs_comma || tail.needs_comma,
                    must_elide,
                };
                moves.all.push((tail.segment.clone(), tail.cost, State { item: tail.next, next, ..state }));
            }
            return;
        }
        let goes_on = self.goes_on(state, state.item);
        if goes_on && form.is_nominal() && !item.is_flipped {
            self.modify_noun(state, form, needs_comma, moves);
        }
        if state.scope == Scope::Interruption {
            if goes_on {
                moves.words(
                    ",",
                    0,
                    State { next: Next::Verb(None), verbs: Series::Single, scope: Scope::Main, ..state },
                );
            }
            return;
        }
        self.add_absolute(state, form, moves);
        self.extend_impersonal(state, form, moves);
        if goes_on {
            self.add_verb(state, moves);
            self.add_trailing(state, form, moves);
        }
        self.close_apposition(state, form, moves);
        if state.verbs == Series::Open {
            return;
        }
        if last.is_some()
            && item.about() == last
            && !goes_on
            && (item.worded.slot == "_" || !item.is_flipped)
            && !self.sentence.is_example(item)
        {
            self.describe_value(state, moves);
        }
        // A clause of its own about a place would draw the next sentence's "it".
        if self.sentence.script.is_continued
            && last.is_some()
            && !goes_on
            && item.about() == last
            && self.sentence.widens_place(state.item)
        {
            return;
        }
        self.add_clause(state, moves);
    }
}
