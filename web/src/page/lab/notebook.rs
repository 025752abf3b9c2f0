//! The student's report. It goes with its tab, unless the student says that the computer is their own.

use leptos::{ev, prelude::*};
use shared::lessons::Lesson;

use crate::{page::shell::storage::StorageArea, report::Report};

const KEY: &str = "report";

#[derive(Clone, Copy)]
pub struct Notebook {
    lessons: &'static [Lesson],
    pub report: RwSignal<Report>,
    /// Whether it outlives the tab, which it does while the local storage has it.
    pub is_lasting: RwSignal<bool>,
    /// Whether the browser has refused to keep the last change.
    pub is_unsaved: RwSignal<bool>,
}

fn stored(area: StorageArea, lessons: &[Lesson]) -> Option<Report> {
    let text = area.get(KEY)?;
    Report::read(&text, lessons).or_else(|| {
        // A later release may have written it, so the next change must not destroy it.
        area.set("unread report", &text);
        None
    })
}

impl Notebook {
    pub fn start(lessons: &'static [Lesson]) -> Self {
        let own = stored(StorageArea::Session, lessons);
        // A report that this tab has begun is not given up for another tab's.
        let lasting = stored(StorageArea::Local, lessons).filter(|_| own.is_none());
        let notebook = Self {
            lessons,
            is_lasting: RwSignal::new(lasting.is_some()),
            report: RwSignal::new(own.or(lasting).unwrap_or_default()),
            is_unsaved: RwSignal::default(),
        };
        // Another tab has changed it, or has stopped keeping it.
        window_event_listener(ev::storage, move |_| {
            if notebook.is_lasting.get_untracked() && !notebook.is_unsaved.get_untracked() {
                let lasting = stored(StorageArea::Local, lessons);
                notebook.is_lasting.set(lasting.is_some());
                notebook.report.set(lasting.unwrap_or_default());
            }
        });
        notebook
    }

    fn area(self) -> StorageArea {
        if self.is_lasting.get_untracked() { StorageArea::Local } else { StorageArea::Session }
    }

    pub fn change(self, change: &dyn Fn(&mut Report)) {
        self.report.update(change);
        let text =
            serde_json::to_string(&self.report.get_untracked()).expect("a report has only string keys");
        self.is_unsaved.set(!self.area().try_set(KEY, &text));
    }

    /// Moves it to the storage that lasts, beside what another tab has kept there, or back to the tab's.
    pub fn set_lasting(self, is_lasting: bool) {
        self.area().set(KEY, "");
        self.is_lasting.set(is_lasting);
        let there = stored(self.area(), self.lessons).unwrap_or_default().entries;
        self.change(&|report| {
            for entry in &there {
                if entry.question.is_empty() || report.answer(&entry.title, &entry.question).is_none() {
                    report.add(entry.clone());
                }
            }
        });
    }

    pub fn erase(self) {
        self.area().set(KEY, "");
        self.is_lasting.set(false);
        self.report.set(Report::default());
    }
}
