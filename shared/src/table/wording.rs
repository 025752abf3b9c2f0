//! Chooses a column's wording for one row: by its conditions, by what the row has, and for variety.

use indexmap::IndexMap;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    expression::{Expression, Term},
    row::Row,
    style::{ColumnStyle, Derivation, Placements, in_braces, insert_mark},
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

/// What a row makes of one column's `say` and `when`.
#[derive(Default)]
pub struct Chosen {
    /// Its `say` has marks for its `inserts`. Without one, Sayso finds a wording itself.
    pub keys: ColumnStyle,
    /// The fact's value, where that is not its cell's. A wording without `{}` is said as a yes is.
    pub value: Option<Value>,
    /// The keys of the other columns that it says.
    pub takes: Vec<String>,
}

pub struct Chooser<'a> {
    pub row: &'a Row<'a>,
    /// By their columns' keys.
    pub messages: &'a IndexMap<String, Message>,
    /// Set where rows vary their wordings.
    pub seed: Option<u64>,
}

impl Chosen {
    /// The phrase with a mark for each name in braces. `own` is the name that means `{}`.
    fn marked(
        &mut self,
        phrase: &str,
        own: &str,
        value_of: &dyn Fn(&str) -> Option<Value>,
    ) -> Option<String> {
        let mut marked = phrase.to_owned();
        for name in in_braces(phrase).into_iter().filter(|name| !name.is_empty()) {
            let mark = match slot_key(name) == own {
                true => "{}".to_owned(),
                false => {
                    self.keys.inserts.push(value_of(name)?);
                    insert_mark(self.keys.inserts.len() - 1).to_string()
                }
            };
            marked = marked.replacen(&format!("{{{name}}}"), &mark, 1);
        }
        Some(marked)
    }

    fn with_says(mut self, says: Vec<String>, value: Option<Value>) -> Self {
        match says[0].contains("{}") {
            true => (self.keys.say, self.value) = (says, value),
            false => {
                (self.keys.yes, self.value) = (says.into_iter().next(), Some(Value::of_flag("yes", true)))
            }
        }
        self
    }
}

fn part(message: &Message, name: &str) -> Option<Value> {
    message.parts.iter().find(|part| part.0 == name).map(|part| part.1.clone())
}

impl Chooser<'_> {
    /// `trend.from` is a part of the message `trend`.
    fn value(&self, name: &str) -> Option<Value> {
        let of_message =
            |(column, own): (&str, &str)| part(self.messages.get(&slot_key(column))?, own.trim());
        let gist = || self.messages.get(&slot_key(name)).map(|message| Value::new(&message.gist, Type::Code));
        name.rsplit_once('.').and_then(of_message).or_else(gist).or_else(|| self.row.value(name))
    }

    fn holds(&self, condition: &str) -> Option<bool> {
        let term = |name: &str| match self.messages.get(&slot_key(name)) {
            Some(message) => Term { figure: Some(message.figure), text: message.gist.clone() },
            None => self.row.term(name, condition),
        };
        Expression::parse(condition, true).ok()?.holds(&term)
    }

    /// The column whose cell a name in braces says.
    fn source(&self, name: &str) -> String {
        let change =
            name.strip_suffix(".from").and_then(|column| self.row.style.column(column)?.derivation());
        slot_key(if let Some(Derivation::Change(earlier, _)) = change { earlier } else { name })
    }

    /// The alternatives that this row can fill, and that say the same columns as the first of them.
    fn usable<'p>(
        &self,
        key: &str,
        phrases: &'p [String],
        has_value: bool,
        spent: &[String],
    ) -> Vec<&'p String> {
        let is_own = |name: &str| name.is_empty() || slot_key(name) == key;
        let is_filled = |name: &&str| if is_own(name) { has_value } else { self.value(name).is_some() };
        let mut usable: Vec<&String> =
            phrases.iter().filter(|phrase| in_braces(phrase).iter().all(is_filled)).collect();
        let says = |phrase: &str| -> Vec<String> {
            in_braces(phrase)
                .into_iter()
                .map(|name| if is_own(name) { String::new() } else { slot_key(name) })
                .collect()
        };
        let is_fresh = |phrase: &&String| says(phrase).iter().all(|name| !spent.contains(name));
        if usable.iter().any(is_fresh) {
            usable.retain(is_fresh);
        }
        // A later alternative that says less stands in for gaps, and is no variation.
        if let Some(first) = usable.first().map(|first| says(first)) {
            usable.retain(|other| {
                says(other).len() == first.len() && says(other).iter().all(|name| first.contains(name))
            });
        }
        if let Some(seed) = self.seed.filter(|_| usable.len() > 1) {
            let turn = ChaCha8Rng::seed_from_u64(seed_of(seed, key)).random_range(0..usable.len() as u32);
            usable.rotate_left(turn as usize);
        }
        usable
    }

    fn placements(&self, column: &ColumnStyle, near: Phrases) -> Option<Placements> {
        let host = column.derivation()?.host();
        let (measure, is_change) = (self.row.measure(host), !column.change.is_empty());
        Some(Placements { host: host.to_owned(), near, measure, is_change, ..Placements::default() })
    }

    fn own_wordings(&self, column: &ColumnStyle, message: &Message) -> Option<Chosen> {
        let mut chosen = Chosen::default();
        let mut marked = |phrase: &str| {
            chosen.marked(phrase, "", &|name| part(message, name)).expect("a message has its parts")
        };
        let alone = marked(&message.alone);
        let mut placements = self.placements(column, message.near.map(marked))?;
        let within = slot_key(column.within.as_deref().unwrap_or_default());
        let peers = part(message, "rows").zip(part(message, "of"));
        placements.peers = peers.map(|(rows, count)| [format!("{} {within}", count.text), rows.text]);
        placements.link = Some(message.link);
        chosen.keys.placements = Some(placements);
        chosen.takes.extend(column.change.first().map(|earlier| slot_key(earlier)));
        Some(chosen.with_says(vec![alone], message.value.clone()))
    }

    /// `None` where the column says nothing in this row. `spent` are the keys of those that other wordings have said.
    pub fn choose(
        &self,
        key: &str,
        column: &ColumnStyle,
        has_cell: bool,
        spent: &[String],
    ) -> Option<Chosen> {
        let message = self.messages.get(key);
        let outcomes: Vec<Option<bool>> =
            column.when.iter().map(|case| self.holds(&case.condition)).collect();
        let case = column
            .when
            .iter()
            .zip(&outcomes)
            .find(|(_, holds)| **holds == Some(true))
            .map(|(case, _)| &case.say);
        let has_value = has_cell && !column.is_yes_no() || message.is_some();
        // With no value of its own, its `say` is true only where each condition is known to fail.
        let is_otherwise =
            has_value || !outcomes.is_empty() && !outcomes.contains(&None) && column.derivation().is_none();
        if case.is_some_and(|says| says.iter().all(|say| say.trim().is_empty())) {
            return None;
        }
        let lists = case
            .into_iter()
            .chain(is_otherwise.then_some(&column.say).filter(|_| case.is_none() || has_value));
        // After a condition that held, a `say` without its value would be the opposite of the truth.
        let says_value = |says: &Vec<&String>| {
            case.is_none() || says[0].contains("{}") || case.is_some_and(|own| own.contains(says[0]))
        };
        let Some(says) = lists
            .map(|says| self.usable(key, says, has_value, spent))
            .find(|says| !says.is_empty() && says_value(says))
        else {
            return match message {
                Some(message) => self.own_wordings(column, message),
                None => has_cell.then(|| Chosen {
                    keys: ColumnStyle {
                        yes: column.yes.clone(),
                        no: column.no.clone(),
                        ..Default::default()
                    },
                    ..Chosen::default()
                }),
            };
        };
        let takes = in_braces(says[0])
            .into_iter()
            .map(|name| self.source(name))
            .filter(|other| other != key)
            .collect();
        let mut chosen = Chosen { takes, ..Chosen::default() };
        let mut says: Vec<String> =
            says.iter().filter_map(|say| chosen.marked(say, key, &|name| self.value(name))).collect();
        // "{} on last year" goes on from the figure, as Sayso's own wording does.
        if let Some(derivation) = column.derivation().filter(|_| says[0].starts_with("{}")) {
            chosen.keys.placements =
                self.placements(column, Phrases { attached: says[0].clone(), ..Phrases::default() });
            says = vec![format!("{} {}", self.row.measure(derivation.host()).opening(), says[0])];
        }
        Some(chosen.with_says(says, message.map(|message| Value::new(&message.gist, Type::Code))))
    }
}
