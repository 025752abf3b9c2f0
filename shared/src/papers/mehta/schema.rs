//! The slots and values that a closed-vocabulary model was trained on.

use serde::{Deserialize, Serialize};

use crate::{
    facts::{FactsError, Record, Slot, slot_key},
    order::Order,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotSpec {
    pub name: String,
    /// Empty where any value works, because the model sees only a placeholder.
    pub values: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Schema {
    pub slots: Vec<SlotSpec>,
}

/// A record's slot, located in a schema.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct KnownSlot {
    /// Index in the record.
    pub fact: usize,
    /// Index in the schema.
    pub slot: usize,
    /// Index in the slot's values; `None` for a placeholder.
    pub value: Option<usize>,
    /// Whether it is a listed value with a number in it, which English puts elsewhere than an adjective.
    pub is_figure: bool,
}

/// What identifies a listed value: `Fast Food` is `fast-food`, and the paper's `20-25` is `£20-25`.
pub fn value_key(value: &str) -> String {
    let words = value.split(|c: char| c.is_whitespace() || matches!(c, '-' | '–' | '£'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase()
}

impl Schema {
    /// Locates every slot of `record`, and lists them in the schema's order.
    pub fn resolve(&self, record: &Record) -> Result<Vec<KnownSlot>, FactsError> {
        let mut known = Vec::new();
        for (fact, given) in record.slots().iter().enumerate() {
            let slot = self.find(&given.name).ok_or_else(|| FactsError::UnknownSlot {
                slot: given.name.clone(),
                known: self.slots.iter().map(|spec| spec.name.as_str()).collect::<Vec<_>>().join(", "),
            })?;
            if known.iter().any(|earlier: &KnownSlot| earlier.slot == slot) {
                return Err(FactsError::Repeated(given.name.clone()));
            }
            let spec = &self.slots[slot];
            let key = value_key(&given.value);
            let value = spec.values.iter().position(|value| value_key(value) == key);
            if value.is_none() && !spec.values.is_empty() {
                return Err(FactsError::UnknownValue {
                    slot: spec.name.clone(),
                    value: given.value.clone(),
                    known: spec.values.join(", "),
                });
            }
            let is_figure = value.is_some() && key.contains(|c: char| c.is_ascii_digit());
            known.push(KnownSlot { fact, slot, value, is_figure });
        }
        known.order_by_key(|known| known.slot);
        Ok(known)
    }

    /// Whether it has every slot of `record`, whatever the values, and none of them is a list.
    pub fn has_slots_of(&self, record: &Record) -> bool {
        let is_known = |(fact, slot): (usize, &Slot)| {
            self.find(&slot.name).is_some() && record.find(&slot.name) == Some(fact)
        };
        record.slots().iter().enumerate().all(is_known)
    }

    /// The index of the slot called `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        let key = slot_key(name);
        self.slots.iter().position(|spec| slot_key(&spec.name) == key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(text: &str) -> Result<Vec<KnownSlot>, String> {
        let schema: Schema = serde_json::from_str(
            r#"[{"name": "name", "values": []}, {"name": "priceRange", "values": ["cheap", "£20-25"]}]"#,
        )
        .unwrap();
        schema.resolve(&text.parse().unwrap()).map_err(|error| error.to_string())
    }

    #[test]
    fn resolves_other_spellings_into_schema_order() {
        assert_eq!(
            resolve("Price range[20-25], NAME[Łódź]").unwrap(),
            [
                KnownSlot { fact: 1, slot: 0, value: None, is_figure: false },
                KnownSlot { fact: 0, slot: 1, value: Some(1), is_figure: true }
            ]
        );
    }

    #[test]
    fn lists_what_it_knows_when_it_refuses() {
        assert_eq!(
            resolve("wifi[yes]").unwrap_err(),
            "this model does not know the slot \"wifi\"; it knows name, priceRange"
        );
        assert_eq!(
            resolve("priceRange[$20-25]").unwrap_err(),
            "this model does not know the value \"$20-25\" for priceRange; it knows cheap, £20-25"
        );
    }
}
