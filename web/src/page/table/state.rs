//! A file of rows and its style, with their undo. The visitor's outlast a reload.

use std::sync::Arc;

use leptos::prelude::*;
use shared::{formats::Sheet, generate::Suggestions, table::style::Style};
use web_sys::File;

use super::{
    column,
    findings::{Consulted, layered},
    suggestions::with_suggested_plan,
};
use crate::{
    board::{Board, Chip},
    columns::{board_of, plan_of},
    history::History,
    page::{
        board::Owner,
        shell::{State, storage::StorageArea, widgets::effect},
    },
    site::Kind,
    styles::Styles,
    work::View,
};

const STYLES_KEY: &str = "styles";

/// A sheet is large, and is told from another by its address alone.
#[derive(Clone)]
pub struct Opened(pub Arc<Sheet>);

impl PartialEq for Opened {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A lesson has a table of its own, which is never stored, and so leaves the visitor's alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whose {
    Visitors,
    Lessons,
}

pub type Table = &'static TableState;

pub struct TableState {
    pub state: State,
    pub whose: Whose,
    /// Whether its view is open.
    pub is_shown: Memo<bool>,
    pub(super) file: StoredValue<Option<File>, LocalStorage>,
    /// Counts the files that were opened or closed, so that a slow one cannot replace a later one.
    pub(super) openings: StoredValue<u32>,
    pub sheet: RwSignal<Option<Opened>>,
    /// Of a workbook. Empty for its first.
    pub sheet_name: RwSignal<String>,
    pub failure: RwSignal<Option<String>>,
    pub consulted: RwSignal<Consulted>,
    pub(super) styles: RwSignal<Styles>,
    /// Only what the visitor has chosen.
    pub own: Memo<Style>,
    pub(super) history: RwSignal<History<Style>>,
    /// That over what is known and detected, which may leave the plan open.
    pub(super) unplanned: Memo<Arc<Style>>,
    /// The visitor's choices, with Sayso's plan if it is left open.
    pub(super) planned: Memo<Style>,
    /// All of it together. The preview and the download both come from this.
    pub style: Memo<Arc<Style>>,
    pub board: Memo<Board>,
    /// The writer that the visitor has chosen, which a reload may have taken away.
    pub wanted_model: RwSignal<String>,
    /// A paper's model knows few fields, so a writer takes the table wherever the site has one.
    pub model: Memo<String>,
    pub suggestions: RwSignal<Option<Suggestions>>,
    /// Whether those are of an earlier style.
    pub(super) is_suggesting: RwSignal<bool>,
    /// The column whose wording is being edited.
    pub edited: RwSignal<Option<String>>,
}

impl TableState {
    pub fn start(state: State, whose: Whose) -> Table {
        let text = |name| {
            if whose == Whose::Visitors { StorageArea::Session.signal(name) } else { RwSignal::default() }
        };
        let (stored, wanted_model) = (text(STYLES_KEY), text("table's model"));
        let styles = RwSignal::new(serde_json::from_str(&stored.get_untracked()).unwrap_or_default());
        effect(move || stored.set(styles.with(serde_json::to_string).expect("a style has only string keys")));

        let (sheet, consulted, suggestions): (RwSignal<Option<Opened>>, RwSignal<Consulted>, RwSignal<_>) =
            Default::default();
        let over_sheet = move |own: Memo<Style>| {
            Memo::new(move |_| {
                Arc::new(match sheet.get() {
                    Some(sheet) => consulted.with(|known| layered(&own.get(), known, &sheet.0)),
                    None => own.get(),
                })
            })
        };
        let own = Memo::new(move |_| styles.with(Styles::in_use));
        let unplanned = over_sheet(own);
        let planned = Memo::new(move |_| {
            let is_open = sheet.get().is_some_and(|sheet| sheet.0.is_table) && unplanned.get().plan.is_none();
            if is_open { with_suggested_plan(own.get(), suggestions) } else { own.get() }
        });
        let style = over_sheet(planned);
        let model = Memo::new(move |_| {
            let wanted = Some(wanted_model.get()).filter(|name| state.kind(name) == Some(Kind::Writer));
            wanted.or_else(|| state.writer()).unwrap_or_else(|| state.site.models[0].name.clone())
        });
        let table: Table = Box::leak(Box::new(Self {
            state,
            whose,
            is_shown: Memo::new(move |_| {
                let has_table = |(lesson, _): (usize, usize)| !state.site.lessons[lesson].table.is_empty();
                state.ready_view() == Some(View::Data)
                    && state.lesson.get().is_some_and(has_table) == (whose == Whose::Lessons)
                    && sheet.with(Option::is_some)
            }),
            file: StoredValue::new_local(None),
            openings: StoredValue::default(),
            sheet,
            sheet_name: text("sheet"),
            failure: RwSignal::default(),
            consulted,
            styles,
            own,
            history: RwSignal::default(),
            unplanned,
            planned,
            style,
            board: Memo::new(move |_| {
                board_of(&style.get(), &sheet.get().map(|sheet| sheet.0.names()).unwrap_or_default())
            }),
            wanted_model,
            model,
            suggestions,
            is_suggesting: RwSignal::default(),
            edited: RwSignal::default(),
        }));
        if whose == Whose::Visitors {
            table.take_files();
        }
        table.keep_suggestions();
        effect(move || _ = table.is_consulting().then(|| table.consult()));
        table
    }

    pub fn name(&self) -> String {
        self.sheet.track();
        self.file.with_value(|file| file.as_ref().map(File::name).unwrap_or_default())
    }

    /// Whether the texts wait for Sayso to look at the table again.
    pub fn is_consulting(&'static self) -> bool {
        self.sheet.get().is_some_and(|sheet| self.is_outdated(&sheet.0))
    }

    /// Whether the texts wait for the visitor to say what each row is about.
    pub fn needs_subject(&self) -> bool {
        self.sheet.get().is_some_and(|sheet| {
            sheet.0.needs_subject || self.consulted.with(|known| known.findings.style.subject.is_some())
        }) && self.unplanned.get().subject.is_none()
    }

    /// A change that can be undone, together with those just before it that have the same `gesture`.
    pub fn change(&self, gesture: Option<String>, change: &dyn Fn(&mut Style)) {
        let (before, mut after) = (self.own.get_untracked(), self.own.get_untracked());
        change(&mut after);
        if after != before {
            self.history.update(|history| history.record(before, gesture));
            self.styles.update(|styles| styles.set(after));
        }
    }

    /// A change to the plan that is shown, which thereby becomes the visitor's.
    pub(super) fn change_plan(&self, change: &dyn Fn(&mut Style)) {
        let shown = Style { plan: self.style.get_untracked().plan.clone(), ..self.planned.get_untracked() };
        self.change(None, &|style| {
            *style = shown.clone();
            change(style)
        })
    }
}

impl Owner for TableState {
    fn state(&self) -> State {
        self.state
    }

    fn board(&self) -> Memo<Board> {
        self.board
    }

    fn change_board(&self, change: &dyn Fn(&mut Board)) {
        let mut board = self.board.get_untracked();
        change(&mut board);
        if board != self.board.get_untracked() {
            self.change_plan(&|style| style.plan = Some(plan_of(&board)));
        }
    }

    fn can_step(&self, is_redo: bool) -> bool {
        self.history.with(|history| history.can_step(is_redo))
    }

    fn step(&self, is_redo: bool) {
        let mut style = self.own.get_untracked();
        self.history.update(|history| history.step(is_redo, &mut style));
        self.styles.update(|styles| styles.set(style));
    }

    fn contents(&'static self, _: usize, chip: Memo<Chip>, _: Memo<String>) -> AnyView {
        column::summary(self, chip)
    }
}
