//! Opens tables and styles.

use js_sys::Uint8Array;
use leptos::{ev, prelude::*, task::spawn_local};
use shared::{
    formats::Sheet,
    table::{chat::Addition, style::Style},
};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::Table;
use crate::{
    page::{browser, storage::StorageArea},
    protocol::{FileTask, Reply, Task},
    work::View,
};

pub type ReadStyle = Result<(Style, Vec<Addition>), String>;

/// A larger file would not fit the tab's storage, and must be chosen again after a reload.
const MAX_KEPT_BYTES: f64 = 2e6;
const STORAGE: StorageArea = StorageArea::Session;

/// Its name, a slash, and a character for each byte.
async fn store(file: File) {
    let buffer =
        if file.size() <= MAX_KEPT_BYTES { JsFuture::from(file.array_buffer()).await.ok() } else { None };
    let bytes = buffer
        .map(|buffer| Uint8Array::new(&buffer).to_vec().into_iter().map(char::from).collect::<String>());
    STORAGE.set("file", &bytes.map(|bytes| format!("{}/{bytes}", file.name())).unwrap_or_default());
}

impl Table {
    /// Those that are dropped anywhere on the page, and the one from before a reload.
    pub(super) fn take_files(self) {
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
                    self.state.show(View::Data, None);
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
    pub(super) fn ask_reader(self, task: FileTask, file: Option<File>, on_reply: impl Fn(String) + 'static) {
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
    pub fn open(self, files: Vec<File>) {
        match &files[..] {
            [] => {}
            [file] if file.name().to_lowercase().ends_with(".toml") => self.open_style(file.clone()),
            [file] => self.read(file.clone(), String::new()),
            _ => self.failure.set(Some("give one file at a time".to_owned())),
        }
    }

    pub fn open_sheet(self, name: String) {
        self.file.get_value().into_iter().for_each(|file| self.read(file, name.clone()));
    }

    pub(super) fn wanted_sheet(self) -> Option<String> {
        Some(self.sheet_name.get_untracked()).filter(|name| !name.is_empty())
    }

    fn read(self, file: File, sheet_name: String) {
        let task = FileTask::ReadSheet { sheet: Some(sheet_name.clone()).filter(|name| !name.is_empty()) };
        self.ask_reader(task, Some(file.clone()), move |json| {
            let (file, sheet_name) = (file.clone(), sheet_name.clone());
            spawn_local(async move {
                match crate::deferred::link().await {
                    Ok(()) => self.take_sheet(&json, file.clone(), sheet_name),
                    Err(cause) => return self.failure.set(Some(cause.to_owned())),
                }
                store(file).await;
            });
        });
    }

    /// The visitor's style stays if it suits the sheet. Otherwise the site's is tried.
    pub(super) fn fit_style(self, sheet: &Sheet) {
        let (own, names) = (self.state.style.get_untracked(), sheet.names());
        let mistake = own.check_columns(&names).err();
        if mistake.is_some() && !own.columns.is_empty() {
            self.state.notice.set(
                "Your style was for other columns, so this table starts afresh. Undo brings the style back."
                    .to_owned(),
            );
        }
        if mistake.is_some() || own == Style::default() {
            let sites = self.state.site.style.clone().filter(|style| style.check_columns(&names).is_ok());
            self.change(None, &|style| *style = sites.clone().unwrap_or_default());
        }
    }

    /// The style stays, for the next table.
    pub fn close(self) {
        self.sheet.set(None);
        self.file.set_value(None);
        self.failure.set(None);
        STORAGE.set("file", "");
    }

    /// Gives the style with what it adds to the table, or its mistake.
    pub fn read_style(self, file: File, on_reply: Box<dyn Fn(ReadStyle)>) {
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

    pub fn open_style(self, file: File) {
        let take = move |read: ReadStyle| {
            read.iter().for_each(|(opened, _)| self.change(None, &|style| *style = opened.clone()));
            self.failure.set(read.err());
        };
        self.read_style(file, Box::new(take));
    }

    /// The file's name with another ending.
    pub(super) fn named(self, ending: &str) -> String {
        let name = self.name();
        format!("{}{ending}", name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem))
    }
}
