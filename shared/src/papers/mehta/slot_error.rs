//! Mehta et al.'s slot error rate (their section 2.2), with wrong values counted too.

use std::iter::Sum;

use serde::Serialize;

use super::{Reading, RecordAlignment, SlotMention};
use crate::{facts::Record, metrics::Statistics, plan::Plan};

pub const SIGNATURE: &str = "Mehta et al.|wrong values counted";

/// One way in which a text departs from its planned record. Indices count from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SlotError<'a> {
    /// A planned fact is not said.
    Missing {
        fact: usize,
    },
    /// The text says a slot that the record lacks, or that the plan leaves unsaid.
    Added(&'a SlotMention),
    /// A fact is said again.
    Repeated(&'a SlotMention),
    WrongValue(&'a SlotMention),
    WrongSentence {
        mention: &'a SlotMention,
        planned: usize,
    },
    /// A fact is out of order among those that are rightly in its sentence, so one missing fact
    /// does not also displace all that follow it.
    WrongPosition(&'a SlotMention),
}

/// The errors of content alone, whatever the sentences and order. `wanted` tells which facts should be said.
pub fn content_errors<'a>(
    record: &Record,
    alignment: &'a RecordAlignment,
    wanted: impl Fn(usize) -> bool,
) -> Vec<SlotError<'a>> {
    let is_said = |fact: usize| alignment.mentions.iter().any(|mention| mention.fact() == Some(fact));
    let missing = (0..record.slots().len()).filter(|&fact| wanted(fact) && !is_said(fact));
    let mut errors: Vec<SlotError> = missing.map(|fact| SlotError::Missing { fact }).collect();
    for (index, mention) in alignment.mentions.iter().enumerate() {
        let said_before = alignment.mentions[..index].iter().any(|earlier| earlier.said == mention.said);
        errors.extend(match mention.reading {
            Reading::Generic => None,
            _ if said_before => (!mention.names_subject()).then_some(SlotError::Repeated(mention)),
            Reading::Contradicts(_) => Some(SlotError::WrongValue(mention)),
            Reading::Says(fact) if wanted(fact) => None,
            Reading::Says(_) | Reading::Adds => Some(SlotError::Added(mention)),
        });
    }
    errors
}

/// The errors of content, sentence and position.
pub fn plan_errors<'a>(record: &Record, plan: &Plan, alignment: &'a RecordAlignment) -> Vec<SlotError<'a>> {
    let mut errors = content_errors(record, alignment, |fact| plan.place(fact).is_some());
    let firsts = alignment.first_mentions();
    for (planned, steps) in plan.sentences().iter().enumerate() {
        let of_sentence = firsts.iter().filter(|(fact, _)| steps.iter().any(|step| step.fact == *fact));
        let (here, elsewhere): (Vec<&(usize, &SlotMention)>, Vec<_>) =
            of_sentence.partition(|(_, mention)| mention.sentence == planned);
        errors.extend(elsewhere.iter().map(|(_, mention)| SlotError::WrongSentence { mention, planned }));
        let expected = steps.iter().filter(|step| here.iter().any(|(fact, _)| *fact == step.fact));
        let displaced = here.iter().zip(expected).filter(|((fact, _), step)| *fact != step.fact);
        errors.extend(displaced.map(|((_, mention), _)| SlotError::WrongPosition(mention)));
    }
    errors
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct SlotErrorCounts {
    /// The slots that should be said.
    pub slots: usize,
    pub deletions: usize,
    /// Added and repeated slots.
    pub insertions: usize,
    pub wrong_values: usize,
    pub wrong_sentence: usize,
    pub wrong_position: usize,
}

impl SlotErrorCounts {
    pub fn of(errors: &[SlotError], slots: usize) -> Self {
        let mut counts = Self { slots, ..Self::default() };
        for error in errors {
            *match error {
                SlotError::Missing { .. } => &mut counts.deletions,
                SlotError::Added(_) | SlotError::Repeated(_) => &mut counts.insertions,
                SlotError::WrongValue(_) => &mut counts.wrong_values,
                SlotError::WrongSentence { .. } => &mut counts.wrong_sentence,
                SlotError::WrongPosition(_) => &mut counts.wrong_position,
            } += 1;
        }
        counts
    }
}

impl Statistics for SlotErrorCounts {
    /// Errors per hundred slots.
    fn score(&self) -> f64 {
        let errors =
            self.deletions + self.insertions + self.wrong_values + self.wrong_sentence + self.wrong_position;
        100.0 * errors as f64 / self.slots.max(1) as f64
    }
}

impl Sum for SlotErrorCounts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            slots: a.slots + b.slots,
            deletions: a.deletions + b.deletions,
            insertions: a.insertions + b.insertions,
            wrong_values: a.wrong_values + b.wrong_values,
            wrong_sentence: a.wrong_sentence + b.wrong_sentence,
            wrong_position: a.wrong_position + b.wrong_position,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::papers::mehta::align_record;

    #[test]
    fn counts_each_kind_of_error() {
        let record: Record =
            "name[Kiln], food[Indian], eatType[pub], area[riverside], familyFriendly[no]".parse().unwrap();
        let plan = Plan::parse("1 2 3 / 4", 5).unwrap();
        // Deletions, insertions, wrong values, wrong sentence, wrong position.
        for (text, expected) in [
            ("Kiln is an Indian pub. The pub is by the river.", [0, 0, 0, 0, 0]),
            ("Kiln is a pub. It is by the river.", [1, 0, 0, 0, 0]),
            ("Kiln is a cheap Indian pub. It is by the river.", [0, 1, 0, 0, 0]),
            ("Kiln is an Indian pub. It is by the river and not for kids.", [0, 1, 0, 0, 0]),
            ("Kiln is an Indian pub. It has Indian food by the river.", [0, 1, 0, 0, 0]),
            ("Kiln is a French pub. It is by the river.", [0, 0, 1, 0, 0]),
            ("Kiln is an Indian pub by the river.", [0, 0, 0, 1, 0]),
            ("Kiln is a pub with Indian food. It is by the river.", [0, 0, 0, 0, 2]),
            ("", [4, 0, 0, 0, 0]),
        ] {
            let counts = SlotErrorCounts::of(&plan_errors(&record, &plan, &align_record(&record, text)), 4);
            let found = [
                counts.deletions,
                counts.insertions,
                counts.wrong_values,
                counts.wrong_sentence,
                counts.wrong_position,
            ];
            assert_eq!(found, expected, "{text}");
            assert_eq!(counts.score(), 25.0 * expected.iter().sum::<usize>() as f64);
        }
    }
}
