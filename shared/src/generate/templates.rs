//! The bounded store of a model's templates.

use std::sync::{
    Arc, RwLock,
    atomic::{AtomicUsize, Ordering},
};

use super::response::Response;
use crate::{
    hash::{HashMap, HashSet},
    writer::template::{Fitting, Frame, Template},
};

/// Each takes about 2 kB.
const MOST_TEMPLATES: usize = 16_000;
/// A frame or a fitting takes as much room as so many templates.
const LARGE: usize = 2;

pub(super) struct Entry {
    pub template: Template,
    /// That of the text with stand-ins.
    pub response: Response,
}

#[derive(Default)]
pub(super) struct Store {
    /// Each with a number of its own, by which its shapes' keys begin.
    pub frames: HashMap<Vec<u8>, (usize, Option<Arc<Frame>>)>,
    /// The shapes whose subject is a person.
    pub people: HashSet<Vec<u8>>,
    pub fittings: HashMap<Vec<u8>, Arc<Fitting>>,
    pub entries: HashMap<Vec<u8>, Arc<Entry>>,
}

/// One model's templates, for any number of threads. It starts afresh when it is full, which changes no text.
pub struct Templates {
    store: RwLock<Store>,
    capacity: usize,
    /// Tells it from another model's.
    pub(super) number: usize,
}

/// Another at each call.
pub(super) fn new_number() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Default for Templates {
    fn default() -> Self {
        Self::with_capacity(MOST_TEMPLATES)
    }
}

impl Templates {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { store: RwLock::default(), capacity, number: new_number() }
    }

    pub fn count(&self) -> usize {
        self.read(|store| store.entries.len())
    }

    pub(super) fn read<T>(&self, look: impl FnOnce(&Store) -> T) -> T {
        look(&self.store.read().expect("no reader or writer panics"))
    }

    pub(super) fn change<T>(&self, change: impl FnOnce(&mut Store) -> T) -> T {
        let mut store = self.store.write().expect("no reader or writer panics");
        let changed = change(&mut store);
        let Store { frames, people, fittings, entries } = &*store;
        if entries.len().max(people.len()) + LARGE * (frames.len() + fittings.len()) > self.capacity {
            *store = Store::default();
        }
        changed
    }
}
