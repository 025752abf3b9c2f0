//! A row's shape: the answer to each question that the writer may ask about its values.
//!
//! Rows of one frame and one shape get the same words around their values. So whatever the writer comes to ask of a
//! value must be asked here too, and `tests/templates.rs` fails where it is not. A rare case adds the value itself.

use std::rc::Rc;

use super::{
    frame::{Concerns, Frame},
    key::Key,
    traits::{Traits, add_value, add_words, is_figure},
};
use crate::{
    english::{count_words, definiteness, has_given_name},
    facts::has_title,
    table::{
        Applied,
        style::{Pronoun, is_phrase},
        variant_of,
    },
    value::{Type, Value, is_region},
    writer::{lexicalization::swaps_wordings, phrasebook::Phrasebook, spelling},
};

pub struct Shape<'a> {
    pub key: Key,
    pub(super) row: &'a Applied<'a>,
    /// What a person is called after their first mention.
    pub(super) short_name: Option<&'a str>,
    frame: &'a Frame,
    phrasebook: &'a Phrasebook,
}

/// A fact whose value is words, or may say what the subject is.
type Worded = (usize, Rc<Traits>);

impl<'a> Shape<'a> {
    /// `key` has what tells its frame from others.
    pub fn new(row: &'a Applied<'a>, frame: &'a Frame, phrasebook: &'a Phrasebook, key: Key) -> Self {
        let (mut shape, mut worded) =
            (Self { key, short_name: None, row, frame, phrasebook }, Vec::<Worded>::new());
        for (fact, concerns) in frame.facts.iter().enumerate() {
            let value = shape.value(fact);
            if value.flag.is_none() {
                shape.add_date(fact, value);
                if row.subject == Some(fact) || is_figure(value) && !concerns.may_be_kind {
                    add_value(&mut shape.key, value, concerns, phrasebook);
                } else {
                    let traits = Traits::of(value, concerns, phrasebook, &mut shape.key);
                    shape.key.add(&traits.key.0);
                    worded.push((fact, traits));
                }
            }
            let inserts = row.chosen(row.facts[fact].column).map_or(&[][..], |chosen| &chosen.inserts);
            inserts.iter().for_each(|insert| shape.add_insert(insert, concerns));
        }
        shape.add_relations(&worded);
        for [a, b] in frame.alike.iter().map(|pair| pair.map(|fact| &row.facts[fact].cell.value)) {
            let years = [a, b].map(|value| value.date.as_ref().map(|date| date.year));
            shape.key.add([
                a == b,
                a.text.ends_with(&b.text),
                b.text.ends_with(&a.text),
                years[0] == years[1],
            ]);
            shape.key.add([a, b].map(|value| [value.text.contains(" and "), is_region(&value.text)]));
        }
        if frame.has_variety && frame.facts.iter().any(|concerns| concerns.may_vary) {
            let seed = variant_of(shape.name());
            let open = frame.facts.iter().filter(|concerns| concerns.may_vary);
            open.for_each(|concerns| shape.key.add(swaps_wordings(seed, &concerns.name)));
        }
        shape
    }

    fn value(&self, fact: usize) -> &'a Value {
        &self.row.facts[fact].cell.value
    }

    fn name(&self) -> &'a str {
        self.row.subject.map_or("", |fact| &self.value(fact).text)
    }

    fn add_insert(&mut self, value: &Value, concerns: &Concerns) {
        add_words(&mut self.key, value, concerns);
        self.key.add(
            value.text.starts_with(char::is_lowercase).then(|| spelling::opens_with_capitals(&value.text)),
        );
        if value.ty == Type::Name {
            self.key.add(definiteness(&value.text));
        }
    }

    fn add_date(&mut self, fact: usize, value: &Value) {
        let Frame { today, scene, years, .. } = self.frame;
        let date = value.date.as_ref();
        self.key.add(date.map(|date| [date.qualifier.is_some(), date.year < 1000, date.is_after(today)]));
        self.key.add(*scene == Some(fact) && spelling::has_three_figures(&value.text));
        if value.ty.is_date() {
            self.key.add(spelling::is_long_ago(value, today));
            self.key.add(years.iter().position(|year| *year == value.text));
        }
    }

    /// What its values have to do with each other, and with the nouns for its subject.
    fn add_relations(&mut self, worded: &[Worded]) {
        let (frame, name) = (self.frame, self.name());
        let kinds = || worded.iter().filter(|(fact, _)| frame.facts[*fact].may_be_kind);
        let nouns = || kinds().filter_map(|(_, traits)| traits.class_noun.as_ref()).chain(&frame.noun);
        let (lower_name, kind_count) = (name.to_lowercase(), kinds().count());
        for (fact, traits) in worded {
            let (value, concerns) = (self.value(*fact), &frame.facts[*fact]);
            for noun in nouns() {
                let is_named_so = value.ty == Type::Name && spelling::is_named_as(&traits.lower, noun);
                self.key.add([value.text == *noun, is_named_so]);
            }
            // "Flag of Harnau"
            let is_circular =
                traits.lower.strip_prefix(&concerns.name).is_some_and(|rest| rest.starts_with(" of "));
            // Several kinds may contain each other or share a noun, and a country may give one its adjective.
            let is_bound =
                concerns.may_be_kind && kind_count > 1 || concerns.may_be_nationality && kind_count > 0;
            self.key.add_if(is_circular || is_bound, &value.text);
            self.key.add_if(is_circular, name);
            self.key.add(value.ty == Type::Word && value.cell.is_some());
            if concerns.may_be_kind {
                self.add_kind(*fact, &traits.lower, &lower_name);
            }
        }
        let Some(subject) = self.row.subject else { return };
        // Its name and its description could not be told apart.
        let bare = name.strip_prefix("the ").unwrap_or(name);
        self.key.add_if(nouns().any(|noun| noun == bare), name);
        let mut all = kinds().map(|(fact, _)| &self.value(*fact).text).chain(&frame.noun);
        let is_newspaper = all.any(|kind| kind.ends_with("newspaper"));
        self.key.add(is_newspaper.then(|| (spelling::has_masthead(name), definiteness(name))));
        self.add_subject(self.value(subject), &lower_name);
    }

    fn add_kind(&mut self, fact: usize, lower: &str, lower_name: &str) {
        let (kind, frame) = (&self.value(fact).text, self.frame);
        let is_in_name = lower_name.split([' ', '(', ')', ',']).any(|word| word == lower);
        let last = kind.rsplit(' ').next().unwrap_or_default();
        self.key.add([is_in_name, lower_name.contains(last)]);
        // A label is part of what its subject is called.
        let label = self.row.subject.map(|subject| &frame.facts[subject].name);
        self.key.add_if(label.into_iter().chain(&frame.noun).any(|label| label.contains(last)), kind);
        // "village of Peru" shows its country, and "an Australian rules player" has an adjective already.
        for (other, concerns) in frame.facts.iter().enumerate().filter(|(other, _)| *other != fact) {
            let text = &self.value(other).text;
            let is_bound =
                kind.ends_with(text) || concerns.may_be_nationality && kind.contains(char::is_uppercase);
            self.key.add(is_bound.then_some((kind, text)));
        }
    }

    fn add_subject(&mut self, subject: &Value, lower: &str) {
        let (name, frame, book) = (subject.text.as_str(), self.frame, self.phrasebook);
        self.key.add((name.bytes().filter(|&byte| byte == b' ').count(), count_words(name)));
        self.key.add(is_phrase(name));
        if let Some(noun) = frame.noun.as_deref() {
            let is_numbered = name.strip_prefix(noun).is_some_and(|rest| rest.starts_with(' '));
            self.key.add([is_numbered, lower.contains(noun)]);
        }
        if name.starts_with(char::is_lowercase) {
            self.key.add([subject.cell.is_some(), spelling::may_be_brand(name, book)]);
            self.key.add([spelling::is_labelled(name), spelling::has_capital_or_digit(name)]);
        }
        for (fact, concerns) in frame.facts.iter().enumerate() {
            if self.value(fact).flag.is_some() {
                self.key.add(spelling::names_other_kind(name, &concerns.name, book));
            }
        }
        if self.row.pronoun.is_none_or(|pronoun| pronoun == Pronoun::Name) {
            let has_digit = name.contains(|c: char| c.is_ascii_digit());
            self.key.add([spelling::has_initial(name), has_given_name(name), has_title(name), has_digit]);
        }
    }

    /// Adds what matters only where the writer takes the subject for a person, which the shape so far decides.
    pub fn add_person(&mut self) {
        let (name, row) = (self.name(), self.row);
        let others = row.facts.iter().enumerate().filter(|(fact, _)| Some(*fact) != row.subject);
        self.short_name = spelling::short_name(name, None, others.map(|(_, fact)| &fact.cell.value.text[..]));
        self.key
            .add(self.short_name.map(|short| (count_words(short), short.starts_with(char::is_lowercase))));
        self.key.add(has_given_name(name) || !spelling::may_be_firm(name, self.phrasebook));
    }
}
