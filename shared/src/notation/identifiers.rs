//! Mehta et al.'s notation (their Table 1): `1 2 food[ Indian ]` is second in the first sentence.

use serde::{Deserialize, Serialize};

use super::NotationError;
use crate::{
    facts::{Record, Slot},
    order::Order,
    plan::{Plan, PlanError},
};

/// How much of the plan stands before each slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Identifiers {
    /// `food[ Indian ]`
    None,
    /// `1 food[ Indian ]`
    Sentence,
    /// `1 2 food[ Indian ]`
    SentenceAndSlot,
}

impl Identifiers {
    /// The numbers that stand before `fact`: from 1, and 0 where it is unsaid.
    pub fn of(self, plan: &Plan, fact: usize) -> Vec<usize> {
        let (sentence, position) =
            plan.place(fact).map_or((0, 0), |place| (place.sentence + 1, place.position + 1));
        match self {
            Self::None => Vec::new(),
            Self::Sentence => vec![sentence],
            Self::SentenceAndSlot => vec![sentence, position],
        }
    }
}

pub fn write(record: &Record, plan: &Plan, identifiers: Identifiers) -> String {
    let item = |(fact, slot): (usize, &Slot)| {
        let numbers: String = identifiers.of(plan, fact).iter().map(|number| format!("{number} ")).collect();
        format!("{numbers}{}[ {} ]", slot.name, slot.value)
    };
    record.slots().iter().enumerate().map(item).collect::<Vec<_>>().join(", ")
}

/// Reads a record, with the plan that its identifiers give if it has any. With sentence
/// identifiers alone, each sentence keeps its slots in the order written.
pub fn read(text: &str) -> Result<(Record, Option<Plan>), NotationError> {
    let written = Slot::parse_all(text)?;
    let width = written.first().map_or(0, |slot| split_identifiers(&slot.name).0.len());
    if width == 0 {
        return Ok((Record::new(written)?, None));
    }
    let mut slots = Vec::new();
    let mut placed: Vec<(usize, Vec<(usize, usize)>)> = Vec::new();
    for (fact, slot) in written.iter().enumerate() {
        let (numbers, name) = split_identifiers(&slot.name);
        slots.push(Slot::new(name, &slot.value));
        match numbers[..] {
            _ if numbers.len() != width => return Err(NotationError::MixedIdentifiers(slot.name.clone())),
            [0] | [0, 0] => {}
            [0, _] | [_, 0] => return Err(NotationError::HalfUnsaid(slot.name.clone())),
            _ => {
                let place = placed.partition_point(|sentence| sentence.0 < numbers[0]);
                if placed.get(place).is_none_or(|sentence| sentence.0 != numbers[0]) {
                    placed.insert(place, (numbers[0], Vec::new()));
                }
                let sentence = &mut placed[place].1;
                sentence.push((numbers.get(1).copied().unwrap_or(sentence.len() + 1), fact));
            }
        }
    }
    let record = Record::new(slots)?;
    let mut sentences: Vec<Vec<usize>> = Vec::new();
    for ((number, mut facts), expected) in placed.into_iter().zip(1..) {
        if number != expected {
            return Err(PlanError::EmptySentence(expected).into());
        }
        facts.order_by(Ord::cmp);
        if !facts.iter().map(|&(position, _)| position).eq(1..=facts.len()) {
            return Err(NotationError::BadPositions(number));
        }
        sentences.push(facts.into_iter().map(|(_, fact)| fact).collect());
    }
    let plan = Plan::new(sentences, record.slots().len())?;
    Ok((record, Some(plan)))
}

/// Splits up to two leading numbers from a slot name.
fn split_identifiers(mut name: &str) -> (Vec<usize>, &str) {
    let mut numbers = Vec::new();
    while numbers.len() < 2
        && let Some((word, rest)) = name.split_once(' ')
        && let Ok(number) = word.parse()
    {
        numbers.push(number);
        name = rest.trim_start();
    }
    (numbers, name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_and_reads_both_forms() {
        let record: Record = "name[Kiln], eatType[pub], food[Indian], area[riverside]".parse().unwrap();
        let plan = Plan::parse("2 1 / 4", 4).unwrap();
        let both = write(&record, &plan, Identifiers::SentenceAndSlot);
        assert_eq!(both, "1 2 name[ Kiln ], 1 1 eatType[ pub ], 0 0 food[ Indian ], 2 1 area[ riverside ]");
        assert_eq!(read(&both).unwrap(), (record.clone(), Some(plan.clone())));

        let sentences = write(&record, &plan, Identifiers::Sentence);
        assert_eq!(sentences, "1 name[ Kiln ], 1 eatType[ pub ], 0 food[ Indian ], 2 area[ riverside ]");
        assert_eq!(read(&sentences).unwrap().1.unwrap().to_string(), "1 2 / 4");
        assert_eq!(read(&record.to_string()).unwrap(), (record, None));
    }

    #[test]
    fn names_the_cause_of_each_fault() {
        for (text, expected) in [
            ("1 1 a[x], 1 b[y]", NotationError::MixedIdentifiers("1 b".into())),
            ("1 1 a[x], b[y]", NotationError::MixedIdentifiers("b".into())),
            ("1 1 a[x], 0 2 b[y]", NotationError::HalfUnsaid("0 2 b".into())),
            ("1 1 a[x], 1 1 b[y]", NotationError::BadPositions(1)),
            ("1 1 a[x], 99999999999 1 b[y]", PlanError::EmptySentence(2).into()),
            ("0 0 a[x]", PlanError::Empty.into()),
        ] {
            assert_eq!(read(text), Err(expected), "{text}");
        }
    }
}
