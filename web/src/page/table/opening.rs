//! Opens tables and styles.

use js_sys::Uint8Array;
use leptos::{ev, prelude::*, task::spawn_local};
use shared::{
    lessons::TABLE_FILE,
    table::{chat::Addition, style::Style},
};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::{TableState, Whose};
use crate::{
    history::History,
    page::shell::{browser, storage::StorageArea},
    protocol::{FileTask, Reply, Task},
    work::View,
};

pub type ReadStyle = Result<(Style, Vec<Addition>), String>;

/// A larger file would not fit the tab's storage, and must be chosen again after a reload.
const MAX_KEPT_BYTES: f64 = 2e6;
const STORAGE: StorageArea = StorageArea::Session;

/// Its name, a slash, and a character for each byte. A file that is too large gives nothing.
async fn as_stored(file: &File) -> Option<String> {
    let buffer = JsFuture::from((file.size() <= MAX_KEPT_BYTES).then(|| file.array_buffer())?).await.ok()?;
    let bytes: String = Uint8Array::new(&buffer).to_vec().into_iter().map(char::from).collect();
    Some(format!("{}/{bytes}", file.name()))
}

impl TableState {
    /// Those that are dropped anywhere on the page, and the one from before a reload.
    pub(super) fn take_files(&'static self) {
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
                // An experiment takes it as its inputs.
                if self.state.view.get_untracked() != View::Experiment {
                    self.state.go_to(View::Data);
                }
                self.open(files);
            }
        });
        if let Some((name, bytes)) = STORAGE.get("file").as_deref().and_then(|kept| kept.split_once('/')) {
            let bytes: Vec<u8> = bytes.chars().map(|byte| byte as u8).collect();
            browser::file_of(name, &bytes)
                .into_iter()
                .for_each(|file| self.read(file, self.sheet_name.get_untracked()));
        }
    }

    /// Gives the reader a task, and its answer to `on_reply` unless it fails.
    pub(super) fn ask_reader(
        &'static self,
        task: FileTask,
        file: Option<File>,
        on_reply: impl Fn(String) + 'static,
    ) {
        self.state.ask(&self.model.get_untracked(), Task::File(task), file.as_slice(), move |reply| {
            match reply {
                Reply::Read(answer) | Reply::Made(answer) => {
                    self.failure.set(None);
                    on_reply(answer)
                }
                Reply::Failed(failed) => self.failure.set(Some(failed.message)),
                _ => {}
            }
        });
    }

    /// A table or a style.
    pub fn open(&'static self, files: Vec<File>) {
        match &files[..] {
            [] => {}
            [file] if file.name().to_lowercase().ends_with(".toml") => self.open_style(file.clone()),
            [file] => self.read(file.clone(), String::new()),
            _ => self.failure.set(Some("give one file at a time".to_owned())),
        }
    }

    pub fn open_sheet(&'static self, name: String) {
        self.file.get_value().into_iter().for_each(|file| self.read(file, name.clone()));
    }

    pub(super) fn wanted_sheet(&'static self) -> Option<String> {
        Some(self.sheet_name.get_untracked()).filter(|name| !name.is_empty())
    }

    fn next_opening(&'static self) -> u32 {
        self.openings.update_value(|count| *count += 1);
        self.openings.get_value()
    }

    fn read(&'static self, file: File, sheet_name: String) {
        let task = FileTask::ReadSheet { sheet: Some(sheet_name.clone()).filter(|name| !name.is_empty()) };
        let opening = self.next_opening();
        self.ask_reader(task, Some(file.clone()), move |json| {
            let (file, sheet_name) = (file.clone(), sheet_name.clone());
            spawn_local(async move {
                let (linked, stored) = (crate::deferred::link().await, as_stored(&file).await);
                match linked {
                    _ if opening != self.openings.get_value() => {}
                    Ok(()) => {
                        if self.whose == Whose::Visitors {
                            STORAGE.set("file", &stored.unwrap_or_default());
                        }
                        let is_replaced = self.sheet.with_untracked(Option::is_some) && sheet_name.is_empty();
                        self.take_sheet(&json, file, sheet_name);
                        // The file may have been chosen far below the rows that it replaces.
                        is_replaced.then(|| browser::bring_into_sight("#table-title"));
                    }
                    Err(cause) => self.failure.set(Some(cause.to_owned())),
                }
            });
        });
    }

    /// Opens a lesson's table, unless it is open already, under one step's style and model.
    pub fn open_lesson(&'static self, csv: Option<&str>, style: Style, model: &str) {
        self.wanted_model.set(model.to_owned());
        self.styles.update(|styles| styles.set(style));
        self.history.set(History::default());
        self.edited.set(None);
        if let Some(file) = csv.and_then(|csv| browser::file_of(TABLE_FILE, csv.as_bytes())) {
            self.sheet.set(None);
            self.read(file, String::new());
        }
    }

    /// The style stays, for the next table.
    pub fn close(&'static self) {
        self.next_opening();
        self.sheet.set(None);
        self.file.set_value(None);
        self.failure.set(None);
        STORAGE.set("file", "");
    }

    /// Uses a style from a file or a link, or keeps it for a table that it suits.
    pub fn take_style(&'static self, style: Style) {
        match self
            .sheet
            .get_untracked()
            .map(|sheet| !sheet.0.is_table || style.check_columns(&sheet.0.names()).is_ok())
        {
            _ if style == self.own.get_untracked() => {}
            Some(true) => self.change(None, &|now| *now = style.clone()),
            Some(false) => {
                self.styles.update(|styles| styles.keep_waiting(style, true));
                self.state.tell(
                    "This link's style does not suit the open table, and is kept for one that it does.",
                );
            }
            None => self.styles.update(|styles| styles.keep_waiting(style, false)),
        }
    }

    /// Gives the style with what it adds to the table, or its mistake.
    pub fn read_style(&'static self, file: File, on_reply: Box<dyn Fn(ReadStyle)>) {
        let columns = self
            .sheet
            .get_untracked()
            .filter(|sheet| sheet.0.is_table)
            .map(|sheet| sheet.0.names())
            .unwrap_or_default();
        self.state.ask("", Task::File(FileTask::ReadStyle { columns }), &[file], move |reply| match reply {
            Reply::Read(json) => {
                on_reply(Ok(serde_json::from_str(&json).expect("the reader is of this deploy")))
            }
            Reply::Failed(failed) => on_reply(Err(failed.message)),
            _ => {}
        });
    }

    pub fn open_style(&'static self, file: File) {
        let take = move |read: ReadStyle| {
            read.iter().for_each(|(opened, _)| self.take_style(opened.clone()));
            self.failure.set(read.err());
        };
        self.read_style(file, Box::new(take));
    }

    /// The file's name with another ending.
    pub(super) fn named(&'static self, ending: &str) -> String {
        let name = untrack(|| self.name());
        format!("{}{ending}", name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem))
    }
}
