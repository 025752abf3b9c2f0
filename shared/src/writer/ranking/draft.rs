//! What the model reads of a sentence: the wordings of the one before, and the grammar's cheapest path as a draft.
//! A type stands for each value, so rows of one shape are one input.
//!
//! ```text
//! is a word ; was born in place | <0> person studied at <1> name and lives in <2> place .
//! ```

use crate::{
    plan::Script,
    value::Type,
    writer::{
        codec::{SourceToken, WriterCodec},
        lexicalization::Lexicalization,
        part::Part,
        phrasebook::ValueType,
        wording::unescaped,
    },
};

/// More of the sentence before would cost time, and tell little.
const FIELDS_BEFORE: usize = 3;

fn type_of(lexicon: &Lexicalization, fact: usize) -> &'static str {
    match lexicon.facts[fact].ty {
        Type::Name if lexicon.value_is(fact, ValueType::Person) => "person",
        Type::Name if lexicon.value_is(fact, ValueType::Place) => "place",
        Type::Name => "name",
        Type::Word => "word",
        Type::Code => "code",
        ty if ty.is_date() => "date",
        _ => "number",
    }
}

pub fn source(
    codec: &WriterCodec,
    lexicon: &Lexicalization,
    script: &Script,
    draft: Vec<Part>,
) -> Vec<SourceToken> {
    let wording = |fact: usize| {
        let worded = &lexicon.facts[fact];
        unescaped(
            &worded
                .lead()
                .replace('_', type_of(lexicon, fact))
                .replace(|c| worded.insert(c).is_some(), "this"),
        )
    };
    let earlier = script.earlier.iter().map(|step| step.fact);
    let mut before: Vec<String> =
        earlier.filter(|&fact| !lexicon.graph.names_subject(fact)).map(wording).collect();
    before.dedup();
    let before = before[before.len().saturating_sub(FIELDS_BEFORE)..].join(" ; ");

    let describe = |part: &Part| {
        let is_person = part.entity.is_some_and(|entity| lexicon.referents[entity].is_person);
        let of_subject = if is_person { "person" } else { "thing" };
        codec.subwords.encode(part.fact.map_or(of_subject, |fact| type_of(lexicon, fact)))
    };
    codec.source(&[Part::words(&before), Part::words("|"), draft].concat(), &script.entities(), describe)
}
