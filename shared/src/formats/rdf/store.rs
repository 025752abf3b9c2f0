//! A file's triples in little memory: each term is kept once, and without its namespace.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;
use indexmap::IndexSet;

use crate::formats::statements::Statement;

/// What many terms share.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Class {
    /// With its namespace.
    Iri(String),
    Blank,
    /// With its datatype's address, which plain text lacks.
    Literal(String),
    /// With its language.
    Tagged(String),
}

#[derive(Default)]
pub struct Store {
    pub statements: Vec<Statement>,
    /// By line.
    pub faults: Vec<(u32, String)>,
    classes: IndexSet<Class>,
    /// Each term's class, and where its own text ends in `texts`.
    terms: Vec<(u32, u32)>,
    texts: String,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

fn parts<'a>(terms: &[(u32, u32)], texts: &'a str, term: u32) -> (u32, &'a str) {
    let start = term.checked_sub(1).map_or(0, |before| terms[before as usize].1);
    let (class, end) = terms[term as usize];
    (class, &texts[start as usize..end as usize])
}

impl Store {
    pub fn term(&mut self, class: Class, text: &str) -> u32 {
        let class = self.classes.insert_full(class).0 as u32;
        let Self { terms, texts, numbers, hasher, .. } = self;
        let hash = hasher.hash_one((class, text));
        if let Some(&known) = numbers.find(hash, |&term| parts(terms, texts, term) == (class, text)) {
            return known;
        }
        texts.push_str(text);
        terms.push((class, texts.len() as u32));
        *numbers
            .insert_unique(hash, terms.len() as u32 - 1, |&term| hasher.hash_one(parts(terms, texts, term)))
            .get()
    }

    pub fn iri(&mut self, address: &str) -> u32 {
        let (namespace, local) = address.split_at(address.rfind(['/', '#']).map_or(0, |at| at + 1));
        self.term(Class::Iri(namespace.to_owned()), local)
    }

    /// Text that needs no more reading.
    pub fn plain(&mut self, text: &str) -> u32 {
        self.term(Class::Literal(String::new()), text)
    }

    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    pub fn class(&self, term: u32) -> &Class {
        &self.classes[self.terms[term as usize].0 as usize]
    }

    /// A literal's spelling, or what follows an address's namespace.
    pub fn text(&self, term: u32) -> &str {
        parts(&self.terms, &self.texts, term).1
    }

    /// Empty unless the term is an address.
    pub fn namespace(&self, term: u32) -> &str {
        if let Class::Iri(namespace) = self.class(term) { namespace } else { "" }
    }

    pub fn address(&self, term: u32) -> String {
        format!("{}{}", self.namespace(term), self.text(term))
    }

    pub fn is_literal(&self, term: u32) -> bool {
        matches!(self.class(term), Class::Literal(_) | Class::Tagged(_))
    }

    /// Keeps the statements that pass a test, which may look at the terms.
    pub fn retain(&mut self, mut test: impl FnMut(&Self, &Statement) -> bool) {
        let mut statements = std::mem::take(&mut self.statements);
        statements.retain(|statement| test(self, statement));
        self.statements = statements;
    }
}
