//! A text that is kept in step with the board.

use crate::{
    board::Board,
    protocol::{Answer, Failure, Reply, Task},
    site::Kind,
    work::{Settings, View, Work},
};
use leptos::prelude::*;
use shared::{english::humanize, generate::Request};

use crate::page::state::State;

/// An answer, with each fact's chip and name as they were when it was asked for.
#[derive(Clone, PartialEq)]
pub struct Shown {
    pub answer: Answer,
    chips: Vec<(usize, String)>,
    sentences: usize,
}

impl Shown {
    pub fn new(answer: Answer, board: &Board) -> Self {
        Self {
            answer,
            sentences: board.sentence_count(),
            chips: board.chips().iter().map(|chip| (chip.id, humanize(&chip.relation))).collect(),
        }
    }

    /// Whether a limit on words has given it more sentences than the board has.
    pub fn is_split(&self) -> bool {
        self.answer.text.response.plan.split('/').count() > self.sentences
    }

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
    /// The text of a model in training.
    Snapshot,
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

/// The place and the name of the snapshot that is being watched.
pub fn watched(state: State) -> Option<(usize, &'static str)> {
    let (all, wanted) = (state.snapshots(), state.snapshot.get());
    let place = all.iter().position(|snapshot| Some(snapshot.0) == wanted).unwrap_or(0);
    Some((place, all.get(place)?.2))
}

impl Live {
    pub fn new(state: State, side: Side) -> Self {
        let settings = Memo::new(move |_| {
            state.work.with(|work| match side {
                Side::Main => work.settings.clone(),
                Side::Other => work.other.clone().unwrap_or_else(|| counterpart(state, work)),
                Side::Snapshot => Settings::of(watched(state).map_or("", |snapshot| snapshot.1)),
            })
        });
        let (shown, drafts, failure, is_busy) = Default::default();
        let live = Self { state, side, settings, shown, drafts, failure, is_busy };
        let inspects = Memo::new(move |_| state.view.get() == View::Inside);
        Effect::new(move |before: Option<String>| {
            state.backend.track();
            let (board, model) = (state.finished.get(), settings.get().model);
            // One model's text must never stand under another's name.
            if before.as_ref() != Some(&model) {
                live.shown.set(None);
            }
            live.is_busy.set(true);
            live.drafts.set(Vec::new());
            live.failure.set(None);
            let task = Task::Write { request: live.request(), inspects: inspects.get(), afresh: false };
            state.ask_until_outdated(&model, task, move |reply| live.receive(reply, &board));
            model
        });
        Effect::new(move || {
            let rows = |shown: &Shown| {
                let response = &shown.answer.text.response;
                let notes: Vec<String> = response.notes().collect();
                let verdict = if notes.is_empty() { "Follows its plan.".to_owned() } else { notes.join(" ") };
                vec![vec![live.label(), response.text.clone()], vec![String::new(), verdict]]
            };
            let rows = live.shown.with(|shown| shown.as_ref().filter(|_| !live.is_busy.get()).map(rows));
            state.texts.update(|texts| texts[side as usize] = rows.unwrap_or_default());
        });
        live
    }

    pub fn request(self) -> Request {
        let (board, mut settings) = (self.state.finished.get(), self.settings.get());
        // Its chip may have been renamed or deleted since.
        settings.optional.retain(|name| board.chips().iter().any(|chip| chip.relation == *name));
        settings.apply(board.planned_request())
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
            Side::Snapshot => {}
        });
    }

    /// The writer, where this side could change to it.
    pub fn other_writer(self) -> Option<String> {
        self.state.writer().filter(|_| self.side != Side::Snapshot && self.kind() != Some(Kind::Writer))
    }

    pub fn use_writer(self) {
        if let Some(writer) = untrack(|| self.other_writer()) {
            self.change(None, |settings| *settings = Settings::of(&writer));
        }
    }

    /// Its model's name, with what sets these settings apart.
    pub fn label(self) -> String {
        self.state.label(&self.settings.get())
    }

    fn receive(self, reply: Reply, board: &Board) {
        match reply {
            Reply::Drafts(drafts) => return self.drafts.set(drafts),
            Reply::Written(answer) => self.shown.set(Some(Shown::new(*answer, board))),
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
