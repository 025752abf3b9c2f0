//! The visitor's file of rows, which outlasts a reload.

use js_sys::{Array, Uint8Array};
use leptos::{ev, prelude::*, task::spawn_local};
use shared::generate::{GivenFacts, Request};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::{
    page::{browser, engine, intake::take_facts, state::State, storage::StorageArea},
    protocol::{Reply, Sheet, Task, Texts},
    work::View,
};

/// A larger file would not fit the tab's storage, and must be chosen again after a reload.
const MAX_KEPT_BYTES: f64 = 2e6;
const STORAGE: StorageArea = StorageArea::Session;

#[derive(Clone, Copy)]
pub struct Table {
    pub file: StoredValue<Option<File>, LocalStorage>,
    pub sheet: RwSignal<Option<Sheet>>,
    /// Empty for the usual column.
    pub subject: RwSignal<String>,
    /// The line of the row on the board.
    pub line: RwSignal<String>,
    pub failure: RwSignal<Option<String>>,
    pub texts: RwSignal<Option<(Request, Texts)>>,
    /// The job that is writing the rows, and how many it has done.
    pub progress: RwSignal<Option<(u32, usize)>>,
}

impl Table {
    /// Takes files that are dropped anywhere on the page, and the one from before a reload.
    pub fn new(state: State) -> Self {
        let (sheet, failure, texts, progress) = Default::default();
        let table = Self {
            file: StoredValue::new_local(None),
            sheet,
            subject: STORAGE.signal("subject"),
            line: STORAGE.signal("line"),
            failure,
            texts,
            progress,
        };
        window_event_listener(ev::dragover, |event| {
            _ = event
                .data_transfer()
                .filter(|data| data.types().includes(&"Files".into(), 0))
                .map(|_| event.prevent_default())
        });
        window_event_listener(ev::drop, move |event| {
            let files = browser::files(event.data_transfer().and_then(|data| data.files()));
            if !files.is_empty() {
                event.prevent_default();
                state.lesson.set(None);
                state.view.set(View::Data);
                table.open(state, files);
            }
        });
        if let Some((name, bytes)) = STORAGE.get("file").as_deref().and_then(|kept| kept.split_once('/')) {
            let bytes = Uint8Array::from(&bytes.chars().map(|byte| byte as u8).collect::<Vec<u8>>()[..]);
            File::new_with_u8_array_sequence(&Array::of1(&bytes), name)
                .into_iter()
                .for_each(|file| table.read(state, file, false));
        }
        table
    }

    pub fn open(self, state: State, mut files: Vec<File>) {
        match files.pop() {
            Some(file) if files.is_empty() => {
                self.subject.set(String::new());
                self.read(state, file, true);
            }
            Some(_) => self.failure.set(Some("give one file at a time".to_owned())),
            None => {}
        }
    }

    pub fn subject(self) -> Option<String> {
        Some(self.subject.get_untracked()).filter(|subject| !subject.is_empty())
    }

    pub fn read(self, state: State, file: File, takes_board: bool) {
        let files = [file.clone()];
        state.ask("", Task::ReadRows { subject: self.subject() }, &files, move |reply| match reply {
            Reply::Rows(sheet) => {
                self.stop();
                self.failure.set(None);
                self.texts.set(None);
                self.file.set_value(Some(file.clone()));
                // The fullest row shows the most columns to plan with.
                if let Some((line, facts)) =
                    sheet.sample.iter().rev().max_by_key(|(_, facts)| size(facts)).filter(|_| takes_board)
                {
                    self.put_on_board(state, *line, facts.clone());
                    spawn_local(store(file.clone()));
                }
                self.sheet.set(Some(sheet));
            }
            Reply::Failed(failed) => self.failure.set(Some(failed.message)),
            _ => {}
        });
    }

    pub fn put_on_board(self, state: State, line: usize, facts: GivenFacts) {
        self.line.set(line.to_string());
        self.failure.set(take_facts(state, facts).err());
    }

    pub fn stop(self) {
        self.progress.try_update(Option::take).flatten().inspect(|(job, _)| engine::cancel(*job));
    }
}

fn size(facts: &GivenFacts) -> usize {
    Request::new(facts.clone()).read().map_or(0, |(facts, _)| facts.count())
}

/// Its name, a slash, and a character for each byte.
async fn store(file: File) {
    let buffer =
        if file.size() <= MAX_KEPT_BYTES { JsFuture::from(file.array_buffer()).await.ok() } else { None };
    let bytes = buffer
        .map(|buffer| Uint8Array::new(&buffer).to_vec().into_iter().map(char::from).collect::<String>());
    STORAGE.set("file", &bytes.map(|bytes| format!("{}/{bytes}", file.name())).unwrap_or_default());
}
