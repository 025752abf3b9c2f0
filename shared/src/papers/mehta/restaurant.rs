//! The slots and values of the E2E restaurant corpus.

use super::{Schema, SlotSpec, value_key};
use crate::facts::{Facts, Record, slot_key};

pub const NAME: &str = "name";
pub const EAT_TYPE: &str = "eatType";
/// A noun for any eating place, as well as a value of [`EAT_TYPE`].
pub const GENERIC_EAT_TYPE: &str = "restaurant";
pub const FOOD: &str = "food";
pub const PRICE: &str = "priceRange";
pub const RATING: &str = "customer rating";
pub const AREA: &str = "area";
pub const FAMILY: &str = "familyFriendly";

const SLOTS: [(&str, &[&str]); 8] = [
    (NAME, &[]),
    (EAT_TYPE, &["coffee shop", "pub", "restaurant"]),
    (FOOD, &["Chinese", "English", "Fast food", "French", "Indian", "Italian", "Japanese"]),
    (PRICE, &["cheap", "moderate", "high", "less than £20", "£20-25", "more than £30"]),
    (RATING, &["low", "average", "high", "1 out of 5", "3 out of 5", "5 out of 5"]),
    (AREA, &["city centre", "riverside"]),
    (FAMILY, &["yes", "no"]),
    ("near", &[]),
];

/// A figure, and the word that is true of it. The word does not license the figure.
const FIGURES: [(&str, &str); 6] = [
    ("less than £20", "cheap"),
    ("£20-25", "moderate"),
    ("more than £30", "high"),
    ("1 out of 5", "low"),
    ("3 out of 5", "average"),
    ("5 out of 5", "high"),
];

/// The slots and values that the aligner can recognize under any wording.
pub fn restaurant_schema() -> Schema {
    let spec = |(name, values): (&str, &[&str])| SlotSpec {
        name: name.to_owned(),
        values: values.iter().map(|&value| value.to_owned()).collect(),
    };
    Schema { slots: SLOTS.map(spec).into() }
}

/// Whether this is a listed value of this slot, which a text may paraphrase.
pub fn covers(slot: &str, value: &str) -> bool {
    let (slot, value) = (slot_key(slot), value_key(value));
    let has_value = |values: &[&str]| values.iter().any(|known| value_key(known) == value);
    SLOTS.iter().any(|(name, values)| slot_key(name) == slot && has_value(values))
}

/// Whether saying `said` is true of the value `given`.
pub fn is_true_of(said: &str, given: &str) -> bool {
    let given = value_key(given);
    value_key(said) == given
        || FIGURES.iter().any(|&(figure, word)| word == said && value_key(figure) == given)
}

/// The facts as a record with restaurants' slots alone, which has an aligner of its own.
pub fn as_restaurant(facts: &Facts) -> Option<&Record> {
    facts.as_record().filter(|record| restaurant_schema().has_slots_of(record))
}
