//! The student's report, as the device keeps it.

use leptos::{ev, prelude::*};

use super::{address, browser, state::State, storage::StorageArea};
use crate::{
    report::{Entry, Report},
    work::View,
};

const KEY: &str = "report";
const STORAGE: StorageArea = StorageArea::Local;

#[derive(Clone, Copy)]
pub struct Notebook {
    pub state: State,
    pub report: RwSignal<Report>,
    /// Whether the browser has refused to keep the last change.
    pub is_unsaved: RwSignal<bool>,
}

fn stored() -> Report {
    let Some(text) = STORAGE.get(KEY) else { return Report::default() };
    Report::read(&text).unwrap_or_else(|| {
        // A later release may have written it, so the next change must not destroy it.
        STORAGE.set("unread report", &text);
        Report::default()
    })
}

impl Notebook {
    pub fn new(state: State) -> Self {
        let notebook = Self { state, report: RwSignal::new(stored()), is_unsaved: RwSignal::default() };
        // Another tab has changed it.
        window_event_listener(ev::storage, move |_| {
            if !notebook.is_unsaved.get_untracked() {
                notebook.report.set(stored());
            }
        });
        notebook
    }

    pub fn change(self, change: impl FnOnce(&mut Report)) {
        self.report.update(change);
        let text =
            serde_json::to_string(&self.report.get_untracked()).expect("a report has only string keys");
        self.is_unsaved.set(!STORAGE.try_set(KEY, &text));
    }

    /// An entry for the board and the texts as they stand.
    pub fn entry(self, title: String) -> Entry {
        let state = self.state;
        let sides = match state.view.get_untracked() {
            View::Compare => 0..2,
            View::Learning => 2..3,
            _ => 0..1,
        };
        let request = state.finished.get_untracked().planned_request();
        let facts = request.read().map(|(facts, _)| facts.to_string()).unwrap_or_default();
        let mut rows =
            vec![vec!["Facts".to_owned(), facts], vec!["Plan".to_owned(), request.plan.unwrap_or_default()]];
        rows.extend(state.texts.get_untracked()[sides].concat());
        Entry { title, rows, link: untrack(|| address::fragment_for_report(state)), ..Entry::default() }
    }

    pub fn keep(self, entry: Entry) {
        self.change(|report| report.add(entry));
        self.state.notice.set("Added to your report, which is under “Lessons”.".to_owned());
    }

    pub fn download(self) {
        let html = self.report.get_untracked().html(&self.state.site.title, &browser::base());
        browser::download_text("lab-report.html", &html);
    }
}
