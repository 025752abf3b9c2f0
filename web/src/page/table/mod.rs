//! The visitor's file of rows and its style, which outlast a reload.

mod findings;
mod opening;

mod writing;

use std::sync::Arc;

use findings::Consulted;
use leptos::prelude::*;
pub use opening::ReadStyle;
use shared::{formats::Sheet, generate::Suggestions, table::style::Style};
use web_sys::File;
pub use writing::Texts;

use super::{state::State, storage::StorageArea};
use crate::{
    board::Board,
    columns::{board_of, plan_of},
    history::History,
    site::Kind,
};

/// A sheet is large, and is told from another by its address alone.
#[derive(Clone)]
pub struct Opened(pub Arc<Sheet>);

impl PartialEq for Opened {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Copy)]
pub struct Table {
    pub state: State,
    file: StoredValue<Option<File>, LocalStorage>,
    pub sheet: RwSignal<Option<Opened>>,
    /// Of a workbook. Empty for its first.
    pub sheet_name: RwSignal<String>,
    pub failure: RwSignal<Option<String>>,
    pub consulted: RwSignal<Consulted>,
    pub history: RwSignal<History<Style>>,
    /// The visitor's style over what was detected. The preview and the download both come from it.
    pub style: Memo<Arc<Style>>,

    pub board: Memo<Board>,
    /// A paper's model knows few fields, so a writer takes the table wherever the site has one.
    pub model: Memo<String>,
    pub suggestions: RwSignal<Option<Suggestions>>,
    /// The column whose wording is being edited.
    pub edited: RwSignal<Option<String>>,
}

impl Table {
    pub fn new(state: State) -> Self {
        let sheet: RwSignal<Option<Opened>> = RwSignal::default();
        let consulted: RwSignal<Consulted> = RwSignal::default();
        let style = Memo::new(move |_| {
            let own = state.style.get();
            Arc::new(match sheet.get() {
                Some(sheet) => consulted.with(|known| findings::layered(&own, known, &sheet.0)),
                None => own,
            })
        });
        let model = Memo::new(move |_| {
            let chosen = state.work.with(|work| work.settings.model.clone());
            state.writer().filter(|_| state.kind(&chosen) != Some(Kind::Writer)).unwrap_or(chosen)
        });
        let table = Self {
            state,
            file: StoredValue::new_local(None),
            sheet,
            sheet_name: StorageArea::Session.signal("sheet"),
            failure: RwSignal::default(),
            consulted,
            history: RwSignal::default(),
            style,

            board: Memo::new(move |_| {
                board_of(&style.get(), &sheet.get().map(|sheet| sheet.0.names()).unwrap_or_default())
            }),
            model,
            suggestions: RwSignal::default(),
            edited: RwSignal::default(),
        };
        table.take_files();
        table.keep_suggestions();
        Effect::new(move || _ = table.is_consulting().then(|| table.consult()));
        table
    }

    pub fn name(self) -> String {
        self.file.with_value(|file| file.as_ref().map(File::name).unwrap_or_default())
    }

    /// Whether the texts wait for Sayso to look at the table again.
    pub fn is_consulting(self) -> bool {
        self.sheet.get().is_some_and(|sheet| self.is_outdated(&sheet.0))
    }

    /// Whether the texts wait for the visitor to say what each row is about.
    pub fn needs_subject(self) -> bool {
        self.sheet.get().is_some_and(|sheet| {
            sheet.0.needs_subject || self.consulted.with(|known| known.findings.style.subject.is_some())
        }) && self.style.get().subject.is_none()
    }

    /// A change that can be undone, together with those just before it that have the same `gesture`.
    pub fn change(self, gesture: Option<String>, change: &dyn Fn(&mut Style)) {
        let (before, mut after) = (self.state.style.get_untracked(), self.state.style.get_untracked());
        change(&mut after);
        if after != before {
            self.history.update(|history| history.record(before, gesture));
            self.state.style.set(after);
        }
    }

    pub fn change_board(self, change: impl FnOnce(&mut Board)) {
        let mut board = self.board.get_untracked();
        change(&mut board);
        self.change(None, &|style| style.plan = Some(plan_of(&board)));
    }

    pub fn travel(self, step: fn(&mut History<Style>, &mut Style)) {
        self.history.update(|history| self.state.style.update(|style| step(history, style)));
    }
}
