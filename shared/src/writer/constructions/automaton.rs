//! The automaton over a sentence's items, to which each construction adds its moves.
//!
//! Each path says every item once, in order, and of its own subject.

use std::rc::Rc;

use super::{
    items::Items,
    phrase::{Auxiliary, Form, Head, Phrase, Phrases},
};
use crate::{
    hash::HashMap,
    writer::{
        lattice::{Cost, Edge, Lattice, Segment},
        part::Part,
    },
};

/// How far a series of verbs or of clauses has come.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Series {
    Single,
    /// After a comma, so that an "and" must come.
    Open,
    /// After its "and".
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    Main,
    /// Between the subject and its verb, in commas.
    Interruption,
    /// In a clause about the last value.
    Relative,
    /// In a noun phrase about the last value, after which the verbs of this subject can go on.
    Apposition(usize),
}

/// What may come next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Next {
    Clause,
    /// After a subject that is a name, which an apposition or a relative clause may follow.
    Predicate,
    /// With the auxiliary of the verb phrase before it, which should not come again.
    Verb(Option<Auxiliary>),
    /// A verb phrase without its first word. After a figure, it should not open with another.
    Elided {
        head: Head,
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
pub struct State {
    pub item: usize,
    pub next: Next,
    /// The entity that another verb would be about.
    pub subject: Option<usize>,
    pub verbs: Series,
    pub clauses: Series,
    pub scope: Scope,
}

/// The edges that leave one state.
pub struct Moves {
    pub is_plain_only: bool,
    pub all: Vec<(Rc<Segment>, Cost, State)>,
}

impl Moves {
    pub fn parts(&mut self, parts: Vec<Part>, cost: Cost, to: State) {
        self.all.push((Segment::new(parts), cost, to));
    }

    pub fn words(&mut self, words: &str, cost: Cost, to: State) {
        self.parts(Part::words(words), cost, to);
    }

    /// `lead` and then the phrase, after which `from` goes on.
    pub fn phrase(&mut self, lead: &[Part], phrase: &Phrase, cost: Cost, from: State) {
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
    pub sentence: &'a Items<'a>,
    pub phrases: &'a [Phrases],
    /// Keeps to first wordings, "and" and relative clauses, which need no judgement.
    pub is_plain_only: bool,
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
        let mut grammar = Self {
            sentence,
            phrases,
            is_plain_only,
            nodes: HashMap::default(),
            lattice: Lattice::new(reach),
        };
        let start = State {
            item: 0,
            next: Next::Clause,
            subject: None,
            verbs: Series::Single,
            clauses: Series::Single,
            scope: Scope::Main,
        };
        let to = grammar.node(start).expect("any item can be a clause of its own");
        if let Some(scene) = &sentence.scene {
            grammar.lattice.add(vec![Edge {
                segment: Segment::new(sentence.opening_scene(scene)),
                cost: 0,
                to,
            }]);
        }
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
                Next::Elided { head, follows_value } => {
                    self.share_verb(state, head, follows_value, &mut moves)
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

    /// Whether the item at `index` goes on about the state's subject.
    pub(super) fn goes_on(&self, state: State, index: usize) -> bool {
        self.sentence.items.get(index).is_some_and(|item| {
            item.about().is_some() && item.about() == state.subject && !self.sentence.is_example(item)
        })
    }
}
