//! Cuts a file's triples into inputs: one for each subject, with what only it refers to.

use indexmap::IndexSet;
use serde_json::Value;

use super::row::Row;
use crate::facts::{FactsError, GivenFacts, Triple};

/// A subject joins another's input only while that stays this small.
const MAX_JOINED_FACTS: usize = 20;
/// A style's plan may choose a request's few facts from among this many.
const MAX_TRIPLES: usize = 20_000;
pub const NONE: u32 = u32::MAX;

/// A triple by the numbers of its terms, since a file may hold millions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Statement {
    pub line: u32,
    pub subject: u32,
    pub predicate: u32,
    pub object: u32,
}

/// The statements of each subject.
pub struct BySubject {
    order: Vec<u32>,
    /// Where each term's statements start in that order.
    starts: Vec<u32>,
}

impl BySubject {
    pub fn new(all: &[Statement], terms: usize) -> Self {
        let mut starts = vec![0; terms + 2];
        all.iter().for_each(|statement| starts[statement.subject as usize + 2] += 1);
        (2..starts.len()).for_each(|term| starts[term] += starts[term - 1]);
        let mut order = vec![0; all.len()];
        for (statement, place) in all.iter().zip(0..) {
            let next = &mut starts[statement.subject as usize + 1];
            order[*next as usize] = place;
            *next += 1;
        }
        Self { order, starts }
    }

    /// Their places, in the file's order.
    pub fn of(&self, subject: u32) -> &[u32] {
        match self.starts.get(subject as usize..subject as usize + 2) {
            Some(&[start, end]) => &self.order[start as usize..end as usize],
            _ => &[],
        }
    }
}

/// The places of each input's statements, in the file's order. `are_namesakes` compares two terms' names.
pub fn inputs(all: &[Statement], terms: usize, are_namesakes: &dyn Fn(u32, u32) -> bool) -> Vec<Box<[u32]>> {
    const SEVERAL: u32 = NONE - 1;
    let (by_subject, mut referrers) = (BySubject::new(all, terms), vec![NONE; terms]);
    for statement in all.iter().filter(|statement| statement.object != statement.subject) {
        let referrer = &mut referrers[statement.object as usize];
        *referrer = if [NONE, statement.subject].contains(referrer) { statement.subject } else { SEVERAL };
    }
    let is_dependent = |term: u32| referrers[term as usize] < SEVERAL;
    let (mut is_told, mut inputs) = (vec![false; terms], Vec::<Box<[u32]>>::new());
    let subjects = |dependent: bool| {
        all.iter()
            .map(|statement| statement.subject)
            .filter(move |&subject| is_dependent(subject) == dependent)
    };
    for subject in subjects(false).chain(subjects(true)) {
        if std::mem::replace(&mut is_told[subject as usize], true) {
            continue;
        }
        let (mut input, mut next) = (by_subject.of(subject).to_vec(), 0);
        while let Some(object) = input.get(next).map(|&place| all[place as usize].object) {
            let own = by_subject.of(object);
            let joins = !own.is_empty()
                && is_dependent(object)
                && !is_told[object as usize]
                && input.len() + own.len() <= MAX_JOINED_FACTS
                // A text could not tell two things with one name apart.
                && !input.iter().any(|&place| are_namesakes(all[place as usize].subject, object));
            if joins {
                is_told[object as usize] = true;
                input.extend(own);
            }
            next += 1;
        }
        input.sort_unstable();
        inputs.push(input.into());
    }
    inputs.sort_unstable();
    inputs
}

/// `line` is that of the first triple. A repeated one counts once.
pub fn row(line: u32, id: Value, triples: impl ExactSizeIterator<Item = Triple>) -> Row {
    let facts = match triples.len() {
        ..=MAX_TRIPLES => {
            Ok(GivenFacts::Triples(triples.collect::<IndexSet<Triple>>().into_iter().collect()))
        }
        _ => Err(FactsError::TooMany.to_string()),
    };
    Row::new(line as usize, id, facts)
}
