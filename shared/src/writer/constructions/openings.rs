//! How a clause opens, and its first verb.

use super::{
    automaton::{Grammar, Moves, Next, Scope, Series, State},
    costs::{CONTRACTION, REPEATED_COPULA, REPEATED_HAS, UNMARKED_REPEAT},
    items::Precedent,
    phrase::{Auxiliary, Head},
    references::Mention,
};
use crate::{
    english::Clause,
    writer::{lattice::Cost, part::Part, referent::Case},
};

impl Grammar<'_> {
    pub(super) fn open_clause(&self, state: State, moves: &mut Moves) {
        let (sentence, index) = (self.sentence, state.item);
        let item = &sentence.items[index];
        let state = State { subject: item.about(), verbs: Series::Single, scope: Scope::Main, ..state };
        if item.is_flipped {
            let subject = state.subject.filter(|_| !sentence.is_example(item));
            moves.parts(
                sentence.flipped_subject(item),
                0,
                State { next: Next::Verb(None), subject, ..state },
            );
            self.appose_flip(State { subject, ..state }, moves);
            self.front_date(state, moves);
        } else {
            for reference in sentence.references(index, Case::Subject) {
                if reference.mention == Mention::Pronoun
                    && matches!(reference.parts[0].text.as_str(), "it" | "he" | "she")
                {
                    self.contract(&reference.parts, reference.cost, state, moves);
                }
                let next =
                    if reference.mention == Mention::Pronoun { Next::Verb(None) } else { Next::Predicate };
                moves.parts(reference.parts, reference.cost, State { next, ..state });
            }
        }
        self.say_noun_clause(state, moves);
        self.say_partitive(state, moves);
        self.say_clause(state, moves);
        self.front(state, moves);
        self.say_impersonal(state, moves);
    }

    /// "it's a pub"
    fn contract(&self, pronoun: &[Part], own_cost: Cost, state: State, moves: &mut Moves) {
        let mut verbs = Moves { is_plain_only: self.is_plain_only, all: Vec::new() };
        self.say_verb(State { next: Next::Verb(None), ..state }, None, &mut verbs);
        for (verb, cost, to) in verbs.all.into_iter().filter(|verb| verb.0.parts[0].text == "is") {
            moves.parts(
                [pronoun, &Part::words("'s"), &verb.parts[1..]].concat(),
                own_cost + cost + CONTRACTION,
                to,
            );
        }
    }

    /// "is a" or "was a", as it is said of the subject of the item at `index`.
    pub(super) fn copula(&self, index: usize) -> Clause {
        let item = &self.sentence.items[index];
        Clause::parse("is a").inflected(self.sentence.is_past(item), self.sentence.they == Some(item.subject))
    }

    pub(super) fn say_verb(&self, state: State, earlier: Option<Auxiliary>, moves: &mut Moves) {
        let repeated = |own: Option<Auxiliary>| match own.filter(|_| own == earlier) {
            Some(own) if own.base == "be" => REPEATED_COPULA,
            Some(_) => REPEATED_HAS,
            None => 0,
        };
        let items = &self.sentence.items[state.item..];
        // A kind's genres are stacked only as a noun.
        let phrases = &self.phrases[state.item];
        let unstacked = phrases
            .kinds
            .last()
            .filter(|_| !items[0].is_flipped)
            .map_or(0, |kind| kind.cost.saturating_sub(1));
        for verb in &phrases.verbs {
            moves.phrase(&[], verb, unstacked + repeated(verb.head().map(|head| head.auxiliary)), state);
        }
        if !self.is_plain_only && !items[0].is_flipped {
            let (copula, to) = (self.copula(state.item), State { next: Next::Noun(0), ..state });
            let cost = repeated(Head::of(&copula).map(|head| head.auxiliary));
            let is_another = items
                .iter()
                .find(|item| item.is_kind())
                .is_some_and(|kind| kind.precedent == Precedent::SameField);
            moves.words(&copula.to_string(), cost + Cost::from(is_another) * UNMARKED_REPEAT, to);
            if is_another {
                moves.words(&copula.with_also().to_string(), cost, to);
            }
        }
    }
}
