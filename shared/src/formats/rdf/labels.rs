//! What each thing is called, in English where the file has a choice.

use std::collections::{HashMap, HashSet};

use super::{
    store::{Class, Store},
    terms::{is_label, literal_text, local_name},
};
use crate::formats::statements::{NONE, Statement};

const FOREIGN: u8 = 3;
/// These name a node that has no address and no label.
const TITLES: [&str; 3] = ["title", "headline", "legalName"];

/// How well a literal's language suits an English text. Lower is better, and `mul` holds for every language.
fn language_rank(store: &Store, term: u32) -> u8 {
    match store.class(term) {
        Class::Tagged(tag) if tag == "mul" => 2,
        Class::Tagged(tag) if tag.split('-').next() != Some("en") => FOREIGN,
        Class::Tagged(tag) if tag != "en" => 1,
        _ => 0,
    }
}

/// For each term, the literal that names it.
pub struct Labels(Vec<u32>);

impl Labels {
    /// Takes the labels out of the store, and each value in another language that is there in English too.
    pub fn take(store: &mut Store) -> Self {
        let mut naming: HashMap<u32, bool> = HashMap::new();
        let mut rank_of = |store: &Store, &Statement { subject, predicate, object, .. }: &Statement| {
            let is_name = *naming.entry(predicate).or_insert_with(|| is_label(&store.address(predicate)));
            let is_title = *store.class(subject) == Class::Blank && TITLES.contains(&store.text(predicate));
            let rank = language_rank(store, object) + if is_name { 0 } else { FOREIGN + 1 };
            ((is_name || is_title) && store.is_literal(object)).then_some(rank)
        };
        let (mut labels, mut ranks) = (vec![NONE; store.term_count()], vec![u8::MAX; store.term_count()]);
        for statement in &store.statements {
            let subject = statement.subject as usize;
            if let Some(rank) = rank_of(store, statement).filter(|rank| *rank < ranks[subject]) {
                (labels[subject], ranks[subject]) = (statement.object, rank);
            }
        }
        // A second English name is a fact.
        store.retain(|store, statement| {
            let is_other = || store.text(labels[statement.subject as usize]) != store.text(statement.object);
            rank_of(store, statement).is_none() || language_rank(store, statement.object) == 0 && is_other()
        });
        let field = |statement: &Statement| (statement.subject, statement.predicate);
        let is_foreign =
            |store: &Store, statement: &Statement| language_rank(store, statement.object) == FOREIGN;
        let translated: HashSet<(u32, u32)> =
            store.statements.iter().filter(|own| is_foreign(store, own)).map(field).collect();
        let in_english: HashSet<(u32, u32)> = store
            .statements
            .iter()
            .filter(|own| !is_foreign(store, own))
            .map(field)
            .filter(|field| translated.contains(field))
            .collect();
        store.retain(|store, statement| {
            !is_foreign(store, statement) || !in_english.contains(&field(statement))
        });
        Self(labels)
    }

    pub fn of<'a>(&self, store: &'a Store, term: u32) -> Option<&'a str> {
        self.0.get(term as usize).filter(|label| **label != NONE).map(|&label| store.text(label))
    }

    /// A thing's label or the end of its address, or a literal's value. A blank node may have none.
    pub fn name(&self, store: &Store, term: u32) -> Option<String> {
        match (self.of(store, term), store.class(term)) {
            (Some(label), _) => Some(literal_text(label, "")),
            (None, Class::Iri(_)) => Some(local_name(&store.address(term))),
            (None, Class::Blank) => None,
            (None, Class::Literal(datatype)) => Some(literal_text(store.text(term), datatype)),
            (None, Class::Tagged(_)) => Some(literal_text(store.text(term), "")),
        }
    }
}
