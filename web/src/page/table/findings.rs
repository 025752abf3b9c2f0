//! Keeps what Sayso makes of a table in step with what the visitor says of it. It runs only once a sheet is open.

use std::sync::Arc;

use leptos::prelude::*;
use shared::{
    english::listed,
    formats::Sheet,
    table::{
        knowledge::{Findings, Question},
        style::Style,
    },
};
use web_sys::File;

use super::{Opened, TableState, Whose};
use crate::{
    history::History,
    page::shell::{browser, engine},
    protocol::{FileTask, Reply, Task},
    styles::Fit,
};

/// Findings, with the [hints](Style::hints) that they were made under.
#[derive(Clone, Default, PartialEq)]
pub struct Consulted {
    hints: Style,
    pub findings: Findings,
}

#[inline(never)]
pub(super) fn layered(own: &Style, consulted: &Consulted, sheet: &Sheet) -> Style {
    own.layered(&consulted.findings.style, &sheet.style)
}

impl TableState {
    #[inline(never)]
    pub(super) fn take_sheet(&'static self, json: &str, file: File, sheet_name: String) {
        let sheet: Sheet = serde_json::from_str(json).expect("the reader is of this deploy");
        if self.whose == Whose::Visitors {
            self.fit_style(&sheet);
        }
        self.file.set_value(Some(file));
        self.sheet_name.set(sheet_name);
        self.edited.set(None);
        self.suggestions.set(None);
        self.consulted.set(Consulted { hints: Style::default(), findings: sheet.findings.clone() });
        self.sheet.set(Some(Opened(Arc::new(sheet))));
    }

    /// Undo belongs to one table's style, and so starts afresh with another.
    fn fit_style(&'static self, sheet: &Sheet) {
        let mut styles = self.styles.get_untracked();
        let (fit, mut history) =
            (styles.turn_to(&sheet.names(), self.state.site.style.as_ref()), History::default());
        self.styles.set(styles);
        match fit {
            Fit::Unchanged => return,
            Fit::Plain => {}
            Fit::Replaced(earlier) => history.record(*earlier, None),
            Fit::Unplanned(names) => self.state.tell(&format!(
                "Your plan was made for a table without {}. Look under “Left unsaid”.",
                listed(names.iter().map(String::as_str))
            )),
            Fit::SetAside => {
                self.state.tell("This table starts afresh. Your style is kept for the table that it suits.")
            }
        }
        self.history.set(history);
    }

    /// Whether its findings are of other hints than the visitor's style has now.
    #[inline(never)]
    pub(super) fn is_outdated(&'static self, sheet: &Sheet) -> bool {
        sheet.is_table && self.consulted.with(|known| known.hints != self.own.with(Style::hints))
    }

    /// From an effect.
    #[inline(never)]
    pub(super) fn consult(&'static self) {
        let hints = self.own.with(Style::hints);
        let task =
            Task::File(FileTask::Consult { sheet: self.wanted_sheet(), hints: Arc::new(hints.clone()) });
        let id = self.state.ask(
            &self.model.get_untracked(),
            task,
            self.file.get_value().as_slice(),
            move |reply| match reply {
                Reply::Read(json) => {
                    let findings = serde_json::from_str(&json).expect("the reader is of this deploy");
                    self.consulted.set(Consulted { hints: hints.clone(), findings })
                }
                Reply::Failed(failed) => self.failure.set(Some(failed.message)),
                _ => {}
            },
        );
        on_cleanup(move || engine::cancel(id));
    }

    pub fn answer(&'static self, question: &Question, answer: &str) -> Option<String> {
        let mut style = self.own.get_untracked();
        question.answer(&mut style, answer);
        let mistake = style.check().err().map(|mistake| mistake.cause);
        mistake.is_none().then(|| self.change(None, &|now| *now = style.clone()));
        mistake
    }

    /// With its kind's wordings, so that it gives the same texts whatever a later phrasebook knows, and with how its
    /// dates and figures are written, which another file's cells may not show.
    pub fn save_style(&'static self) {
        let (shown, known) = (self.style.get_untracked(), self.consulted.get_untracked());
        let mut style = self.planned.get_untracked().layered(&known.findings.style, &Style::default());
        (style.subject, style.plan) = (shown.subject.clone(), shown.plan.clone());
        for (name, read) in
            shown.columns.iter().filter(|(_, read)| read.date.is_some() || read.decimal.is_some())
        {
            let saved = style.column_mut(name);
            (saved.date, saved.decimal) = (read.date.clone(), read.decimal);
        }
        self.ask_reader(FileTask::WriteStyle(Arc::new(style)), None, move |url| {
            browser::download(&self.named("-style.toml"), url)
        });
    }

    pub fn prompt(&'static self, with_rows: bool, on_reply: impl Fn(String) + 'static) {
        self.ask_reader(
            FileTask::Prompt { sheet: self.wanted_sheet(), with_rows },
            self.file.get_value(),
            on_reply,
        )
    }
}
