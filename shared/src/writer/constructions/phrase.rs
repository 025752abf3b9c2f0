//! The phrases that can say an item, before they are joined.

use std::rc::Rc;

use super::items::Items;
use crate::{
    english::{Clause, Complement, MainVerb, Tense},
    writer::{
        lattice::{Cost, Segment},
        part::Part,
        phrasebook::Verbatim,
    },
};

/// "Be", "have" or a style's verb, in one tense and any number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Auxiliary {
    pub base: &'static str,
    pub tense: Tense,
}

/// A verb phrase's "be" or "have", which the next one may share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Head {
    pub auxiliary: Auxiliary,
    pub complement: Complement,
}

impl Head {
    pub fn of(clause: &Clause) -> Option<Self> {
        let complement = match clause.complement {
            Complement::Other => return None,
            Complement::Role => Complement::Possession,
            complement => complement,
        };
        Some(Self {
            auxiliary: Auxiliary {
                base: if clause.is_of("have") { "have" } else { "be" },
                tense: clause.tense,
            },
            complement,
        })
    }

    /// Of "contains _ of fat", whose object's own words tell it from the next one's.
    pub fn of_object(clause: &Clause) -> Option<Self> {
        let MainVerb::Known(verb) = clause.verb else { return None };
        let is_simple =
            !(clause.is_passive || clause.is_perfect || clause.is_negative || clause.has_adverb());
        let auxiliary = Auxiliary { base: verb.base, tense: clause.tense };
        (is_simple && clause.rest.starts_with("_ "))
            .then_some(Self { auxiliary, complement: Complement::Possession })
    }

    /// Unlike complements mislead, as in "is based in Leeds and in the steel industry".
    pub fn is_shared_by(self, next: Self) -> bool {
        self.auxiliary == next.auxiliary
            && (self.complement == next.complement
                || self.complement == Complement::Adjective && next.complement != Complement::Noun)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Verb,
    /// "was made by _" or "has _ pages", which can share its first word.
    Headed(Head),
    /// "a potter"
    Kind,
    /// "from _"
    Prepositional,
    /// "directed by _"
    Participial,
    /// "starring _"
    Progressive,
    /// "with _ pages"
    With,
    /// "a member of _"
    Appositive,
    /// "director is _"
    Noun,
    /// "the temperature is _"
    Impersonal,
    /// "with _ humidity", after that.
    Circumstance,
}

impl Form {
    /// Whether it ends a kind's noun phrase, which more can modify.
    pub fn is_nominal(self) -> bool {
        matches!(self, Self::Kind | Self::Prepositional | Self::Participial | Self::Progressive)
    }
}

#[derive(Clone)]
pub struct Phrase {
    pub segment: Rc<Segment>,
    pub form: Form,
    pub cost: Cost,
    /// The item that comes after it.
    pub next: usize,
    /// The entity that it ends with, on which a relative clause can hang.
    pub last: Option<usize>,
    /// Whether a comma must part it from what follows: after a list, and after "Łódź, Poland".
    pub needs_comma: bool,
    /// Whether it is the first of its wording's phrases, as it stands.
    pub is_first_choice: bool,
}

/// Everything that can say one item.
pub struct Phrases {
    /// For a flipped item, these follow its value.
    pub verbs: Vec<Phrase>,
    /// Those that can share their first word, without it.
    pub elided: Vec<Phrase>,
    pub modifiers: Vec<Phrase>,
    pub premodifiers: Vec<Phrase>,
    /// "employing _ people"
    pub participles: Vec<Phrase>,
    /// The values of a kind, without their first "a".
    pub kinds: Vec<Phrase>,
    /// Each noun, and what follows it and its owner.
    pub nouns: Vec<(Vec<Part>, Phrase)>,
    pub impersonals: Vec<Phrase>,
    /// A style's phrases that are whole clauses.
    pub clauses: Vec<Phrase>,
    /// Those that go on from the phrase before.
    pub tails: Vec<Phrase>,
}

impl Phrase {
    pub fn head(&self) -> Option<Head> {
        if let Form::Headed(head) = self.form { Some(head) } else { None }
    }

    pub fn without_first_word(&self) -> Self {
        Self { segment: Segment::new(self.segment.parts[1..].to_vec()), ..self.clone() }
    }
}

impl Items<'_> {
    pub(super) fn phrase(&self, index: usize, parts: Vec<Part>, form: Form, cost: Cost) -> Phrase {
        let has_list = self.items[index].values.len() > 1;
        let last = parts
            .last()
            .and_then(|part| part.entity)
            .filter(|&last| self.items[index].is_flipped || !has_list && last != self.items[index].subject);
        let has_aside = self.items[index].is_verbatim()
            && parts
                .iter()
                .skip(1)
                .any(|part| part.entity.is_none() && (part.text.ends_with(',') || part.text == "and"));
        Phrase {
            segment: Segment::new(parts),
            form,
            cost,
            next: index + 1,
            last,
            needs_comma: has_list || has_aside,
            is_first_choice: false,
        }
    }

    /// The phrase, and after it the parts that say the next item.
    pub(super) fn extended(&self, phrase: &Phrase, tail: &[Part], form: Form) -> Phrase {
        self.phrase(phrase.next, [&phrase.segment.parts[..], tail].concat(), form, phrase.cost)
    }

    pub(super) fn phrases(&self, index: usize) -> Phrases {
        let is_flipped = self.items[index].is_flipped;
        let verbs = if is_flipped { self.flipped_verbs(index) } else { self.verbs(index) };
        let elided =
            verbs.iter().filter(|verb| verb.head().is_some()).map(Phrase::without_first_word).collect();
        let is = |verbatim: Verbatim| !is_flipped && self.items[index].wording().verbatim == Some(verbatim);
        Phrases {
            clauses: if is(Verbatim::Clause) { self.clauses(index) } else { Vec::new() },
            tails: if is(Verbatim::Tail) { self.tails(index) } else { Vec::new() },
            verbs,
            elided,
            modifiers: self.modifiers(index),
            premodifiers: if is_flipped { Vec::new() } else { self.premodifiers(index) },
            participles: self.participles(index),
            kinds: self.kinds(index),
            impersonals: self.impersonals(index),
            nouns: if is_flipped { Vec::new() } else { self.nouns(index) },
        }
    }
}
