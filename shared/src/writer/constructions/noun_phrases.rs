//! A kind's noun with the modifiers before and after it.

use super::{
    automaton::{Grammar, Moves, Next, Scope, Series, State},
    costs::{MODIFIER, RELATIVE, SECOND_VERB, SHARED_VERB, UNMARKED_REPEAT},
    items::{Item, Precedent},
    phrase::{Form, Phrase},
};
use crate::writer::{
    lattice::Cost,
    part::Part,
    phrasebook::{Mark, Topic},
};

const MAX_PREMODIFIERS: u8 = 3;

impl Grammar<'_> {
    /// "a silent French-language film".
    pub(super) fn say_noun(&self, state: State, modifiers: u8, moves: &mut Moves) {
        if !self.goes_on(state, state.item) || self.sentence.items[state.item].is_flipped {
            return;
        }
        let phrases = &self.phrases[state.item];
        // A modifier before "a pub and an inn" would reach only the first.
        phrases
            .kinds
            .iter()
            .filter(|kind| modifiers == 0 || kind.segment.parts.iter().all(|part| part.text != "a"))
            .for_each(|kind| moves.phrase(&[], kind, 0, state));
        // "a male citizen of Peru"
        let item = &self.sentence.items[state.item];
        // Never "a Soviet citizen of Ukraine".
        let is_person = self.sentence.referent(item.subject).is_person
            && self.sentence.items[..state.item].iter().all(|before| before.worded.name != item.worded.name);
        for role in phrases.modifiers.iter().filter(|role| {
            modifiers > 0 && is_person && role.form == Form::Appositive && role.segment.parts[0].text == "a"
        }) {
            moves.phrase(&[], &role.without_first_word(), RELATIVE, state);
        }
        // Never "a 2020 241-page memoir".
        let is_figure = |item: &Item| !item.values.is_empty() && !item.worded.ty.is_text();
        let follows_figure =
            modifiers > 0 && is_figure(item) && is_figure(&self.sentence.items[state.item - 1]);
        for modifier in
            phrases.premodifiers.iter().filter(|_| modifiers < MAX_PREMODIFIERS && !follows_figure)
        {
            moves.all.push((
                modifier.segment.clone(),
                modifier.cost,
                State { item: modifier.next, next: Next::Noun(modifiers + 1), ..state },
            ));
        }
    }

    /// "a film from Sweden directed by A and starring B". Each can only be read of the noun.
    pub(super) fn modify_noun(&self, state: State, form: Form, needs_comma: bool, moves: &mut Moves) {
        let phrases = &self.phrases[state.item];
        for modifier in &phrases.modifiers {
            let (lead, cost) = match (form, modifier.form) {
                (Form::Kind, Form::Prepositional | Form::Participial | Form::Progressive) => ("", MODIFIER),
                (Form::Kind, Form::With) => ("", MODIFIER + 1),
                (Form::Prepositional, Form::Participial | Form::Progressive) if needs_comma => {
                    (",", SHARED_VERB)
                }
                (Form::Prepositional, Form::Participial | Form::Progressive) => ("", SHARED_VERB),
                (Form::Prepositional | Form::Participial | Form::Progressive, Form::With) => (",", RELATIVE),
                // "based in Denver and playing in…" mixes two kinds of participle.
                (Form::Participial | Form::Progressive, Form::Progressive)
                | (Form::Progressive, Form::Participial)
                    if !needs_comma =>
                {
                    ("and", SECOND_VERB + 2)
                }
                (Form::Participial, Form::Participial) if !needs_comma => ("and", SHARED_VERB),
                _ => continue,
            };
            // Nothing more can modify the noun after these, or it would be read of their values.
            let is_last = !lead.is_empty();
            let phrase = Phrase {
                form: if is_last { Form::Verb } else { modifier.form },
                needs_comma: modifier.needs_comma || is_last,
                ..modifier.clone()
            };
            let is_repeat = self.sentence.items[state.item].precedent == Precedent::SameField;
            let also = if is_repeat && modifier.form == Form::Participial { " also" } else { "" };
            let cost = cost + Cost::from(is_repeat && also.is_empty()) * UNMARKED_REPEAT;
            moves.phrase(&Part::words(&format!("{lead}{also}")), &phrase, cost, state);
        }
        // After a modifier, the clause must not be able to hang on that one's value: on a maker, say.
        let before = &self.sentence.items[state.item - 1];
        let follows_place = before.wording().topic.is_some_and(|topic| topic <= Topic::Place)
            && !needs_comma
            && !(before.wording().has(Mark::Region)
                && self.sentence.items[state.item].worded.lead() == "is in _")
            && state.scope != Scope::Interruption;
        if state.verbs != Series::Open
            && (form == Form::Kind || follows_place)
            && self.sentence.they.is_none()
        {
            let cost = RELATIVE + Cost::from(form != Form::Kind) * 2;
            let to = State {
                next: Next::Verb(None),
                verbs: Series::Single,
                scope: if state.scope == Scope::Main { Scope::Relative } else { state.scope },
                ..state
            };
            if !self.sentence.items[state.item].is_kind() {
                moves.words(self.relative_pronoun(state.subject, "that"), cost, to);
            }
            for (noun, phrase) in phrases.nouns.iter().filter(|_| state.scope != Scope::Interruption) {
                moves.phrase(
                    &[&Part::words("whose"), &noun[..]].concat(),
                    phrase,
                    cost,
                    State { subject: None, ..to },
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn makes_no_one_citizenship_of_two() {
        let facts = "Bo Lind: country of citizenship = Peru; country of citizenship = Chile; gender = male";
        assert!(builds(facts, "3 1", "Bo Lind is a male citizen of Peru."));
        let facts = "Bo Lind: country of citizenship = Soviet Union; country of citizenship = Ukraine";
        assert!(!builds(facts, "1 2", "Bo Lind is a Soviet citizen of Ukraine."));
    }

    #[test]
    fn hangs_no_clause_on_a_maker() {
        let facts = "Night Ferry: instance of = film; director = Bo Lind; cast member = Ines Roca";
        assert_eq!(best(facts, "1 2 3"), "Night Ferry, a film directed by Bo Lind, stars Ines Roca.");
        assert!(!builds(facts, "1 2 3", "Night Ferry is a film directed by Bo Lind that stars Ines Roca."));
    }
}
