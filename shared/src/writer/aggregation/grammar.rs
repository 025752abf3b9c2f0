//! The ways in which English joins phrases, as an automaton over a sentence's items.
//!
//! Each path says every item once, in order, and of its own subject. Costs rank the joins: a modifier is
//! cheaper than a second verb, and that is cheaper than a second clause.

use std::{collections::HashMap, rc::Rc};

use super::{
    items::Items,
    phrases::{Form, Helper, Phrase, Phrases, doubled_preposition},
};
use crate::{
    english::conjugate,
    value::Type,
    writer::{
        lattice::{Cost, Edge, Lattice, Segment},
        part::Part,
        phrasebook::{Mark, Topic},
        referent::Case,
    },
};

const MODIFIER: Cost = 1;
const SHARED_VERB: Cost = 2;
const RELATIVE: Cost = 3;
const SECOND_VERB: Cost = 4;
/// "has A and has B"
const REPEATED_VERB: Cost = 6;
const INTERRUPTION: Cost = 4;
const SECOND_CLAUSE: Cost = 6;
const SEMICOLON: Cost = 9;
/// "it's" is for a tight word count only.
const CONTRACTION: Cost = 9;
/// Beyond the reach of a word count, unless there is no other way.
const MISLEADING: Cost = 40;
const MAX_PREMODIFIERS: u8 = 3;

/// How far a series of verbs or of clauses has come.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Series {
    Single,
    /// After a comma, so that an "and" must come.
    Open,
    /// After its "and".
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    Main,
    /// Between the subject and its verb, in commas.
    Interruption,
    /// In a clause about the last value.
    Relative,
}

/// What may come next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Next {
    Clause,
    /// After a subject that is a name, which an apposition or a relative clause may follow.
    Predicate,
    /// With the first word of the verb phrase before it, where that could have been shared.
    Verb(Option<Helper>),
    /// A verb phrase without its first word. After a figure, it should not open with another.
    Elided {
        helper: Helper,
        follows_value: bool,
    },
    /// After "a", and so many modifiers.
    Noun(u8),
    /// After a phrase.
    Join {
        form: Form,
        last: Option<usize>,
        needs_comma: bool,
        must_elide: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    item: usize,
    next: Next,
    /// The entity that another verb would be about.
    subject: Option<usize>,
    verbs: Series,
    clauses: Series,
    scope: Scope,
}

/// The edges that leave one state.
struct Moves {
    is_plain_only: bool,
    all: Vec<(Rc<Segment>, Cost, State)>,
}

impl Moves {
    fn parts(&mut self, parts: Vec<Part>, cost: Cost, to: State) {
        self.all.push((Segment::new(parts), cost, to));
    }

    fn words(&mut self, words: &str, cost: Cost, to: State) {
        self.parts(Part::words(words), cost, to);
    }

    /// `lead` and then the phrase, after which `from` goes on.
    fn phrase(&mut self, lead: &[Part], phrase: &Phrase, cost: Cost, from: State) {
        if self.is_plain_only && !phrase.is_first_choice {
            return;
        }
        let Phrase { form, last, needs_comma, .. } = *phrase;
        let must_elide = matches!(from.next, Next::Elided { .. });
        let to =
            State { item: phrase.next, next: Next::Join { form, last, needs_comma, must_elide }, ..from };
        let segment = if lead.is_empty() {
            phrase.segment.clone()
        } else {
            Segment::new([lead, &phrase.segment.parts].concat())
        };
        self.all.push((segment, cost + phrase.cost, to));
    }
}

pub struct Grammar<'a> {
    sentence: &'a Items<'a>,
    phrases: &'a [Phrases],
    /// Keeps to first wordings, "and" and relative clauses, which need no judgement.
    is_plain_only: bool,
    nodes: HashMap<State, Option<usize>>,
    lattice: Lattice,
}

impl<'a> Grammar<'a> {
    pub fn lattice(
        sentence: &'a Items<'a>,
        phrases: &'a [Phrases],
        is_plain_only: bool,
        reach: Cost,
    ) -> Lattice {
        let mut grammar =
            Self { sentence, phrases, is_plain_only, nodes: HashMap::new(), lattice: Lattice::new(reach) };
        let start = State {
            item: 0,
            next: Next::Clause,
            subject: None,
            verbs: Series::Single,
            clauses: Series::Single,
            scope: Scope::Main,
        };
        grammar.node(start).expect("any item can be a clause of its own");
        grammar.lattice
    }

    /// `None` where no sentence can be finished from this state.
    fn node(&mut self, state: State) -> Option<usize> {
        if let Some(&node) = self.nodes.get(&state) {
            return node;
        }
        let node = if state.item == self.phrases.len() {
            let is_complete = matches!(state.next, Next::Join { .. })
                && ![state.verbs, state.clauses].contains(&Series::Open)
                && state.scope != Scope::Interruption;
            is_complete
                .then(|| {
                    self.lattice.add(vec![Edge {
                        segment: Segment::new(Part::words(".")),
                        cost: 0,
                        to: Lattice::END,
                    }])
                })
                .flatten()
        } else {
            let mut moves = Moves { is_plain_only: self.is_plain_only, all: Vec::new() };
            match state.next {
                Next::Clause => self.open_clause(state, &mut moves),
                Next::Predicate => self.open_predicate(state, &mut moves),
                Next::Verb(earlier) => self.say_verb(state, earlier, &mut moves),
                Next::Elided { helper, follows_value } => {
                    self.share_verb(state, helper, follows_value, &mut moves)
                }
                Next::Noun(modifiers) => self.say_noun(state, modifiers, &mut moves),
                Next::Join { .. } => self.join(state, &mut moves),
            }
            let edges = moves
                .all
                .into_iter()
                .filter_map(|(segment, cost, to)| Some(Edge { segment, cost, to: self.node(to)? }))
                .collect();
            self.lattice.add(edges)
        };
        self.nodes.insert(state, node);
        node
    }

    fn relative_pronoun(&self, entity: Option<usize>, for_things: &'static str) -> &'static str {
        if entity.is_some_and(|entity| self.sentence.referent(entity).is_person) { "who" } else { for_things }
    }

    /// Whether the item at `index` goes on about the state's subject.
    fn goes_on(&self, state: State, index: usize) -> bool {
        self.sentence.items.get(index).is_some_and(|item| {
            item.about().is_some() && item.about() == state.subject && !self.sentence.is_example(item)
        })
    }

    fn open_clause(&self, state: State, moves: &mut Moves) {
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
        } else {
            for reference in sentence.references(index, Case::Subject) {
                if !reference.is_name && matches!(reference.parts[0].text.as_str(), "it" | "he" | "she") {
                    self.contract(&reference.parts, state, moves);
                }
                moves.parts(
                    reference.parts,
                    reference.cost,
                    State {
                        next: if reference.is_name { Next::Predicate } else { Next::Verb(None) },
                        ..state
                    },
                );
            }
        }
        // After "The capital of Harnau is Velm.", the next sentence's "it" would be Velm.
        let is_like_subject = |&value: &usize| {
            sentence.referent(value).pronoun == sentence.referent(item.subject).pronoun
                && sentence.referent(value).pronoun.is_some()
        };
        let draws_pronoun = index == 0
            && sentence.script.is_continued
            && item.worded.ty == Type::Name
            && item.values.iter().any(is_like_subject);
        let by_name = Cost::from(draws_pronoun) * MISLEADING;
        for (noun, phrase) in &self.phrases[index].nouns {
            let after = State { subject: None, ..state };
            for owner in sentence.references(index, Case::Possessive) {
                let length = if owner.is_name {
                    by_name + 1 + 2 * owner.parts[0].text.matches(' ').count() as Cost
                } else {
                    0
                };
                moves.phrase(&[owner.parts, Part::words(noun)].concat(), phrase, owner.cost + length, after);
            }
            for owner in sentence.references(index, Case::Object).into_iter().filter(|owner| owner.is_name) {
                moves.phrase(
                    &[Part::words(&format!("the {noun} of")), owner.parts].concat(),
                    phrase,
                    owner.cost
                        + by_name
                        + 1
                        + doubled_preposition(noun)
                        + 4 * Cost::from(sentence.referent(item.subject).is_person),
                    after,
                );
            }
        }
        self.say_clause(state, moves);
        // A record's later sentence may open with a value too, since its subject has no place in the plan.
        let may_front =
            item.is_flipped || sentence.lexicon.graph.is_record && sentence.script.topic.is_some();
        if index == 0 && may_front && !self.is_plain_only {
            self.front(state, moves);
        }
    }

    /// A style's whole clause: "Ada's coach is Bo" for "its coach is _", and "for Ada, the record is 9".
    fn say_clause(&self, state: State, moves: &mut Moves) {
        let (sentence, index, after) = (self.sentence, state.item, State { subject: None, ..state });
        let Some(clause) = &self.phrases[index].clause else { return };
        if sentence.items[index].wording().say[0].starts_with("its ") {
            let rest = Phrase { segment: Segment::new(clause.segment.parts[1..].to_vec()), ..clause.clone() };
            for owner in sentence.references(index, Case::Possessive) {
                moves.phrase(&owner.parts, &rest, owner.cost, after);
            }
        } else if sentence.needs_subject(index) {
            for name in sentence.references(index, Case::Object) {
                let lead = [Part::words("for"), name.parts, Part::words(",")].concat();
                moves.phrase(&lead, clause, if name.is_name { name.cost } else { MISLEADING }, after);
            }
        } else {
            moves.phrase(&[], clause, 0, after);
        }
    }

    /// "it's a pub"
    fn contract(&self, pronoun: &[Part], state: State, moves: &mut Moves) {
        let mut verbs = Moves { is_plain_only: self.is_plain_only, all: Vec::new() };
        self.say_verb(State { next: Next::Verb(None), ..state }, None, &mut verbs);
        for (verb, cost, to) in verbs.all.into_iter().filter(|verb| verb.0.parts[0].text == "is") {
            moves.parts([pronoun, &Part::words("'s"), &verb.parts[1..]].concat(), cost + CONTRACTION, to);
        }
    }

    /// "Born in Łódź, Ada is a potter", and "A potter, Ada was born in Łódź".
    fn front(&self, state: State, moves: &mut Moves) {
        let (item, phrases) = (&self.sentence.items[0], &self.phrases[0]);
        let modifiers = phrases
            .modifiers
            .iter()
            .filter(|modifier| matches!(modifier.form, Form::Participial | Form::Appositive));
        let cost = if item.is_flipped { 0 } else { INTERRUPTION };
        for (article, phrase) in
            modifiers.map(|modifier| ("", modifier)).chain(phrases.kinds.iter().map(|kind| ("a", kind)))
        {
            let to =
                State { item: phrase.next, next: Next::Verb(None), subject: Some(item.subject), ..state };
            // A flipped item ends at its subject, so no other value may come between.
            if self.goes_on(to, to.item)
                && !self.sentence.items[to.item].is_flipped
                && (phrase.next == 1 || !item.is_flipped)
            {
                for reference in self.sentence.references(0, Case::Subject) {
                    let parts = [
                        &Part::words(article),
                        &phrase.segment.parts[..],
                        &Part::words(","),
                        &reference.parts,
                    ]
                    .concat();
                    moves.parts(parts, cost + phrase.cost + reference.cost, to);
                }
            }
        }
    }

    /// The verb, or first an apposition, a participle or a relative clause in commas.
    fn open_predicate(&self, state: State, moves: &mut Moves) {
        moves.words("", 0, State { next: Next::Verb(None), ..state });
        if !self.is_plain_only && self.goes_on(state, state.item + 1) {
            let inside = State { scope: Scope::Interruption, ..state };
            self.open_relative(inside, INTERRUPTION, moves);
            for modifier in self.phrases[state.item]
                .modifiers
                .iter()
                .filter(|modifier| matches!(modifier.form, Form::Participial | Form::Appositive))
            {
                moves.phrase(&Part::words(","), modifier, INTERRUPTION, inside);
            }
        }
    }

    /// ", which…", ", whose…" or ", a…", about the state's subject.
    fn open_relative(&self, state: State, cost: Cost, moves: &mut Moves) {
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

    fn say_verb(&self, state: State, earlier: Option<Helper>, moves: &mut Moves) {
        let item = &self.sentence.items[state.item];
        for verb in &self.phrases[state.item].verbs {
            let is_repeated = matches!(earlier, Some(helper @ (Helper::Has | Helper::Had)) if verb.form == Form::Shared(helper));
            moves.phrase(&[], verb, Cost::from(is_repeated) * REPEATED_VERB, state);
        }
        if !self.is_plain_only && !item.is_flipped {
            moves.words(
                &conjugate("is a", self.sentence.is_past(item), self.sentence.they == Some(item.subject)),
                0,
                State { next: Next::Noun(0), ..state },
            );
        }
    }

    /// "was directed by A and produced by B", and "has 2 doors and a range of 400 km".
    fn share_verb(&self, state: State, helper: Helper, follows_value: bool, moves: &mut Moves) {
        let alike = self.phrases[state.item].elided.iter().filter(|verb| verb.form == Form::Shared(helper));
        alike.for_each(|verb| {
            moves.phrase(
                &[],
                verb,
                Cost::from(follows_value && verb.segment.parts[0].entity.is_some()) * 2,
                state,
            )
        });
    }

    /// "a silent French-language film".
    fn say_noun(&self, state: State, modifiers: u8, moves: &mut Moves) {
        if !self.goes_on(state, state.item) || self.sentence.items[state.item].is_flipped {
            return;
        }
        let phrases = &self.phrases[state.item];
        // A modifier before "a pub and an inn" would reach only the first.
        phrases
            .kinds
            .iter()
            .take(if modifiers == 0 { 2 } else { 1 })
            .for_each(|kind| moves.phrase(&[], kind, 0, state));
        // "a male citizen of Peru"
        for role in phrases.modifiers.iter().filter(|role| {
            modifiers > 0 && role.form == Form::Appositive && role.segment.parts[0].text == "a"
        }) {
            moves.phrase(
                &[],
                &Phrase { segment: Segment::new(role.segment.parts[1..].to_vec()), ..role.clone() },
                0,
                state,
            );
        }
        for modifier in phrases.premodifiers.iter().filter(|_| modifiers < MAX_PREMODIFIERS) {
            moves.all.push((
                modifier.segment.clone(),
                modifier.cost,
                State { item: modifier.next, next: Next::Noun(modifiers + 1), ..state },
            ));
        }
    }

    /// "a film from Sweden directed by A and starring B". Each can only be read of the noun.
    fn modify_noun(&self, state: State, form: Form, needs_comma: bool, moves: &mut Moves) {
        let phrases = &self.phrases[state.item];
        for modifier in &phrases.modifiers {
            let (lead, cost) = match (form, modifier.form) {
                (Form::Kind, Form::Prepositional | Form::Participial) => ("", MODIFIER),
                (Form::Kind, Form::With) => ("", MODIFIER + 1),
                (Form::Prepositional, Form::Participial) if needs_comma => (",", SHARED_VERB),
                (Form::Prepositional, Form::Participial) => ("", SHARED_VERB),
                (Form::Prepositional | Form::Participial, Form::With) => (",", RELATIVE),
                // "based in Denver and playing in…" mixes two kinds of participle.
                (Form::Participial, Form::Participial)
                    if !needs_comma && modifier.segment.parts[0].text.ends_with("ing") =>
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
            moves.phrase(&Part::words(lead), &phrase, cost, state);
        }
        // After a modifier, the clause must not be able to hang on that one's value: on a maker, say.
        let before = &self.sentence.items[state.item - 1];
        let follows_place = before.wording().topic.is_some_and(|topic| topic <= Topic::Place) && !needs_comma;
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
                    &Part::words(&format!("whose {noun}")),
                    phrase,
                    cost,
                    State { subject: None, ..to },
                );
            }
        }
    }

    fn join(&self, state: State, moves: &mut Moves) {
        let Next::Join { form, last, needs_comma, must_elide } = state.next else { return };
        let item = &self.sentence.items[state.item];
        let before = &self.sentence.items[state.item - 1];
        if let Some(tail) = &self.phrases[state.item].tail
            && before.subject == item.subject
            && !before.is_flipped
        {
            let form = if matches!(form, Form::Shared(_)) { form } else { Form::Verb };
            let next = Next::Join {
                form,
                last: tail.last,
                needs_comma: needs_comma || tail.needs_comma,
                must_elide,
            };
            return moves.all.push((tail.segment.clone(), 0, State { item: tail.next, next, ..state }));
        }
        let goes_on = self.goes_on(state, state.item);
        let modifies = matches!(form, Form::Kind | Form::Prepositional | Form::Participial);
        if goes_on && modifies && !item.is_flipped {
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
        if goes_on && !(needs_comma && state.scope == Scope::Relative) {
            let helper = if let Form::Shared(helper) = form { Some(helper) } else { None };
            let may_share = match state.verbs {
                Series::Single => true,
                Series::Open => must_elide,
                // "is in Leeds and has 4 rooms and a garden"
                Series::Closed => !must_elide && matches!(helper, Some(Helper::Has | Helper::Had)),
            };
            let links = [(if needs_comma { ", and" } else { "and" }, Series::Closed), (",", Series::Open)];
            // In a relative clause, a comma would seem to end it.
            for (link, verbs) in links.into_iter().take(if state.scope == Scope::Main { 2 } else { 1 }) {
                if let Some(helper) = helper.filter(|_| may_share && !self.is_plain_only) {
                    let cost = SHARED_VERB + 2 * Cost::from(needs_comma || state.verbs == Series::Closed);
                    moves.words(
                        link,
                        cost,
                        State {
                            next: Next::Elided { helper, follows_value: last.is_some() },
                            verbs,
                            ..state
                        },
                    );
                }
                if !must_elide && state.verbs != Series::Closed {
                    moves.words(
                        link,
                        SECOND_VERB,
                        State { next: Next::Verb(helper.filter(|_| !self.is_plain_only)), verbs, ..state },
                    );
                }
            }
        }
        if state.verbs == Series::Open {
            return;
        }
        // "has 4 rooms and a garden, and was built in 1970"
        if goes_on
            && must_elide
            && state.scope == Scope::Main
            && let Form::Shared(helper) = form
        {
            moves.words(", and", SECOND_VERB + 1, State { next: Next::Verb(Some(helper)), ..state });
        }
        if last.is_some()
            && item.about() == last
            && !goes_on
            && (item.worded.slot == "_" || !item.is_flipped)
            && !self.sentence.is_example(item)
        {
            self.open_relative(
                State { subject: last, verbs: Series::Single, scope: Scope::Relative, ..state },
                RELATIVE,
                moves,
            );
        }
        // A clause of its own about a place would draw the next sentence's "it".
        if self.sentence.script.is_continued
            && item.wording().has(Mark::Region)
            && !item.is_flipped
            && last.is_some()
            && item.about() == last
            && !goes_on
        {
            return;
        }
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
        // Only short clauses read well as "A, B, and C".
        if state.clauses != Series::Closed && state.verbs == Series::Single && state.scope == Scope::Main {
            moves.words(",", SECOND_CLAUSE, clause(Series::Open));
        }
        if state.clauses != Series::Open {
            moves.words(";", SEMICOLON, clause(Series::Single));
        }
    }
}
