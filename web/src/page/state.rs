//! What the whole page shares.

use std::rc::Rc;

use crate::{
    board::{Board, Chip, Row},
    experiment::{Experiment, variant},
    history::History,
    link::Link,
    protocol::{BackendChoice, Command, Job, Message, Reply, Task},
    site::{Example, Kind, Model, Site},
    work::{Settings, View, Work},
};
use indexmap::IndexMap;
use leptos::prelude::*;
use shared::{
    facts::Facts, generate::Request, order::Order, papers::mehta::restaurant_schema, plan::Plan,
    table::style::Style,
};
use web_sys::File;

use crate::page::{browser, engine, storage::StorageArea};

#[derive(Clone, Copy)]
pub struct State {
    pub site: &'static Site,
    /// The site's, and those that the visitor has opened.
    pub models: RwSignal<Vec<Model>>,
    own_files: StoredValue<IndexMap<String, Vec<File>>, LocalStorage>,
    pub work: RwSignal<Work>,
    pub board: Memo<Board>,
    /// The board as the models get it.
    pub finished: Memo<Board>,
    pub history: RwSignal<History<Work>>,
    /// What the visitor has chosen for their table. Examples and lessons leave it alone.
    pub style: RwSignal<Style>,
    pub view: RwSignal<View>,
    /// Whether the code of the deferred views has come.
    pub is_linked: RwSignal<bool>,
    pub lesson: RwSignal<Option<(usize, usize)>>,
    /// The step of the snapshot that is being watched.
    pub snapshot: RwSignal<Option<usize>>,
    /// The one that was last started.
    pub experiment: RwSignal<Option<Experiment>>,
    /// The fragments of the visitor's own boards that something else has replaced, one a line, the latest first.
    pub shelf: RwSignal<String>,
    /// The last board that the page put there, which is not the visitor's until they change it.
    pub given: StoredValue<Option<Board>>,
    /// By side: a report's rows for the text that is shown, and for its verdict.
    pub texts: RwSignal<[Vec<Vec<String>>; 3]>,
    pub backend: RwSignal<BackendChoice>,
    /// Bytes so far, by model.
    pub downloads: RwSignal<IndexMap<String, usize>>,
    pub saved: RwSignal<Vec<String>>,
    /// Whether the first text has come, or failed.
    pub has_answered: RwSignal<bool>,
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
            own_files: StoredValue::new_local(IndexMap::new()),
            work,
            board: Memo::new(move |_| work.with(|work| work.board.clone())),
            finished: Memo::new(move |_| work.with(|work| work.board.finished())),
            history: RwSignal::default(),
            snapshot: RwSignal::default(),
            experiment: RwSignal::default(),
            shelf: StorageArea::Session.signal("boards"),
            given: StoredValue::default(),
            texts: RwSignal::default(),
            style: RwSignal::default(),
            view: RwSignal::default(),
            is_linked: RwSignal::default(),
            lesson: RwSignal::default(),
            backend: RwSignal::default(),
            downloads: RwSignal::default(),
            saved: RwSignal::default(),
            has_answered: RwSignal::default(),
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
            _ => state.downloads.set(IndexMap::new()),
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
            self.notice.set(String::new());
        }
    }

    /// The view, once it can be drawn.
    pub fn ready_view(self) -> Option<View> {
        Some(self.view.get()).filter(|view| !view.is_deferred() || self.is_linked.get())
    }

    /// Opens a view, in a lesson's step or outside any.
    pub fn show(self, view: View, lesson: Option<(usize, usize)>) {
        self.view.set(view);
        self.lesson.set(lesson);
        self.notice.set(String::new());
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
            let finished = board.finished().chips().len();
            let Ok(plan) = Plan::parse(plan, finished) else { return };
            board.follow(&plan);
            for Chip { id, .. } in board.chips().to_vec().split_off(finished) {
                board.place(id, Row::Sentence(board.sentence_count() - 1), None);
            }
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
        browser::keep_focus_on_board();
        self.history.update(|history| self.work.update(|work| step(history, work)));
        self.notice.set(String::new());
    }

    pub fn model(self, name: &str) -> Option<Model> {
        self.models.with(|models| models.iter().find(|model| model.name == name).cloned())
    }

    pub fn kind(self, name: &str) -> Option<Kind> {
        self.models.with(|models| models.iter().find(|model| model.name == name).map(Model::kind))
    }

    /// A model's name, with what sets these settings apart.
    pub fn label(self, settings: &Settings) -> String {
        let model = self.model(&settings.model).map_or(settings.model.clone(), |model| model.label());
        Some(variant(settings))
            .filter(|variant| !variant.is_empty())
            .map_or(model.clone(), |variant| format!("{model} ({variant})"))
    }

    pub fn read_link(self, fragment: &str) -> Result<Link, String> {
        Link::read(fragment, &self.writer().unwrap_or_else(|| self.site.models[0].name.clone()))
    }

    pub fn writer(self) -> Option<String> {
        self.site.models.iter().find(|model| model.kind() == Kind::Writer).map(|model| model.name.clone())
    }

    pub fn has_models<'a>(self, mut sides: impl Iterator<Item = &'a Settings>) -> bool {
        sides.all(|side| self.site.models.iter().any(|model| model.name == side.model))
    }

    /// The snapshots' steps, dev losses and names, from the first step on.
    pub fn snapshots(self) -> Vec<(usize, f64, &'static str)> {
        let snapshot =
            |model: &'static Model| model.progress().map(|(step, loss)| (step, loss, model.name.as_str()));
        let mut all: Vec<_> = self.site.models.iter().filter_map(snapshot).collect();
        all.order_by_key(|snapshot| snapshot.0);
        all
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
        self.finished.with(Board::request).read().ok().map(|(facts, _)| facts)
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
