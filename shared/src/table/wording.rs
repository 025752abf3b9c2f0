//! Chooses a column's wording for one row: by its conditions, by what the row has, and for variety.

use std::borrow::Cow;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    expression::{Expression, Term},
    fact::Chosen,
    phrase::{Insert, Phrase, Wordings},
    row::Row,
    style::{ColumnStyle, Placements, insert_mark},
};
use crate::{
    facts::slot_key,
    message::{Message, Phrases},
    value::{Type, Value},
};

/// The same on every machine.
pub fn seed_of(seed: u64, text: &str) -> u64 {
    text.bytes().fold(seed, |hash, byte| hash.wrapping_mul(31).wrapping_add(u64::from(byte)))
}

/// Rows vary in so many ways, which two, three, four or six alternatives share evenly. If each column varied by itself,
/// hardly two rows would have one template.
const VARIANTS: u32 = 12;

fn draw(name: &str, count: u32) -> u32 {
    ChaCha8Rng::seed_from_u64(seed_of(0, name)).random_range(0..count)
}

/// The way in which the row of this subject varies its wordings.
pub fn variant_of(name: &str) -> u64 {
    draw(name, VARIANTS).into()
}

/// What a row makes of one column's `say` and `when`.
#[derive(Default)]
pub struct Choice<'a> {
    pub wording: Chosen<'a>,
    /// The fact's value, where that is not its cell's. A wording without `{}` is said as a yes is.
    pub value: Option<Value>,
    /// The places of the other columns that it says.
    pub takes: Vec<usize>,
}

pub struct Chooser<'a> {
    pub row: &'a Row<'a>,
    /// Each after its column's place.
    pub messages: &'a [(usize, Message)],
    /// Where rows vary their wordings, the subject's name and its variant.
    pub variant: Option<(&'a str, u64)>,
}

impl<'a> Choice<'a> {
    fn with_says(mut self, says: Vec<Cow<'a, str>>, value: Option<Value>) -> Self {
        match says[0].contains("{}") {
            true => (self.wording.say, self.value) = (says, value),
            false => {
                (self.wording.yes, self.value) = (says.into_iter().next(), Some(Value::of_flag("yes", true)))
            }
        }
        self
    }
}

fn part<'a>(message: &'a Message, name: &str) -> Option<&'a Value> {
    message.parts.iter().find(|part| part.0 == name).map(|part| &part.1)
}

impl Chooser<'_> {
    fn message(&self, place: usize) -> Option<&Message> {
        self.messages.iter().find(|own| own.0 == place).map(|own| &own.1)
    }

    fn value(&self, insert: &Insert) -> Option<Cow<'_, Value>> {
        let of_part = insert.part.as_ref().and_then(|(place, name)| part(self.message(*place)?, name));
        let gist = || Some(Cow::Owned(Value::new(&self.message(insert.place?)?.gist, Type::Code)));
        of_part.map(Cow::Borrowed).or_else(gist).or_else(|| self.row.value(insert.place?).map(Cow::Borrowed))
    }

    fn holds(&self, condition: &Expression, typed: &str) -> Option<bool> {
        condition.holds(&|name| match self.row.columns.place(name).and_then(|place| self.message(place)) {
            Some(message) => Term { figure: Some(message.figure), text: message.gist.clone() },
            None => self.row.term(name, typed),
        })
    }

    /// The alternatives that this row can fill, and that say the same columns as the first of them.
    fn usable<'p>(
        &self,
        place: usize,
        phrases: &'p [Phrase],
        has_value: bool,
        spent: &[usize],
    ) -> Vec<&'p Phrase> {
        let is_filled = |phrase: &&Phrase| {
            (has_value || !phrase.has_value)
                && phrase.inserts.iter().all(|insert| self.value(insert).is_some())
        };
        let mut usable: Vec<&Phrase> = phrases.iter().filter(is_filled).collect();
        let is_fresh = |phrase: &&Phrase| {
            phrase.inserts.iter().all(|insert| insert.place.is_none_or(|place| !spent.contains(&place)))
        };
        if usable.iter().any(is_fresh) {
            usable.retain(is_fresh);
        }
        // A later alternative that says less stands in for gaps, and is no variation.
        if let Some(&first) = usable.first() {
            usable.retain(|other| other.says_the_same(first));
        }
        if let Some(((name, variant), count @ 2..)) = self.variant.zip(u32::try_from(usable.len()).ok()) {
            let own = if count > VARIANTS { draw(name, count) } else { variant as u32 };
            // Each column goes through its alternatives at its own pace, so that they meet in many ways.
            usable.rotate_left(((own + place as u32 * (own / count)) % count) as usize);
        }
        usable
    }

    fn placements(&self, column: &ColumnStyle, near: Phrases) -> Option<Placements> {
        let host = column.derivation()?.host();
        let (measure, is_change) = (self.row.columns.measure(host)?.clone(), !column.change.is_empty());
        Some(Placements { host: host.to_owned(), near, measure, is_change, ..Placements::default() })
    }

    fn own_wordings(&self, column: &ColumnStyle, message: &Message) -> Option<Choice<'static>> {
        let (mut choice, mut names) = (Choice::default(), Vec::<&str>::new());
        let mut marked = |phrase: &str| {
            let mut marked = String::with_capacity(phrase.len());
            for piece in phrase.split_inclusive('}') {
                let (words, name) =
                    piece.strip_suffix('}').and_then(|own| own.rsplit_once('{')).unwrap_or_default();
                let Some((name, value)) = message.parts.iter().find(|part| part.0 == name) else {
                    marked += piece;
                    continue;
                };
                let index = names.iter().position(|known| known == name).unwrap_or_else(|| {
                    names.push(name);
                    choice.wording.inserts.push(value.clone());
                    names.len() - 1
                });
                marked += words;
                marked.push(insert_mark(index));
            }
            marked
        };
        let alone = marked(&message.alone);
        let mut placements = self.placements(column, message.near.map(marked))?;
        let within = column.within.as_deref().map(slot_key).unwrap_or_default();
        let peers = part(message, "rows").zip(part(message, "of"));
        placements.peers =
            peers.map(|(rows, count)| [[&count.text, " ", &within].concat(), rows.text.clone()]);
        placements.link = Some(message.link);
        choice.wording.placements = Some(placements.into());
        choice.takes.extend(column.change.first().and_then(|earlier| self.row.columns.place(earlier)));
        Some(choice.with_says(vec![alone.into()], message.value.clone()))
    }

    /// `None` where the column says nothing in this row. `spent` are those that other wordings have said.
    pub fn choose<'c>(
        &self,
        place: usize,
        column: &'c ColumnStyle,
        wordings: &'c Wordings,
        has_cell: bool,
        spent: &[usize],
    ) -> Option<Choice<'c>> {
        let message = self.message(place);
        let (mut case, mut is_open) = (None, false);
        for (own, typed) in wordings.cases.iter().zip(&column.when) {
            let outcome = own.condition.as_ref().and_then(|own| self.holds(own, &typed.condition));
            case = case.or((outcome == Some(true)).then_some(&own.say[..]));
            is_open |= outcome.is_none();
        }
        let has_value = has_cell && !column.is_yes_no() || message.is_some();
        if case.is_some_and(|says| says.iter().all(|say| say.marked.trim().is_empty())) {
            return None;
        }
        // With no value of its own, its `say` is true only where each condition is known to fail.
        let is_otherwise = has_value
            || case.is_none() && !column.when.is_empty() && !is_open && column.derivation().is_none();
        let usable = |says: &'c [Phrase]| {
            Some(self.usable(place, says, has_value, spent)).filter(|says| !says.is_empty())
        };
        // After a condition that held, a `say` without its value would be the opposite of the truth.
        let otherwise = || {
            is_otherwise.then(|| usable(&wordings.say))?.filter(|says| case.is_none() || says[0].has_value)
        };
        let Some(says) = case.and_then(usable).or_else(otherwise) else {
            let [yes, no] = [&column.yes, &column.no].map(|phrase| phrase.as_deref().map(Cow::Borrowed));
            return match message {
                Some(message) => self.own_wordings(column, message),
                None => has_cell.then(|| Choice {
                    wording: Chosen { yes, no, ..Chosen::default() },
                    ..Choice::default()
                }),
            };
        };
        let inserts = &says[0].inserts;
        let takes = inserts.iter().filter_map(|insert| insert.source).filter(|&other| other != place);
        let mut choice = Choice { takes: takes.collect(), ..Choice::default() };
        choice.wording.inserts =
            inserts.iter().filter_map(|own| self.value(own)).map(Cow::into_owned).collect();
        let mut says: Vec<Cow<str>> = says.into_iter().map(|say| Cow::Borrowed(&say.marked[..])).collect();
        // "{} on last year" goes on from the figure, as Sayso's own wording does.
        if says[0].starts_with("{}")
            && let Some(placements) =
                self.placements(column, Phrases { attached: says[0].to_string(), ..Phrases::default() })
        {
            says = vec![format!("{} {}", placements.measure.opening(), says[0]).into()];
            choice.wording.placements = Some(placements.into());
        }
        Some(choice.with_says(says, message.map(|message| Value::new(&message.gist, Type::Code))))
    }
}
