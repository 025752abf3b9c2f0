//! A text that is kept in step with the board.

use leptos::prelude::*;
use shared::{english::humanize, generate::Request};

use super::Desk;
use crate::{
    board::Board,
    changes::changed,
    page::shell::{State, widgets::effect},
    protocol::{Answer, Failure, Reply, Task},
    site::Kind,
    verdict::Verdict,
    work::{Settings, View, Work},
};

/// An answer, with each fact's chip and name as they were when it was asked for.
#[derive(Clone, PartialEq)]
pub struct Shown {
    pub answer: Answer,
    pub verdict: Verdict,
    /// The characters that differ from the text before the last edit.
    pub changed: Vec<[usize; 2]>,
    chips: Vec<(usize, String)>,
}

impl Shown {
    pub fn new(state: State, answer: Answer, board: &Board, settings: &Settings) -> Self {
        let model = untrack(|| state.model(&settings.model)).expect("a model that has written is known");
        Self {
            verdict: Verdict::of(&answer.text.response, board, &model, settings),
            answer,
            changed: Vec::new(),
            chips: board.chips().iter().map(|chip| (chip.id, humanize(&chip.relation))).collect(),
        }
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
    /// One whose settings the page chooses.
    Fixed,
}

pub type Live = &'static LiveText;

pub struct LiveText {
    pub desk: Desk,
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

impl LiveText {
    /// The main text, and the one that Compare sets beside it.
    pub fn sides(desk: Desk) -> [Live; 2] {
        let other = move || {
            let is_compared = desk.state.view.get() == View::Compare;
            let work = is_compared.then(|| desk.work.get())?;
            Some(work.other.clone().unwrap_or_else(|| counterpart(desk.state, &work)))
        };
        [
            Self::start(
                desk,
                Side::Main,
                Box::new(move || Some(desk.work.with(|work| work.settings.clone()))),
            ),
            Self::start(desk, Side::Other, Box::new(other)),
        ]
    }

    /// Nothing is written while `wanted` gives no settings.
    pub fn start(desk: Desk, side: Side, wanted: Box<dyn Fn() -> Option<Settings> + Send + Sync>) -> Live {
        let (state, settings) = (desk.state, Memo::new(move |_| wanted().unwrap_or_default()));
        let (shown, drafts, failure, is_busy) = Default::default();
        let live: Live = Box::leak(Box::new(Self { desk, side, settings, shown, drafts, failure, is_busy }));
        let inspects = Memo::new(move |_| side == Side::Main && state.view.get() == View::Inside);
        let mut last = (String::new(), 0.0);
        effect(move || {
            state.backend.track();
            let (board, settings) = (desk.finished.get(), settings.get());
            let now = (settings.model.clone(), desk.identity.get_untracked());
            let before = std::mem::replace(&mut last, now.clone());
            // One model's text must never stand under another's name.
            if before.0 != now.0 {
                live.shown.set(None);
            }
            let earlier = live.shown.get_untracked().filter(|_| before == now);
            live.is_busy.set(!settings.model.is_empty());
            live.drafts.set(Vec::new());
            live.failure.set(None);
            if settings.model.is_empty() {
                return;
            }
            let complaint = board.complaint();
            let receive = move |reply| live.receive(reply, &board, &settings, earlier.as_ref());
            match complaint {
                Some(complaint) => receive(Reply::Failed(Failure::permanent(complaint))),
                None => {
                    let task =
                        Task::Write { request: live.request(), inspects: inspects.get(), afresh: false };
                    state.ask_until_outdated(&now.0, task, receive)
                }
            }
        });
        live
    }

    pub fn request(&self) -> Request {
        let (board, mut settings) = (self.desk.finished.get(), self.settings.get());
        // Its chip may have been renamed or deleted since.
        settings.optional.retain(|name| board.chips().iter().any(|chip| chip.relation == *name));
        settings.apply(board.planned_request())
    }

    pub fn kind(&self) -> Option<Kind> {
        self.desk.state.kind(&self.settings.get().model)
    }

    /// The id of one of this side's elements.
    pub fn id(&self, name: &str) -> String {
        if self.side == Side::Other { format!("other-{name}") } else { name.to_owned() }
    }

    pub fn change(&self, gesture: Option<&str>, change: &dyn Fn(&mut Settings)) {
        let mut settings = self.settings.get_untracked();
        change(&mut settings);
        self.desk.change(gesture.map(|gesture| self.id(gesture)), &|work| match self.side {
            Side::Main => work.settings = settings.clone(),
            Side::Other => work.other = Some(settings.clone()),
            Side::Fixed => {}
        });
    }

    /// The writer, where this side could change to it.
    pub fn other_writer(&self) -> Option<String> {
        self.desk.state.writer().filter(|_| self.side != Side::Fixed && self.kind() != Some(Kind::Writer))
    }

    pub fn use_writer(&self) {
        if let Some(writer) = untrack(|| self.other_writer()) {
            self.change(None, &|settings| *settings = Settings::of(&writer));
        }
    }

    /// Its model's name, with what sets these settings apart.
    pub fn label(&self) -> String {
        self.desk.state.label(&self.settings.get())
    }

    fn receive(&self, reply: Reply, board: &Board, settings: &Settings, earlier: Option<&Shown>) {
        match reply {
            Reply::Drafts(drafts) => return self.drafts.set(drafts),
            Reply::Written(answer) => {
                let text = &answer.text.response.text;
                let changed =
                    earlier.map(|old| changed(&old.answer.text.response.text, text)).unwrap_or_default();
                self.shown
                    .set(Some(Shown { changed, ..Shown::new(self.desk.state, *answer, board, settings) }))
            }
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
