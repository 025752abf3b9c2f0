//! How a word-level model reads a planned record, and how its output becomes text.

use serde::{Deserialize, Serialize};

use super::{KnownSlot, Schema, SlotSpec};
use crate::{
    english::{Piece, join},
    facts::Record,
    notation::identifiers::Identifiers,
    plan::Plan,
    runtime::tokenizer::{PAD, START, Vocabulary},
};

/// The target token that stands for the value of an open slot, such as `<name>`.
pub fn placeholder(slot: &str) -> String {
    format!("<{slot}>")
}

/// The source is the paper's notation with the slots in schema order, so the plan reaches the
/// model through the identifiers alone. Each identifier is a token, and so is each `slot[value]`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordCodec {
    pub identifiers: Identifiers,
    pub schema: Schema,
    pub target: Vocabulary,
}

impl RecordCodec {
    /// Source ids are [`PAD`], the sentence identifiers, the slot identifiers, then each slot's values.
    pub fn source_size(&self) -> usize {
        self.first_value_id(self.schema.slots.len())
    }

    fn identifier_count(&self) -> usize {
        self.schema.slots.len() + 1
    }

    fn first_value_id(&self, slot: usize) -> usize {
        let token_count = |spec: &SlotSpec| spec.values.len().max(1);
        1 + 2 * self.identifier_count() + self.schema.slots[..slot].iter().map(token_count).sum::<usize>()
    }

    pub fn encode(&self, slots: &[KnownSlot], plan: &Plan) -> Vec<u32> {
        self.source(slots, plan).into_iter().map(|(id, _)| id).collect()
    }

    /// Each id, with the fact that it belongs to.
    pub fn source(&self, slots: &[KnownSlot], plan: &Plan) -> Vec<(u32, usize)> {
        let mut ids = Vec::new();
        // Without identifiers, the only way to leave a fact unsaid is to leave it out.
        let is_shown =
            |known: &&KnownSlot| self.identifiers != Identifiers::None || plan.place(known.fact).is_some();
        for known in slots.iter().filter(is_shown) {
            let numbers = self.identifiers.of(plan, known.fact).into_iter().enumerate();
            let identifiers = numbers.map(|(kind, number)| 1 + kind * self.identifier_count() + number);
            let value = self.first_value_id(known.slot) + known.value.unwrap_or(0);
            ids.extend(identifiers.chain([value]).map(|id| (id as u32, known.fact)));
        }
        ids
    }

    /// A source token as the paper writes it.
    pub fn source_label(&self, id: u32) -> String {
        let id = id as usize;
        let Some(slot) = (0..self.schema.slots.len()).rfind(|&slot| self.first_value_id(slot) <= id) else {
            return (id.saturating_sub(1) % self.identifier_count()).to_string();
        };
        let SlotSpec { name, values } = &self.schema.slots[slot];
        let value = values.get(id - self.first_value_id(slot)).cloned().unwrap_or_else(|| placeholder(name));
        format!("{name}[ {value} ]")
    }

    /// Each placeholder's id, with the value that `record` has for it.
    fn placeholders<'a>(&self, record: &'a Record) -> Vec<(u32, Option<&'a str>)> {
        let fill = |spec: &SlotSpec| {
            let value = record.find(&spec.name).map(|fact| record.slots()[fact].value.as_str());
            Some((self.target.id(&placeholder(&spec.name))?, value))
        };
        self.schema.slots.iter().filter_map(fill).collect()
    }

    /// The target ids that cannot be written for `record`: markers, and placeholders with no value.
    pub fn unwritable(&self, record: &Record) -> Vec<u32> {
        let unfilled = self.placeholders(record).into_iter().filter(|(_, value)| value.is_none());
        [PAD, START].into_iter().chain(unfilled.map(|(id, _)| id)).collect()
    }

    pub fn decode(&self, ids: &[u32], record: &Record) -> String {
        let placeholders = self.placeholders(record);
        let piece = |&id: &u32| match placeholders.iter().find(|(placeholder, _)| *placeholder == id) {
            Some(&(_, Some(value))) => Piece::Value(value),
            _ => Piece::Word(self.target.token(id)),
        };
        join(&ids.iter().map(piece).collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // Stored bundles depend on this layout.
    #[test]
    fn pins_the_source_ids_and_fills_placeholders() {
        let codec: RecordCodec = serde_json::from_str(
            r#"{"identifiers": "sentence-and-slot",
                "schema": [{"name": "name", "values": []}, {"name": "food", "values": ["French", "Indian"]},
                           {"name": "near", "values": []}],
                "target": ["<pad>", "<s>", "</s>", "<name>", "<near>", "try", "."]}"#,
        )
        .unwrap();
        let record: Record = "food[Indian], name[<near>]".parse().unwrap();
        let slots = codec.schema.resolve(&record).unwrap();
        assert_eq!(codec.encode(&slots, &Plan::parse("2", 2).unwrap()), [2, 6, 9, 1, 5, 11]);
        assert_eq!(
            [2, 6, 9, 11].map(|id| codec.source_label(id)),
            ["1", "1", "name[ <name> ]", "food[ Indian ]"]
        );
        assert_eq!(codec.source_size(), 13);
        assert_eq!(codec.unwritable(&record), [PAD, START, 4]);
        assert_eq!(codec.decode(&[5, 3, 6], &record), "Try <near>.");
    }
}
