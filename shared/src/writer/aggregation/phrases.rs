//! The phrases that can say an item: verb phrases, modifiers of a noun, and clauses built on its noun.

use std::rc::Rc;

use super::items::{Item, Items};
use crate::{
    english::{
        ADVERBS, conjugate, is_adjective, is_article, is_function_word, is_mass, is_negation, is_participle,
        is_plural, is_preposition, plural,
    },
    value::Type,
    writer::{
        lattice::{Cost, Segment},
        part::Part,
        phrasebook::{Mark, Topic, ValueType, Verbatim},
    },
};

/// What each later alternative of a wording costs.
pub const ALTERNATIVE: Cost = 4;
const ALSO: Cost = 5;
/// "both A and B", "A as well as B", and a closing "as well".
const EMPHASIS: Cost = 8;
/// "has teal as its colour" and "its colour is teal", where the phrasebook has a verb.
const NOUN_AS_OBJECT: Cost = 11;
pub const NOUN_FOR_VERB: Cost = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Verb,
    /// "was made by _" or "has _ pages", which can share its first word with the next.
    Shared(Helper),
    /// "a potter"
    Kind,
    /// "from _"
    Prepositional,
    /// "directed by _"
    Participial,
    /// "with _ pages"
    With,
    /// "a member of _"
    Appositive,
    /// "director is _"
    Noun,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Helper {
    Is,
    Was,
    Has,
    Had,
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
    /// The values of a kind, without their first "a".
    pub kinds: Vec<Phrase>,
    /// Each noun, and what follows it and its owner.
    pub nouns: Vec<(String, Phrase)>,
    /// A style's phrase that is a whole clause.
    pub clause: Option<Phrase>,
    /// A style's phrase that goes on from the one before.
    pub tail: Option<Phrase>,
}

/// The modifier that a verb phrase gives: "was born in _" gives "born in _".
fn reduced(say: &str) -> Option<(String, Form)> {
    let (verb, rest) = say.split_once(' ')?;
    let mut words = rest.split(' ').skip_while(|word| ADVERBS.contains(word));
    let first = words.next()?;
    let form = match verb {
        "has" | "had" if !is_participle(first) && !matches!(first, "been" | "not" | "to") => {
            return Some((format!("with {rest}"), Form::With));
        }
        "is" | "was" if is_preposition(first) => Form::Prepositional,
        "is" | "was" if is_article(first) => Form::Appositive,
        "is" | "was"
            if rest.contains(' ')
                && (is_participle(first)
                    || is_adjective(first) && words.next().is_some_and(is_preposition)) =>
        {
            Form::Participial
        }
        _ => return None,
    };
    Some((rest.to_owned(), form))
}

/// What "the NOUN of X" costs, where the noun has a preposition of its own.
pub fn doubled_preposition(noun: &str) -> Cost {
    match noun.split(' ').rfind(|word| is_preposition(word)) {
        Some("of") => 3,
        Some(_) => 12,
        None => 0,
    }
}

/// "was born in _" as "was born" and "in".
pub fn verb_and_preposition(say: &str) -> Option<(&str, &str)> {
    say.strip_suffix(" _")?.rsplit_once(' ').filter(|(_, last)| is_preposition(last))
}

/// Longer ways to say a phrase that ends in a list of so many names.
fn emphatic_lists(parts: &[Part], names: usize) -> Vec<Vec<Part>> {
    let [opening @ .., before, and, last] = parts else { return Vec::new() };
    let (before, last) = (std::slice::from_ref(before), std::slice::from_ref(last));
    let as_well_as = Part::words(if names == 2 { "as well as" } else { ", as well as" });
    match opening {
        _ if names < 2 || and.text != "and" || before[0].entity.is_none() => Vec::new(),
        _ if names == 2 => vec![
            [opening, &Part::words("both"), before, &Part::words("and"), last].concat(),
            [opening, before, &as_well_as, last].concat(),
        ],
        [opening @ .., comma] if comma.text == "," => {
            vec![[opening, &Part::words("and"), before, &as_well_as, last].concat()]
        }
        _ => Vec::new(),
    }
}

impl Items<'_> {
    pub(super) fn phrase(&self, index: usize, parts: Vec<Part>, form: Form, cost: Cost) -> Phrase {
        let has_list = self.items[index].values.len() > 1;
        let last = parts
            .last()
            .and_then(|part| part.entity)
            .filter(|&last| self.items[index].is_flipped || !has_list && last != self.items[index].subject);
        Phrase {
            segment: Segment::new(parts),
            form,
            cost,
            next: index + 1,
            last,
            needs_comma: has_list,
            is_first_choice: false,
        }
    }

    /// The verb phrases that suit this item's values and subject, each with its cost.
    pub(super) fn says(&self, item: &Item) -> Vec<(String, Cost)> {
        let wording = item.wording();
        let own = wording.list.as_ref().filter(|_| item.values.len() > 1).unwrap_or(&wording.say);
        match wording.verbatim {
            Some(Verbatim::Clause) => return Vec::new(),
            Some(_) => return vec![(own[0].clone(), 0)],
            None => {}
        }
        // A value cannot be put into the plural, so "are a potter" is left to the noun.
        let agrees = |say: &&String| {
            !self.referent(item.subject).is_plural
                || !say.contains("s a ")
                || say.starts_with("has ")
                || wording.nouns.is_empty()
        };
        let indefinite = |say: &String| match (item.is_partial, item.values.len()) {
            (true, 1) => {
                say.replace(" as its ", " as a ").replace("has its ", "has a ").replace("is the ", "is a ")
            }
            (true, _) => say.replace(" as its ", " among its "),
            _ => say.clone(),
        };
        let mut says: Vec<(String, Cost)> =
            own.iter().filter(agrees).map(indefinite).zip((0..).map(|rank| rank * ALTERNATIVE)).collect();
        if let Some(noun) =
            self.noun(item).filter(|_| item.worded.ty.is_text() && !item.is_kind() && !item.worded.is_dated)
        {
            says.push((
                indefinite(&format!("has _ as its {noun}")),
                NOUN_AS_OBJECT + if says.is_empty() { 0 } else { NOUN_FOR_VERB },
            ));
        }
        if says.is_empty() && wording.nouns.is_empty() {
            says.extend(wording.say.first().map(|say| (say.clone(), 0)));
        }
        says
    }

    fn in_number(&self, item: &Item, noun: &str) -> String {
        if item.values.len() > 1 && !is_mass(noun) { plural(noun) } else { noun.to_owned() }
    }

    pub(super) fn noun(&self, item: &Item) -> Option<String> {
        let is_one_field = item.facts.iter().all(|&fact| self.lexicon.facts[fact].name == item.worded.name);
        item.wording().nouns.first().filter(|_| is_one_field).map(|noun| self.in_number(item, noun))
    }

    /// The phrase, and the longer ones in which the next items share its verb ("born in Łódź on April 9")
    /// or widen its place ("in Łódź, Poland").
    fn with_tails(&self, phrase: Phrase, say: &str, index: usize) -> Vec<Phrase> {
        let (item, mut all) = (&self.items[index], vec![phrase.clone()]);
        let Some((verb, preposition)) = verb_and_preposition(say)
            .or_else(|| (say == "in _").then_some(("is", "in")))
            .filter(|_| !item.is_verbatim())
        else {
            return all;
        };
        let is_event = matches!(item.wording().topic, Some(Topic::Start | Topic::Makers | Topic::End))
            && verb.split(' ').any(is_participle);
        let mut used = vec![(preposition, item.worded.ty.is_date())];
        let mut is_in_place = matches!(preposition, "in" | "at" | "from")
            && self.lexicon.value_is(item.facts[0], ValueType::Place);
        let (mut longest, mut is_wide) = (phrase, item.wording().has(Mark::Region));
        while let Some(next) = self
            .items
            .get(longest.next)
            .filter(|next| !next.is_flipped && !next.values.is_empty() && !next.is_verbatim())
        {
            let locates_subject = next.subject == item.subject
                && item.wording().topic == Some(Topic::Place)
                && preposition != "from"
                && !is_wide;
            let widens = is_in_place
                && next.wording().has(Mark::Region)
                && next.values.len() == 1
                && !next.is_partial
                && longest.last.is_some()
                && (Some(next.subject) == longest.last || locates_subject);
            let shared = next.wording().say.first().and_then(|say| verb_and_preposition(say)).filter(
                |(own, own_preposition)| {
                    is_event
                        && next.subject == item.subject
                        && *own == verb
                        && !used.contains(&(own_preposition, next.worded.ty.is_date()))
                },
            );
            let extend = |tail: Vec<Part>, cost: Cost| {
                let parts = [&longest.segment.parts[..], &tail].concat();
                Phrase { cost: longest.cost + cost, ..self.phrase(longest.next, parts, longest.form, 0) }
            };
            if widens {
                all.push(extend(self.fill(next, "in _"), 2));
                longest = if self.referent(next.values[0]).takes_the {
                    extend(self.fill(next, "in _"), 0)
                } else {
                    Phrase { needs_comma: true, ..extend(self.fill(next, ", _"), 0) }
                };
                // A clause after both places could be about either.
                all.iter_mut().last().into_iter().chain([&mut longest]).for_each(|phrase| phrase.last = None);
                is_wide = true;
            } else if let Some((_, preposition)) = shared {
                let comma = if longest.needs_comma && longest.last.is_none() && item.values.len() == 1 {
                    ", "
                } else {
                    ""
                };
                longest = extend(self.fill(next, &format!("{comma}{preposition} _")), 0);
                used.push((preposition, next.worded.ty.is_date()));
                is_in_place = preposition == "in" && self.lexicon.value_is(next.facts[0], ValueType::Place);
            } else {
                break;
            }
            all.push(longest.clone());
        }
        all
    }

    /// The phrase with the next item's, where both open alike: "is at latitude 16 and longitude 71".
    fn with_shared_opening(&self, phrase: &Phrase, text: &str, index: usize) -> Option<Phrase> {
        let (item, next) = (&self.items[index], self.items.get(index + 1)?);
        let other = self.conjugated(next, &self.says(next).into_iter().find(|say| say.1 == 0)?.0);
        let shared = text
            .split(' ')
            .zip(other.split(' '))
            .take_while(|(own, theirs)| own == theirs && !own.contains('_'))
            .count();
        let (opening, rest) =
            (other.split(' ').take(shared).collect::<Vec<&str>>(), other.splitn(shared + 1, ' ').last()?);
        // Words of their own must tell the two values apart, and "has" or "is" alone is shared by the grammar.
        let is_named =
            |rest: &str| rest.split(' ').any(|word| !word.contains('_') && !is_function_word(word));
        let opens_well = opening.last().is_some_and(|last| {
            is_preposition(last) || shared == 1 && !is_function_word(last) && rest.starts_with('_')
        });
        let own_rest = text.splitn(shared + 1, ' ').last()?;
        let are_alike = next.subject == item.subject
            && !next.is_flipped
            && [item, next].iter().all(|item| item.values.len() == 1 && !item.is_verbatim());
        (are_alike && opens_well && is_named(own_rest) && is_named(rest)).then(|| {
            let parts = [&phrase.segment.parts[..], &self.fill(next, &format!("and {rest}"))].concat();
            Phrase { needs_comma: true, last: None, ..self.phrase(index + 1, parts, Form::Verb, phrase.cost) }
        })
    }

    fn verbs(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let is_one_of_many = !matches!(
            item.wording().topic,
            Some(Topic::Kind | Topic::Identity | Topic::Place | Topic::Start | Topic::End)
        );
        let mut verbs = Vec::new();
        for (rank, (say, cost)) in self.says(item).into_iter().enumerate() {
            let text = self.conjugated(item, &say);
            let (verb, rest) = text.split_once(' ').unwrap_or((&text, ""));
            let form = match reduced(&say) {
                Some((_, Form::Participial)) => {
                    Form::Shared(if verb.starts_with('w') { Helper::Was } else { Helper::Is })
                }
                // "no" would reach over what follows it.
                Some((with, Form::With))
                    if !item.is_verbatim()
                        && !with.starts_with("with no ")
                        && !with.starts_with("with its ")
                        && (item.values.len() < 2 || with.contains("_ as ")) =>
                {
                    Form::Shared(if verb == "had" { Helper::Had } else { Helper::Has })
                }
                _ => Form::Verb,
            };
            // "Its capital is Velm" is what people write, where the sentence allows it.
            let roundabout = Cost::from(
                cost < NOUN_AS_OBJECT
                    && !item.is_verbatim()
                    && say.starts_with("has _ as its ")
                    && self.noun(item).is_some(),
            ) * NOUN_FOR_VERB;
            let parts = self.fill_with(item, &text, &[], say.ends_with(" a _"));
            let phrase = Phrase {
                is_first_choice: rank == 0 && cost == 0,
                ..self.phrase(index, parts, form, cost + roundabout)
            };
            let plain = phrase.segment.clone();
            let has_closing_list = verb_and_preposition(&say).is_some() || say.split(' ').nth(1) == Some("_");
            if has_closing_list
                && !item.is_verbatim()
                && say.ends_with(" _")
                && is_one_of_many
                && !say.contains(" between ")
            {
                let longer = emphatic_lists(&plain.parts, item.values.len());
                verbs.extend(
                    longer.into_iter().map(|parts| self.phrase(index, parts, Form::Verb, cost + EMPHASIS)),
                );
            }
            let shared = self.with_shared_opening(&phrase, &text, index);
            let repeated = Cost::from(shared.is_some()) * ALTERNATIVE;
            verbs.extend(shared.into_iter().chain(self.with_tails(phrase, &say, index).into_iter().map(
                |verb| Phrase { cost: verb.cost + if verb.next == index + 1 { repeated } else { 0 }, ..verb },
            )));

            let adds_to_earlier = if index == 0 {
                self.script.topic == Some(item.subject)
            } else {
                index + 1 == self.items.len() && self.items[index - 1].about() == item.about()
            };
            if rank == 0
                && adds_to_earlier
                && is_one_of_many
                && !say.split(' ').any(|word| is_negation(word) || ADVERBS.contains(word))
                && !self.lexicon.graph.names_subject(item.facts[0])
            {
                let is_helper =
                    ["is ", "was ", "can ", "has been "].iter().any(|helper| say.starts_with(helper));
                let text = if is_helper { format!("{verb} also {rest}") } else { format!("also {text}") };
                if !(is_helper && item.is_verbatim()) {
                    verbs.push(self.phrase(index, self.fill(item, &text), Form::Verb, cost + ALSO));
                }
                if index + 1 == self.items.len() && item.values.len() < 2 {
                    let parts = [&plain.parts[..], &Part::words("as well")].concat();
                    verbs.push(self.phrase(index, parts, Form::Verb, cost + EMPHASIS));
                }
            }
        }
        verbs
    }

    fn modifiers(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let suits_list = |after: &&String| {
            item.values.len() == 1
                || item.wording().list.is_none()
                || !after.split(' ').any(|word| is_article(word) || word == "its")
        };
        let written = item.wording().after.iter().filter(suits_list).zip(0..).map(|(after, rank)| {
            let form = match after.split(' ').next() {
                Some("with") => Form::With,
                Some(first) if is_preposition(first) => Form::Prepositional,
                _ => Form::Participial,
            };
            (after.clone(), after.clone(), form, rank * 2)
        });
        let derived = self
            .says(item)
            .into_iter()
            .filter_map(|(say, cost)| reduced(&say).map(|(text, form)| (text, say, form, cost)));
        let mut texts: Vec<(String, String, Form, Cost)> = derived
            .filter(|(.., form, _)| {
                !(item.is_kind() || item.worded.is_dated || item.is_verbatim() && *form == Form::With)
            })
            .collect();
        written.for_each(|after| match texts.iter_mut().find(|known| known.0 == after.0) {
            Some(known) => known.3 = known.3.min(after.3),
            None => texts.push(after),
        });
        texts
            .into_iter()
            .flat_map(|(text, say, form, cost)| {
                self.with_tails(self.phrase(index, self.fill(item, &text), form, cost), &say, index)
            })
            .collect()
    }

    fn premodifiers(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let adjective = item
            .wording()
            .say
            .first()
            .and_then(|say| say.strip_prefix("is "))
            .filter(|word| item.values.is_empty() && !word.contains(' '));
        // A value of several words would run into its neighbours.
        let is_short = matches!(item.values[..], [value] if self.referent(value).name.split(' ').count() <= 2 && !self.opens_with_article(value));
        let written = item
            .wording()
            .before
            .iter()
            .map(String::as_str)
            .filter(|before| is_short && (item.worded.ty != Type::Amount || !before.contains("_-")));
        let bare = |before: &str| self.fill(item, &format!("a {before}")).split_off(1);
        adjective
            .into_iter()
            .chain(written)
            .zip(0..)
            .map(|(before, rank)| self.phrase(index, bare(before), Form::Verb, rank * ALTERNATIVE))
            .collect()
    }

    fn kinds(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        if !item.is_kind()
            || item.values.is_empty()
            || self.referent(item.subject).is_plural
            || self.opens_with_article(item.values[0])
        {
            return Vec::new();
        }
        // "a potter and poet" suits people best, and "a pub and an inn" things.
        let is_person = self.referent(item.subject).is_person;
        let kind = |repeats_a: bool| {
            let parts = self.fill_with(item, "a _", &[], repeats_a).split_off(1);
            Phrase {
                last: None,
                ..self.phrase(
                    index,
                    parts,
                    Form::Kind,
                    Cost::from(item.values.len() > 1 && repeats_a == is_person),
                )
            }
        };
        [false, true].into_iter().take(item.values.len()).map(kind).collect()
    }

    fn nouns(&self, index: usize) -> Vec<(String, Phrase)> {
        let item = &self.items[index];
        let has_verb = self.says(item).first().is_some_and(|say| say.1 == 0);
        let is_noun_anyway = item.wording().say.first().is_some_and(|say| say.starts_with("has _ as its "));
        let nouns = item.wording().nouns.iter().filter(|_| self.noun(item).is_some() && !item.is_verbatim());
        let clause = |(noun, rank): (&String, Cost)| {
            let noun = if item.is_partial { plural(noun) } else { self.in_number(item, noun) };
            let verb = if item.is_partial {
                conjugate("includes", self.is_past(item), true)
            } else {
                conjugate("is", self.is_past(item), is_plural(&noun))
            };
            let is_misleading = item.wording().has(Mark::Many) && has_verb && !item.is_partial;
            let cost = rank * ALTERNATIVE
                + (Cost::from(has_verb && !is_noun_anyway) + Cost::from(is_misleading)) * NOUN_FOR_VERB;
            let phrase = self.phrase(
                index,
                self.fill(item, &format!("{verb} {}", item.worded.slot)),
                Form::Noun,
                cost,
            );
            (noun, Phrase { is_first_choice: rank == 0 && !has_verb, ..phrase })
        };
        nouns.zip(0..).map(clause).collect()
    }

    /// Sayso's own "its head coach is _" agrees with its subject's tense and its values' number, as its noun does.
    fn clause(&self, index: usize) -> Phrase {
        let item = &self.items[index];
        let own_noun = self.noun(item).filter(|_| item.wording().say[0].starts_with("its "));
        let text = own_noun.map_or_else(
            || item.wording().say[0].clone(),
            |noun| {
                format!(
                    "its {noun} {} {}",
                    conjugate("is", self.is_past(item), is_plural(&noun)),
                    item.worded.slot
                )
            },
        );
        Phrase { is_first_choice: true, ..self.phrase(index, self.fill(item, &text), Form::Noun, 0) }
    }

    fn tail(&self, index: usize) -> Phrase {
        let (item, text) = (&self.items[index], &self.items[index].wording().say[0]["is ".len()..]);
        Phrase { is_first_choice: true, ..self.phrase(index, self.fill(item, text), Form::Verb, 0) }
    }

    pub(super) fn phrases(&self, index: usize) -> Phrases {
        let is_flipped = self.items[index].is_flipped;
        let verbs = if is_flipped { self.flipped_verbs(index) } else { self.verbs(index) };
        let sharing = verbs.iter().filter(|verb| matches!(verb.form, Form::Shared(_)));
        let elided = sharing
            .map(|verb| Phrase { segment: Segment::new(verb.segment.parts[1..].to_vec()), ..verb.clone() })
            .collect();
        let is = |verbatim: Verbatim| !is_flipped && self.items[index].wording().verbatim == Some(verbatim);
        Phrases {
            clause: is(Verbatim::Clause).then(|| self.clause(index)),
            tail: is(Verbatim::Tail).then(|| self.tail(index)),
            verbs,
            elided,
            modifiers: self.modifiers(index),
            premodifiers: if is_flipped { Vec::new() } else { self.premodifiers(index) },
            kinds: self.kinds(index),
            nouns: if is_flipped { Vec::new() } else { self.nouns(index) },
        }
    }
}
