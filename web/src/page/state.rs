//! What the whole page shares.

use std::{collections::BTreeMap, rc::Rc};

use crate::{
    board::Board,
    history::History,
    protocol::{BackendChoice, Command, Job, Message, Reply, Task},
    site::{Example, Kind, Model, Site},
    work::{Settings, View, Work},
};
use leptos::prelude::*;
use shared::{facts::Facts, generate::Request, papers::mehta::restaurant_schema, plan::Plan, style::Style};
use web_sys::File;

use crate::page::{browser, engine};

#[derive(Clone, Copy)]
pub struct State {
    pub site: &'static Site,
    /// The site's, and those that the visitor has opened.
    pub models: RwSignal<Vec<Model>>,
    own_files: StoredValue<BTreeMap<String, Vec<File>>, LocalStorage>,
    pub work: RwSignal<Work>,
    pub board: Memo<Board>,
    pub history: RwSignal<History<Work>>,
    /// What the visitor has chosen for their table. Examples and lessons leave it alone.
    pub style: RwSignal<Style>,
    pub view: RwSignal<View>,
    pub lesson: RwSignal<Option<(usize, usize)>>,
    pub backend: RwSignal<BackendChoice>,
    /// Bytes so far, by model.
    pub downloads: RwSignal<BTreeMap<String, usize>>,
    pub saved: RwSignal<Vec<String>>,
    /// Counts the visitor's requests to try again.
    pub attempts: RwSignal<u32>,
    /// A passing message for everyone.
    pub notice: RwSignal<String>,
    /// One for screen readers alone.
    pub announcement: RwSignal<String>,
}

pub fn work_of(example: &Example) -> Work {
    let mut board =
        Board::read(example.facts.clone(), Some(&example.plan)).expect("a site's examples were checked");
    board.style = example.style.clone().map(Into::into);
    Work { board, settings: Settings::of(&example.model), other: None }
}

impl State {
    pub fn new() -> Self {
        let data =
            document().get_element_by_id("site").and_then(|data| data.text_content()).unwrap_or_default();
        let site: &'static Site =
            Box::leak(serde_json::from_str(&data).expect("the page describes its site"));
        let work = RwSignal::new(work_of(&site.examples[0]));
        let state = Self {
            site,
            models: RwSignal::new(site.models.clone()),
            own_files: StoredValue::new_local(BTreeMap::new()),
            work,
            board: Memo::new(move |_| work.with(|work| work.board.clone())),
            history: RwSignal::default(),
            style: RwSignal::default(),
            view: RwSignal::default(),
            lesson: RwSignal::default(),
            backend: RwSignal::default(),
            downloads: RwSignal::default(),
            saved: RwSignal::default(),
            attempts: RwSignal::default(),
            notice: RwSignal::default(),
            announcement: RwSignal::default(),
        };
        let setup = Command::Setup { base: browser::base(), models: site.models.clone() };
        engine::set_up(format!("{}/worker_loader.js", site.app), setup, move |news| match news {
            Message::Downloading { model, bytes } => {
                state.downloads.update(|all| _ = all.insert(model, bytes))
            }
            Message::Cached(models) => state.saved.set(models),
            _ => state.downloads.set(BTreeMap::new()),
        });
        state
    }

    /// A change that can be undone, together with those just before it that have the same `gesture`.
    pub fn change(self, gesture: Option<String>, change: impl FnOnce(&mut Work)) {
        let (before, mut after) = (self.work.get_untracked(), self.work.get_untracked());
        change(&mut after);
        if after != before {
            self.history.update(|history| history.record(before, gesture));
            self.work.set(after);
        }
    }

    /// A word count belongs to its plan, and so goes with it.
    pub fn change_board(self, gesture: Option<String>, change: impl FnOnce(&mut Board)) {
        self.change(gesture, |work| {
            let before = work.board.clone();
            change(&mut work.board);
            for settings in
                [&mut work.settings].into_iter().chain(&mut work.other).filter(|_| work.board != before)
            {
                (settings.words, settings.length_method) = (None, None);
            }
        });
    }

    pub fn follow_plan(self, plan: &str) {
        self.change_board(None, |board| {
            drop(Plan::parse(plan, board.chips().len()).map(|plan| board.follow(&plan)))
        });
    }

    /// Puts new facts on the board, with another model if the present one cannot read them.
    pub fn put_on_board(self, board: Board) {
        let facts = Request::new(board.facts()).read().map(|(facts, _)| facts).ok();
        let model = self.work.with_untracked(|work| work.settings.model.clone());
        let suits = facts.is_none_or(|facts| untrack(|| self.can_read(&model, &facts)));
        let model = untrack(|| self.writer()).filter(|_| !suits).unwrap_or(model);
        self.change(None, |work| *work = Work { board, settings: Settings::of(&model), other: None });
    }

    pub fn travel(self, step: fn(&mut History<Work>, &mut Work)) {
        self.history.update(|history| self.work.update(|work| step(history, work)));
    }

    pub fn model(self, name: &str) -> Option<Model> {
        self.models.with(|models| models.iter().find(|model| model.name == name).cloned())
    }

    pub fn kind(self, name: &str) -> Option<Kind> {
        self.models.with(|models| models.iter().find(|model| model.name == name).map(Model::kind))
    }

    pub fn writer(self) -> Option<String> {
        self.site.models.iter().find(|model| model.kind() == Kind::Writer).map(|model| model.name.clone())
    }

    pub fn can_read(self, model: &str, facts: &Facts) -> bool {
        match (self.kind(model), facts.as_record()) {
            (Some(Kind::Lstm | Kind::Planner), record) => {
                record.is_some_and(|record| restaurant_schema().resolve(record).is_ok())
            }
            (Some(Kind::Transformer { .. }), record) => record.is_none(),
            (kind, _) => kind.is_some(),
        }
    }

    /// `None` while they are unfinished.
    pub fn facts(self) -> Option<Facts> {
        self.board.with(Board::request).read().ok().map(|(facts, _)| facts)
    }

    /// The bytes that must be downloaded before a model can run.
    pub fn bytes_to_fetch(self, name: &str) -> usize {
        let listed = self.site.models.iter().find(|model| model.name == name);
        let done = self.downloads.with(|all| all.get(name).copied());
        let is_saved = self.saved.with(|saved| saved.iter().any(|saved| saved == name));
        listed
            .filter(|_| !is_saved)
            .map_or(0, |model| model.manifest.bytes().saturating_sub(done.unwrap_or(0)))
    }

    pub fn add_own_model(self, model: Model, files: Vec<File>) {
        self.own_files.update_value(|all| drop(all.insert(model.name.clone(), files)));
        self.models.update(|models| models.extend((!models.contains(&model)).then_some(model)));
    }

    /// Gives the worker a task for this model, with any further files, and gives the job's id.
    pub fn ask(self, model: &str, task: Task, more: &[File], on_reply: impl Fn(Reply) + 'static) -> u32 {
        let files =
            [&self.own_files.with_value(|all| all.get(model).cloned()).unwrap_or_default(), more].concat();
        engine::start(
            Job { model: model.to_owned(), backend: self.backend.get_untracked(), task },
            &files,
            Rc::new(on_reply),
        )
    }

    /// The same from an effect, whose next run cancels the job.
    pub fn ask_until_outdated(self, model: &str, task: Task, on_reply: impl Fn(Reply) + 'static) {
        self.attempts.track();
        let id = self.ask(model, task, &[], on_reply);
        on_cleanup(move || engine::cancel(id));
    }
}
