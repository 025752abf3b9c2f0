//! Finds the mistakes in a phrasebook that its syntax allows.

use std::collections::{BTreeSet, HashMap};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::{
    english::{Feature, is_past, is_present},
    facts::slot_key,
    writer::phrasebook::{Block, Field, Mark},
};

use super::{
    folder::PhrasebookFolder,
    own_words::{labelled_question, own_wordings},
    written::WrittenSentence,
};

/// Whether the writer can put a verb phrase into the past.
fn has_known_verb(say: &str) -> bool {
    let verb = say.split(' ').find(|word| !Feature::Adverb.marks(word)).unwrap_or_default();
    is_past(verb) || is_present(verb) || Feature::Modal.marks(verb) || matches!(verb, "is" | "was")
}

fn field_faults(field: &Field) -> impl Iterator<Item = &'static str> {
    let (wording, is_flag) = (&field.wording, !field.yes.is_empty());
    let verbs = || wording.say.iter().chain(wording.list.iter().flatten()).chain(&field.yes).chain(&field.no);
    [
        (wording.topic.is_none(), "it has no topic"),
        (!is_flag && wording.value_types.is_empty(), "it has no value"),
        (!is_flag && field.examples.is_empty(), "it has no example values"),
        (!field.conditions.is_empty(), "only a frame takes `if`"),
        (verbs().any(|say| !say.starts_with(char::is_lowercase)), "a verb phrase must start with its verb"),
        (verbs().any(|say| !has_known_verb(say)), "its verb is not in the lexicon"),
        (
            wording.phrases().chain(verbs()).any(|phrase| phrase.contains(". ") || phrase.ends_with('.')),
            "a wording holds no full stop",
        ),
        (
            wording.has(Mark::Kind) && wording.say.first().is_none_or(|say| say != "is a _"),
            "a kind's first wording must be \"is a _\"",
        ),
        (
            wording.list.as_ref().is_some_and(Vec::is_empty) && wording.nouns.is_empty(),
            "`list: -` needs a noun",
        ),
    ]
    .into_iter()
    .filter_map(|(is_faulty, cause)| is_faulty.then_some(cause))
}

fn block_faults(folder: &PhrasebookFolder, number: usize, block: &Block) -> Vec<(usize, String)> {
    let mut faults: Vec<(usize, String)> = Vec::new();
    if !block.fields.is_empty() && block.subject.is_none() {
        faults.push((block.line, "the block has no subject".to_owned()));
    }
    for field in &block.fields {
        faults.extend(field_faults(field).map(|cause| (field.line, cause.to_owned())));
    }
    for (line, template) in &block.sentences {
        let read =
            WrittenSentence::new(&folder.phrasebook, number, template, &mut ChaCha8Rng::seed_from_u64(0));
        faults.extend(read.err().map(|cause| (*line, cause.to_string())));
    }
    for example in &block.own_words {
        if labelled_question(&example.name, &example.value, std::slice::from_ref(&example.wording)).is_none()
        {
            let (_, leads) = own_wordings(&example.name, &example.value).unwrap_or_default();
            faults.push((
                example.line,
                format!("no frame gives \"{}\"; they give: {}", example.wording, leads.join(" | ")),
            ));
        }
    }
    faults
}

/// Each mistake, with its file and line.
pub fn lint(folder: &PhrasebookFolder) -> Vec<String> {
    let blocks = folder.phrasebook.blocks();
    let place = |block: usize, line: usize| format!("{}:{line}", folder.files[block].display());
    let of_block = |(number, block): (usize, &Block)| {
        block_faults(folder, number, block)
            .into_iter()
            .map(move |(line, cause)| format!("{}: {cause}", place(number, line)))
    };
    let mut faults: Vec<String> = blocks.par_iter().enumerate().flat_map_iter(of_block).collect();

    // Of two general fields for the same name, subject and values, one could never be chosen.
    let mut first: HashMap<String, String> = HashMap::new();
    for (number, block) in blocks.iter().enumerate().filter(|(_, block)| block.is_general()) {
        for field in &block.fields {
            for name in field.names.iter().map(|name| slot_key(name)).collect::<BTreeSet<String>>() {
                let (key, here) = (
                    format!("{name} {:?} {:?} {:?}", block.subject, field.wording.value_types, field.only),
                    place(number, field.line),
                );
                faults.extend(
                    first
                        .insert(key, here.clone())
                        .map(|earlier| format!("{here}: {name} is at {earlier} already")),
                );
            }
        }
    }
    faults
}
