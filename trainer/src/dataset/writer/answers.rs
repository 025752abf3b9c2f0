//! Questions with their right answers, from a phrasebook's blocks.

use rand::{Rng, seq::IndexedRandom};
use shared::{
    english::humanize,
    writer::{
        Question,
        phrasebook::{Block, Subject, ValueType},
    },
};

use crate::phrasebook::labelled_question;

pub type Answer = (Question, usize);

fn answer(name: &str, value: &str, wordings: &[String]) -> Option<Answer> {
    let (question, choice) = labelled_question(name, value, wordings)?;
    Some((question?, choice))
}

/// The written own-words clauses.
pub fn written(block: &Block) -> impl Iterator<Item = Answer> {
    block
        .own_words
        .iter()
        .filter_map(|example| answer(&example.name, &example.value, std::slice::from_ref(&example.wording)))
}

/// A field's name, where one of its wordings happens to keep to that name's words.
pub fn of_fields(block: &Block, rng: &mut impl Rng) -> Vec<Answer> {
    let mut answers = Vec::new();
    for field in block.fields.iter().filter(|field| field.only.is_empty()) {
        let nouns = field.wording.nouns.iter().filter(|_| {
            !field.wording.value_types.iter().any(|value_type| {
                matches!(value_type, ValueType::Number | ValueType::Amount | ValueType::Count)
            })
        });
        let wordings: Vec<String> = field
            .wording
            .say
            .iter()
            .chain(&field.yes)
            .cloned()
            .chain(nouns.map(|noun| format!("its {noun} is _")))
            .collect();
        let value = field.examples.choose(rng).filter(|_| field.yes.is_empty()).map_or("yes", String::as_str);
        let found: Vec<Answer> =
            field.names.iter().filter_map(|name| answer(name, value, &wordings)).collect();
        answers.extend(found.choose(rng).cloned());
    }
    answers
}

/// Whether each name among the examples is a person's. `fields` are names that say little of their subject.
pub fn of_subjects(block: &Block, fields: &[&str], rng: &mut impl Rng) -> Vec<Answer> {
    let subjects = block.examples.iter().map(|name| (name, block.subject == Some(Subject::Person), true));
    let values = block.fields.iter().flat_map(|field| {
        let is_person = match field.wording.value_types[..] {
            [ValueType::Person] => Some(true),
            [ValueType::Place | ValueType::Name] => Some(false),
            _ => None,
        };
        field.examples.first().zip(is_person).map(|(name, is_person)| (name, is_person, false))
    });
    let own: Vec<&str> = block.fields.iter().map(|field| field.names[0].as_str()).collect();
    let question = |(name, is_person, is_subject): (&String, bool, bool)| {
        let pool = if is_subject && !own.is_empty() && rng.random_bool(0.6) { &own } else { fields };
        let count = rng.random_range(1..=3);
        let names: Vec<String> = pool.choose_multiple(rng, count).map(|name| humanize(name)).collect();
        (Question::of_subject(name, names.iter().map(String::as_str)), usize::from(is_person))
    };
    subjects.chain(values).filter(|(name, ..)| name.starts_with(char::is_uppercase)).map(question).collect()
}
