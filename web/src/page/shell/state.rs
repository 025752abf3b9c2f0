//! What the whole page shares: the site, its models, and where the visitor is.

use std::rc::Rc;

use indexmap::IndexMap;
use leptos::prelude::*;
use shared::{facts::Facts, order::Order, papers::mehta::restaurant_schema};
use web_sys::File;

use super::{Place, browser, engine};
use crate::{
    experiment::variant,
    protocol::{BackendChoice, Command, Job, Message, Reply, Task},
    site::{DeferredData, Kind, Model, Site},
    work::{Settings, View},
};

pub type State = &'static PageState;

pub struct PageState {
    pub site: Site,
    /// It comes with the code of the deferred views.
    pub deferred: RwSignal<Option<&'static DeferredData>>,
    /// The site's, and those that the visitor has opened.
    pub models: RwSignal<Vec<Model>>,
    own_files: StoredValue<IndexMap<String, Vec<File>>, LocalStorage>,
    pub view: RwSignal<View>,
    /// A lesson and its step, from 0.
    pub lesson: RwSignal<Option<(usize, usize)>>,
    /// What the address is to hold. It is set once every other state has been made.
    pub place: StoredValue<Option<Memo<Place>>>,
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

impl PageState {
    pub fn start() -> State {
        let data =
            document().get_element_by_id("site").and_then(|data| data.text_content()).unwrap_or_default();
        let site: Site = serde_json::from_str(&data).expect("the page describes its site");
        let setup = Command::Setup { base: browser::base(), models: site.models.clone() };
        let state: State = Box::leak(Box::new(Self {
            models: RwSignal::new(site.models.clone()),
            site,
            deferred: RwSignal::default(),
            own_files: StoredValue::new_local(IndexMap::new()),
            view: RwSignal::default(),
            lesson: RwSignal::default(),
            place: StoredValue::default(),
            backend: RwSignal::default(),
            downloads: RwSignal::default(),
            saved: RwSignal::default(),
            has_answered: RwSignal::default(),
            attempts: RwSignal::default(),
            notice: RwSignal::default(),
            announcement: RwSignal::default(),
        }));
        engine::set_up(format!("{}/worker_loader.js", state.site.app), setup, move |news| match news {
            Message::Downloading { model, bytes } => {
                state.downloads.update(|all| _ = all.insert(model, bytes))
            }
            Message::Cached(models) => state.saved.set(models),
            _ => state.downloads.set(IndexMap::new()),
        });
        state
    }

    pub fn tell(&'static self, notice: &str) {
        self.notice.set(notice.to_owned());
    }

    /// The view, once it can be drawn.
    pub fn ready_view(&'static self) -> Option<View> {
        Some(self.view.get()).filter(|view| !view.is_deferred() || self.deferred.get().is_some())
    }

    /// Opens a view, in a lesson's step or outside any.
    pub fn show(&'static self, view: View, lesson: Option<(usize, usize)>) {
        self.view.set(view);
        self.lesson.set(lesson);
        self.tell("");
    }

    /// Opens a view outside any lesson, as a step that Back takes back.
    pub fn go_to(&'static self, view: View) {
        self.navigate(&|| self.show(view, None));
    }

    pub fn model(&'static self, name: &str) -> Option<Model> {
        self.models.with(|models| models.iter().find(|model| model.name == name).cloned())
    }

    pub fn kind(&'static self, name: &str) -> Option<Kind> {
        self.models.with(|models| models.iter().find(|model| model.name == name).map(Model::kind))
    }

    /// A model's name, after its paper's, and with what sets these settings apart.
    pub fn label(&'static self, settings: &Settings) -> String {
        let mut label = self.model(&settings.model).map_or(settings.model.clone(), |model| {
            model.paper().map_or(model.label(), |(authors, _)| format!("{authors}'s {}", model.label()))
        });
        let variant = variant(settings);
        label.extend((!variant.is_empty()).then(|| format!(" ({variant})")));
        label
    }

    pub fn writer(&'static self) -> Option<String> {
        self.site.models.iter().find(|model| model.kind() == Kind::Writer).map(|model| model.name.clone())
    }

    pub fn has_models<'a>(&'static self, mut sides: impl Iterator<Item = &'a Settings>) -> bool {
        sides.all(|side| self.site.models.iter().any(|model| model.name == side.model))
    }

    /// The snapshots' steps, dev losses and names, from the first step on.
    pub fn snapshots(&'static self) -> Vec<(usize, f64, &'static str)> {
        let snapshot =
            |model: &'static Model| model.progress().map(|(step, loss)| (step, loss, model.name.as_str()));
        let mut all: Vec<_> = self.site.models.iter().filter_map(snapshot).collect();
        all.order_by_key(|snapshot| snapshot.0);
        all
    }

    pub fn can_read(&'static self, model: &str, facts: &Facts) -> bool {
        match (self.kind(model), facts.as_record()) {
            (Some(Kind::Lstm | Kind::Planner), record) => {
                record.is_some_and(|record| restaurant_schema().resolve(record).is_ok())
            }
            (Some(Kind::Transformer { .. }), record) => record.is_none(),
            (kind, _) => kind.is_some(),
        }
    }

    /// The bytes that must be downloaded before a model can run.
    pub fn bytes_to_fetch(&'static self, name: &str) -> usize {
        let listed = self.site.models.iter().find(|model| model.name == name);
        let done = self.downloads.with(|all| all.get(name).copied());
        let is_saved = self.saved.with(|saved| saved.iter().any(|saved| saved == name));
        listed
            .filter(|_| !is_saved)
            .map_or(0, |model| model.manifest.bytes().saturating_sub(done.unwrap_or(0)))
    }

    pub fn add_own_model(&'static self, model: Model, files: Vec<File>) {
        self.own_files.update_value(|all| drop(all.insert(model.name.clone(), files)));
        self.models.update(|models| models.extend((!models.contains(&model)).then_some(model)));
    }

    /// Gives the worker a task for this model, with any further files, and gives the job's id.
    pub fn ask(
        &'static self,
        model: &str,
        task: Task,
        more: &[File],
        on_reply: impl Fn(Reply) + 'static,
    ) -> u32 {
        let files =
            [&self.own_files.with_value(|all| all.get(model).cloned()).unwrap_or_default(), more].concat();
        engine::start(
            Job { model: model.to_owned(), backend: self.backend.get_untracked(), task },
            &files,
            Rc::new(on_reply),
        )
    }

    /// The same from an effect, whose next run cancels the job.
    pub fn ask_until_outdated(&'static self, model: &str, task: Task, on_reply: impl Fn(Reply) + 'static) {
        self.attempts.track();
        let id = self.ask(model, task, &[], on_reply);
        on_cleanup(move || engine::cancel(id));
    }
}
