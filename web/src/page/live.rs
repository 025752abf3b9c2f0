//! A text that is kept in step with the board.

use crate::{
    protocol::{Answer, Failure, Reply, Task},
    site::Kind,
    work::{Settings, View, Work},
};
use leptos::prelude::*;
use shared::generate::Request;

use crate::page::state::State;

/// An answer, with each fact's chip and name as they were when it was asked for.
#[derive(Clone, PartialEq)]
pub struct Shown {
    pub answer: Answer,
    chips: Vec<(usize, String)>,
}

impl Shown {
    /// Facts count from 1.
    pub fn chip_of(&self, fact: usize) -> Option<usize> {
        self.chips.get(fact - 1).map(|(id, _)| *id)
    }

    pub fn name_of(&self, fact: usize) -> &str {
        self.chips.get(fact - 1).map_or("", |(_, name)| name)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Main,
    /// What the main text is compared with.
    Other,
}

#[derive(Clone, Copy)]
pub struct Live {
    pub state: State,
    pub side: Side,
    pub settings: Memo<Settings>,
    pub shown: RwSignal<Option<Shown>>,
    pub drafts: RwSignal<Vec<String>>,
    pub failure: RwSignal<Option<Failure>>,
    pub is_busy: RwSignal<bool>,
}

/// The most telling counterpart: the same kind of model without its plan or mask.
fn counterpart(state: State, work: &Work) -> Settings {
    let own = &work.settings.model;
    let candidates = match state.kind(own) {
        Some(Kind::Lstm) => ["lstm-plain", "lstm-position"],
        _ if work.board.has_triples => ["transformer-plain", "transformer-aligned"],
        _ => ["", ""],
    };
    let found = candidates.into_iter().find(|model| model != own && state.kind(model).is_some());
    found.map_or(Settings { unmasked: !work.settings.unmasked, ..Settings::of(own) }, Settings::of)
}

impl Live {
    pub fn new(state: State, side: Side) -> Self {
        let settings = Memo::new(move |_| {
            state.work.with(|work| match side {
                Side::Main => work.settings.clone(),
                Side::Other => work.other.clone().unwrap_or_else(|| counterpart(state, work)),
            })
        });
        let (shown, drafts, failure, is_busy) = Default::default();
        let live = Self { state, side, settings, shown, drafts, failure, is_busy };
        let inspects = Memo::new(move |_| state.view.get() == View::Inside);
        Effect::new(move || {
            state.backend.track();
            let name = |chip: &crate::board::Chip| (chip.id, shared::english::humanize(&chip.relation));
            let chips: Vec<(usize, String)> =
                state.board.with(|board| board.chips().iter().map(name).collect());
            live.is_busy.set(true);
            live.drafts.set(Vec::new());
            live.failure.set(None);
            let task = Task::Write { request: live.request(), inspects: inspects.get(), afresh: false };
            state.ask_until_outdated(&settings.get().model, task, move |reply| live.receive(reply, &chips));
        });
        live
    }

    pub fn request(self) -> Request {
        self.state.board.with(|board| self.settings.get().request(board))
    }

    pub fn kind(self) -> Option<Kind> {
        self.state.kind(&self.settings.get().model)
    }

    pub fn change(self, gesture: Option<&str>, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings.get_untracked();
        change(&mut settings);
        self.state.change(gesture.map(|gesture| format!("{gesture} {}", self.side as u8)), |work| match self
            .side
        {
            Side::Main => work.settings = settings,
            Side::Other => work.other = Some(settings),
        });
    }

    fn receive(self, reply: Reply, chips: &[(usize, String)]) {
        match reply {
            Reply::Drafts(drafts) => return self.drafts.set(drafts),
            Reply::Written(answer) => self.shown.set(Some(Shown { answer: *answer, chips: chips.to_vec() })),
            Reply::Failed(failure) => {
                self.shown.set(None);
                self.failure.set(Some(failure));
            }
            _ => {}
        }
        self.drafts.set(Vec::new());
        self.is_busy.set(false);
    }
}
