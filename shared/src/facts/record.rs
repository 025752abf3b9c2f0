//! A record: the slots of one subject, as in `name[The Kiln], food[Indian]`.

use std::{collections::HashSet, fmt, str::FromStr};

use super::error::{FactsError, MAX_FACTS, check_part, excerpt};
use crate::{
    english::{Feature, as_flag, is_named_by},
    value::{CURRENCIES, Number, Value, split_quantity},
};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Slot {
    pub name: String,
    pub value: String,
}

impl Slot {
    pub fn as_pair(&self) -> (&str, &str) {
        (&self.name, &self.value)
    }

    pub fn new(name: &str, value: &str) -> Self {
        Self { name: name.trim().to_owned(), value: value.trim().to_owned() }
    }

    /// Reads `slot[value]` items. Brackets inside a value must balance.
    pub(crate) fn parse_all(text: &str) -> Result<Vec<Self>, FactsError> {
        let is_separator = |c: char| c == ',' || c == ';';
        let mut slots = Vec::new();
        let mut rest = text;
        loop {
            rest = rest.trim_start_matches(|c: char| is_separator(c) || c.is_whitespace());
            if rest.is_empty() {
                return Ok(slots);
            }
            if slots.len() == MAX_FACTS {
                return Err(FactsError::TooMany);
            }
            let name_end =
                rest.find(|c| matches!(c, '[' | ']' | '\n') || is_separator(c)).unwrap_or(rest.len());
            let (name, after) = rest.split_at(name_end);
            let Some(body) = after.strip_prefix('[') else {
                let stray = usize::from(after.starts_with(']'));
                return Err(FactsError::NotASlot(excerpt(rest[..name_end + stray].trim())));
            };
            let close = closing_bracket(body).ok_or_else(|| FactsError::Unclosed(excerpt(name.trim())))?;
            slots.push(Self::new(name, &body[..close]));
            rest = &body[close + 1..];
        }
    }
}

fn closing_bracket(body: &str) -> Option<usize> {
    let mut depth = 1;
    body.bytes().position(|byte| {
        depth += i64::from(byte == b'[') - i64::from(byte == b']');
        depth == 0
    })
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", self.name, self.value)
    }
}

fn key_chars(name: &str) -> impl Iterator<Item = char> {
    let is_sign = |c: char| matches!(c, '%' | '#' | '+' | '<' | '>') || CURRENCIES.contains(&c);
    name.chars().filter(move |&c| c.is_alphanumeric() || is_sign(c)).flat_map(char::to_lowercase)
}

/// What identifies a slot name, so that `customerRating` and `Customer rating` are one slot, and `won` and `won %` two.
pub fn slot_key(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return name.to_ascii_lowercase();
    }
    let mut key = String::with_capacity(name.len());
    key.extend(key_chars(name));
    key
}

pub fn has_key(name: &str, key: &str) -> bool {
    key_chars(name).eq(key.chars())
}

/// One or more slots with non-empty values. Neighbours with one name are a list.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Record {
    slots: Vec<Slot>,
    /// The slot that was chosen to be the subject.
    pub(super) subject: Option<usize>,
    pub(super) values: Option<Vec<Value>>,
}

impl Record {
    pub fn new(slots: Vec<Slot>) -> Result<Self, FactsError> {
        if slots.is_empty() {
            return Err(FactsError::Empty);
        }
        if slots.len() > MAX_FACTS {
            return Err(FactsError::TooMany);
        }
        let (mut keys, mut last) = (HashSet::new(), None);
        for (slot, number) in slots.iter().zip(1..) {
            check_part(number, &slot.name)?;
            check_part(number, &slot.value)?;
            if slot.name.is_empty() {
                return Err(FactsError::NoName(number));
            }
            if slot.value.is_empty() {
                return Err(FactsError::NoValue(slot.name.clone()));
            }
            let key = slot_key(&slot.name);
            let is_listed = last.replace(key.clone()).is_some_and(|last| last == key && key != "name");
            if !keys.insert(key) && !is_listed {
                return Err(FactsError::Repeated(slot.name.clone()));
            }
        }
        Ok(Self { slots, subject: None, values: None })
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// The index of the slot called `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        let key = slot_key(name);
        self.slots.iter().position(|slot| slot_key(&slot.name) == key)
    }

    /// The chosen slot, or else the [usual](usual_subject) one.
    pub fn subject(&self) -> Option<usize> {
        self.subject.or_else(|| usual_subject(&self.slots))
    }
}

/// Whether a field can hold what a record is about. A restaurant's `food` cannot.
pub fn can_name_subject(name: &str) -> bool {
    !Feature::Attribute.marks(&slot_key(name))
}

/// Where nobody has chosen a subject, it is `name`, or else the first slot if that can be one.
pub fn usual_subject(slots: &[Slot]) -> Option<usize> {
    let first = slots.first()?;
    let is_list = slots.get(1).is_some_and(|second| slot_key(&second.name) == slot_key(&first.name));
    let is_measure = split_quantity(&first.value).is_some()
        || Number::parse(&first.value).is_some_and(|number| !number.is_bare());
    let first_suits =
        can_name_subject(&first.name) && !is_list && !is_measure && flag(&first.name, &first.value).is_none();
    slots.iter().position(|slot| slot_key(&slot.name) == "name").or(first_suits.then_some(0))
}

/// What a value means, if it is a yes or a no to its field.
pub(super) fn flag(name: &str, value: &str) -> Option<bool> {
    as_flag(value).filter(|_| !is_named_by(name, value))
}

impl FromStr for Record {
    type Err = FactsError;

    fn from_str(text: &str) -> Result<Self, FactsError> {
        Self::new(Slot::parse_all(text)?)
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slots: Vec<String> = self.slots.iter().map(Slot::to_string).collect();
        f.write_str(&slots.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_records_as_people_type_them() {
        for text in [
            "name[Salt, Fire [& Co]], food[Indian]",
            " name [ Salt, Fire [& Co] ] ;food[Indian],\r\n",
            "name[Salt, Fire [& Co]]\nfood[Indian]",
        ] {
            let record: Record = text.parse().unwrap();
            assert_eq!(record.to_string(), "name[Salt, Fire [& Co]], food[Indian]");
        }
    }

    #[test]
    fn names_the_cause_of_each_fault() {
        let long = format!("name[{}]", "é".repeat(301));
        let many: String = (0..201).map(|n| format!("s{n}[v]")).collect();
        for (text, expected) in [
            (" , ", FactsError::Empty),
            ("name[A], pub, food[Indian]", FactsError::NotASlot("pub".into())),
            ("name[A]]", FactsError::NotASlot("]".into())),
            ("name[A, food[Indian]", FactsError::Unclosed("name".into())),
            ("name[A], [pub]", FactsError::NoName(2)),
            ("name[ ]", FactsError::NoValue("name".into())),
            ("eatType[pub], food[Thai], Eat type[pub]", FactsError::Repeated("Eat type".into())),
            ("name[A\nB]", FactsError::ControlCharacter(1)),
            (&long, FactsError::TooLong(1)),
            (&many, FactsError::TooMany),
        ] {
            assert_eq!(text.parse::<Record>(), Err(expected), "{text}");
        }
    }
}
