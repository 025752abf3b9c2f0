//! The page's signals, and their link to the worker.

use leptos::prelude::*;
use shared::{
    facts::Schema,
    generate::{Planner, Request},
    plan::Plan,
};

use crate::{
    board::Board,
    engine::Engine,
    examples::Example,
    protocol::{Answer, Job, Reply},
};

/// An answer, with the id of each fact's chip at the time.
#[derive(Clone, PartialEq)]
pub struct Shown {
    pub answer: Answer,
    chip_ids: Vec<usize>,
}

impl Shown {
    /// Facts count from 1.
    pub fn chip_of(&self, fact: usize) -> Option<usize> {
        self.chip_ids.get(fact - 1).copied()
    }
}

#[derive(Clone, Copy)]
pub struct State {
    pub board: RwSignal<Board>,
    pub model: RwSignal<String>,
    pub seed: RwSignal<Option<u64>>,
    pub words: RwSignal<Option<usize>>,
    /// `None` for the model's own.
    pub planner: RwSignal<Option<Planner>>,
    /// Set while the planner is asked for the plan.
    wants_plan: RwSignal<bool>,
    /// How often a plan was asked for, which seeds the next random one.
    plans_asked: StoredValue<u64>,
    pub schema: RwSignal<Option<Schema>>,
    pub shown: RwSignal<Option<Shown>>,
    pub error: RwSignal<Option<String>>,
    /// Why the last plan that was asked for did not come. The text stays that of the board.
    pub planner_error: RwSignal<Option<String>>,
    pub is_busy: RwSignal<bool>,
    /// Bytes so far, and in all.
    pub download: RwSignal<Option<(usize, usize)>>,
}

impl State {
    /// Opens the first example, and from then on keeps the text in step with the board.
    pub fn start() -> Self {
        let first = Example::all().remove(0);
        let state = Self {
            board: RwSignal::new(first.board()),
            model: RwSignal::new(first.model),
            seed: RwSignal::default(),
            words: RwSignal::default(),
            planner: RwSignal::default(),
            wants_plan: RwSignal::default(),
            plans_asked: StoredValue::default(),
            schema: RwSignal::default(),
            shown: RwSignal::default(),
            error: RwSignal::default(),
            planner_error: RwSignal::default(),
            is_busy: RwSignal::new(true),
            download: RwSignal::default(),
        };
        let engine = Engine::new(move |reply| state.receive(reply));
        Effect::new(move || {
            let job = Job { model: state.model.get(), request: state.request() };
            state.is_busy.set(true);
            engine.submit(job);
        });
        state
    }

    pub fn request(self) -> Request {
        let request = Request::new(self.board.with(Board::facts));
        if self.wants_plan.get() {
            return Request {
                planner: self.planner.get(),
                seed: Some(self.plans_asked.get_value()),
                ..request
            };
        }
        Request {
            plan: Some(self.board.with(Board::plan)),
            seed: self.seed.get(),
            words: self.words.get(),
            ..request
        }
    }

    pub fn ask_for_plan(self) {
        self.plans_asked.update_value(|count| *count += 1);
        self.wants_plan.set(true);
    }

    pub fn open(self, example: &Example) {
        self.board.set(example.board());
        self.choose_model(example.model.clone());
        self.shown.set(None);
    }

    pub fn choose_model(self, model: String) {
        self.model.set(model);
        self.seed.set(None);
        self.words.set(None);
        self.planner.set(None);
        self.planner_error.set(None);
    }

    fn receive(self, reply: Reply) {
        let (schema, answer) = match reply {
            Reply::Ready => return,
            Reply::Downloading { bytes, total } => return self.download.set(Some((bytes, total))),
            Reply::Done(answer) => (answer.schema.clone(), Ok(*answer)),
            Reply::Failed { message, schema } => (schema, Err(message)),
        };
        self.download.set(None);
        if self.schema.get_untracked() != schema {
            self.schema.set(schema);
        }
        let chip_ids: Vec<usize> =
            self.board.with_untracked(|board| board.chips().iter().map(|chip| chip.id).collect());
        if self.wants_plan.get_untracked() {
            let plan = answer
                .as_ref()
                .ok()
                .and_then(|answer| Plan::parse(&answer.response.plan, chip_ids.len()).ok());
            if let Some(plan) = plan {
                self.board.update(|board| board.follow(&plan));
            }
            self.planner_error.set(answer.err());
            return self.wants_plan.set(false);
        }
        self.is_busy.set(false);
        self.error.set(answer.as_ref().err().cloned());
        self.shown.set(answer.ok().map(|answer| Shown { answer, chip_ids }));
    }
}
