//! A row's shape: the answer to each question that the writer may ask about its values.
//!
//! Rows of one frame and one shape get the same words around their values. So whatever the writer comes to ask of a
//! value must be asked here too, and `tests/templates.rs` fails where it is not. A rare case adds the value itself.

use super::{
    frame::{Concerns, Frame},
    key::Key,
};
use crate::{
    english::{
        around_brackets, count_words, definiteness, has_given_name, has_honorific, has_nickname,
        is_adjective, is_function_word, is_plural, is_preposition,
    },
    facts::has_title,
    table::{
        Applied, seed_of,
        style::{Pronoun, is_phrase},
    },
    value::{Type, Value, is_region},
    writer::{
        lexicalization::swaps_wordings,
        phrasebook::Phrasebook,
        spelling,
        wording::{describes, is_prose},
    },
};

pub struct Shape<'a> {
    pub key: Key,
    /// What the subject is called after its first mention, if it is a person.
    pub short_name: Option<&'a str>,
    row: &'a Applied<'a>,
    frame: &'a Frame,
    phrasebook: &'a Phrasebook,
    /// The facts that may say what the subject is.
    kinds: Vec<usize>,
    /// Those by which the text may refer to the subject.
    nouns: Vec<String>,
}

/// Whether its type tells all about its words.
fn is_figure(value: &Value) -> bool {
    value.ty.is_bare_number() || value.ty == Type::Amount || value.date.is_some()
}

impl<'a> Shape<'a> {
    pub fn new(row: &'a Applied<'a>, frame: &'a Frame, phrasebook: &'a Phrasebook, key: Key) -> Self {
        let is_value = |&fact: &usize| Some(fact) != row.subject && row.facts[fact].cell.value.flag.is_none();
        let values = || (0..row.facts.len()).filter(is_value);
        let kinds: Vec<usize> = values().filter(|&fact| frame.facts[fact].may_be_kind).collect();
        let classes =
            kinds.iter().filter_map(|&fact| phrasebook.class_noun(&row.facts[fact].cell.value.text));
        let mut shape =
            Self { key, short_name: None, row, frame, phrasebook, nouns: classes.collect(), kinds };
        shape.key.add(&shape.nouns);
        row.subject.inspect(|&fact| shape.add_subject(fact));
        for (fact, concerns) in frame.facts.iter().enumerate() {
            if shape.value(fact).flag.is_none() {
                shape.add_value(fact, concerns);
            }
            let chosen = row.chosen(row.facts[fact].column);
            chosen.into_iter().flat_map(|chosen| &chosen.inserts).for_each(|insert| shape.add_insert(insert));
        }
        shape.add_kinds();
        for [a, b] in frame.alike.iter().map(|pair| pair.map(|fact| &row.facts[fact].cell.value)) {
            let years = [a, b].map(|value| value.date.as_ref().map(|date| date.year));
            shape.key.add([
                a == b,
                a.text.ends_with(&b.text),
                b.text.ends_with(&a.text),
                years[0] == years[1],
            ]);
        }
        if frame.has_variety {
            let seed = seed_of(0, shape.name());
            let open = frame.facts.iter().filter(|concerns| !concerns.is_verbatim);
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

    fn add_if(&mut self, holds: bool, text: &str) {
        self.key.add(holds.then_some(text));
    }

    /// What the words around any value depend on.
    fn add_words(&mut self, value: &Value) {
        let text = value.text.as_str();
        self.key.add(text == "1");
        if self.frame.counts_words {
            self.key.add(count_words(text));
        }
        if !is_figure(value) {
            // The grammar would take it for a word of its own.
            let is_small = text.len() < 12 && (is_function_word(text) || is_preposition(text));
            self.add_if(is_small || text.ends_with(','), text);
            self.key.add(has_nickname(text));
        }
    }

    fn add_insert(&mut self, value: &Value) {
        self.add_words(value);
        // Another capital would change nothing.
        self.key
            .add(value.text.starts_with(char::is_lowercase) && !spelling::opens_with_capitals(&value.text));
        self.key.add(value.text.starts_with(char::is_lowercase));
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

    fn add_value(&mut self, fact: usize, concerns: &Concerns) {
        let (value, is_subject) = (self.value(fact), self.row.subject == Some(fact));
        let text = value.text.as_str();
        self.add_words(value);
        self.add_date(fact, value);
        concerns.selective.iter().for_each(|field| self.key.add(field.fit(text, value.ty)));
        self.add_if(concerns.may_be_gender || concerns.may_be_nationality && !self.kinds.is_empty(), text);
        if is_figure(value) {
            self.key.add(text.starts_with(char::is_lowercase) && spelling::opens_in_lower_case(text));
            self.key.add(!concerns.is_verbatim && text.matches(' ').count() > 1);
            return;
        }
        let (bare, epithet) = around_brackets(text);
        let epithet = epithet.filter(|noun| noun.starts_with(char::is_lowercase));
        self.key.add(epithet.map(|noun| self.phrasebook.blocks_of_kind(noun)));
        self.key.add(definiteness(bare));
        self.key.add([
            has_honorific(text),
            text.contains(" and "),
            spelling::names_several(text),
            spelling::opens_with_article(text),
            spelling::opens_with_verb(text),
            is_prose(text),
            is_region(text),
            concerns.may_describe && describes(text),
            concerns.may_be_definite && spelling::is_spelled_out(bare),
        ]);
        if text.starts_with(char::is_lowercase) {
            let is_several = !text.contains(char::is_uppercase) && is_plural(text);
            self.key.add([spelling::opens_in_lower_case(text), is_several, value.cell.is_some()]);
        }
        if is_subject {
            return;
        }
        if !concerns.is_verbatim {
            let spaces = text.matches(' ').count();
            self.key.add([spaces > 1, spelling::may_be_institution(bare)]);
            let is_wordings =
                |word: &str| concerns.words.contains(word) || is_function_word(word) || is_preposition(word);
            let overlaps = text.rsplit_once(' ').is_some_and(|(_, last)| is_wordings(last))
                || spaces > 1 && text.split(' ').take(2).all(is_wordings);
            self.add_if(overlaps, text);
        }
        let lower = text.to_lowercase();
        for noun in self.nouns.iter().chain(&self.frame.noun) {
            self.key.add([text == noun, value.ty == Type::Name && spelling::is_named_as(&lower, noun)]);
        }
        // "Flag of Harnau"
        let is_circular = lower.strip_prefix(&concerns.name).is_some_and(|rest| rest.starts_with(" of "));
        self.add_if(is_circular, text);
        self.add_if(is_circular, self.name());
    }

    fn add_subject(&mut self, subject: usize) {
        let (name, frame, book) = (self.name(), self.frame, self.phrasebook);
        let (lower, noun) = (name.to_lowercase(), frame.noun.as_deref().unwrap_or_default());
        self.key.add((name.matches(' ').count(), count_words(name)));
        let is_numbered = name.strip_prefix(noun).is_some_and(|rest| rest.starts_with(' '));
        self.key.add([is_phrase(name), is_numbered, lower.contains(noun), definiteness(name) == Some(true)]);
        // Its name and its description could not be told apart.
        let bare = name.strip_prefix("the ").unwrap_or(name);
        self.add_if(bare == noun || self.nouns.iter().any(|noun| noun == bare), name);
        if name.starts_with(char::is_lowercase) {
            let is_brand = spelling::may_be_brand(name, book);
            self.key.add([is_brand, spelling::is_labelled(name), spelling::has_capital_or_digit(name)]);
        }
        let mut kinds = self.kinds.iter().map(|&fact| self.value(fact).text.as_str()).chain([noun]);
        let is_newspaper = kinds.any(|kind| kind.ends_with("newspaper"));
        self.key.add(is_newspaper.then(|| (spelling::has_masthead(name), definiteness(name))));
        for (fact, concerns) in frame.facts.iter().enumerate() {
            if self.value(fact).flag.is_some() {
                self.key.add(spelling::names_other_kind(name, &concerns.name, book));
            }
        }
        if self.row.pronoun != Some(Pronoun::It) {
            let others = self.row.facts.iter().enumerate().filter(|(fact, _)| *fact != subject);
            self.short_name =
                spelling::short_name(name, None, others.map(|(_, fact)| &fact.cell.value.text[..]));
            self.key.add(
                self.short_name.map(|short| (count_words(short), short.starts_with(char::is_lowercase))),
            );
            self.key.add([
                spelling::has_initial(name),
                has_given_name(name),
                has_title(name),
                name.contains(|c: char| c.is_ascii_digit()),
                spelling::may_be_firm(name, book),
            ]);
        }
    }

    fn add_kinds(&mut self) {
        let kinds = std::mem::take(&mut self.kinds);
        let [only] = kinds[..] else {
            // Several kinds may contain each other, or share a noun.
            return kinds.iter().for_each(|&fact| {
                self.key.add(&self.row.facts[fact].cell.value.text);
                self.add_kind(fact);
            });
        };
        // "village of Poland" shows its country.
        let (text, all) = (&self.value(only).text, &self.row.facts);
        let is_shown = |&other: &usize| other != only && text.ends_with(&all[other].cell.value.text);
        let shown: Vec<usize> = (0..all.len()).filter(is_shown).collect();
        shown.into_iter().for_each(|other| self.key.add((other, text, &all[other].cell.value.text)));
        self.add_kind(only);
    }

    fn add_kind(&mut self, fact: usize) {
        let (kind, name) = (&self.value(fact).text, self.name().to_lowercase());
        let is_in_name =
            !kind.contains(' ') && name.split([' ', '(', ')', ',']).any(|word| word == kind.to_lowercase());
        // A label is part of what its subject is called.
        let label = self.row.subject.map_or("", |subject| &self.frame.facts[subject].name);
        let last = kind.rsplit(' ').next().unwrap_or_default();
        let is_in_label =
            label.contains(last) || self.frame.noun.as_ref().is_some_and(|noun| noun.contains(last));
        self.key.add((self.phrasebook.blocks_of_kind(kind), self.phrasebook.class_noun(kind)));
        self.key.add([
            is_adjective(kind),
            kind.split(' ').any(is_preposition),
            is_in_name,
            name.contains(last),
        ]);
        self.add_if(is_in_label, kind);
    }
}
