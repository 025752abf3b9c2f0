//! Keeps what Sayso makes of a table in step with what the visitor says of it. It runs only once a sheet is open.

use std::sync::Arc;

use leptos::prelude::*;
use shared::{
    formats::Sheet,
    table::{
        knowledge::{Findings, Question},
        style::Style,
    },
};
use web_sys::File;

use super::{Opened, Table};
use crate::{
    page::{browser, engine},
    protocol::{FileTask, Reply, Task},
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

impl Table {
    #[inline(never)]
    pub(super) fn take_sheet(self, json: &str, file: File, sheet_name: String) {
        let sheet: Sheet = serde_json::from_str(json).expect("the reader is of this deploy");
        self.fit_style(&sheet);
        self.file.set_value(Some(file));
        self.sheet_name.set(sheet_name);
        self.edited.set(None);
        self.suggestions.set(None);
        self.consulted.set(Consulted { hints: Style::default(), findings: sheet.findings.clone() });
        self.sheet.set(Some(Opened(Arc::new(sheet))));
    }

    /// Whether its findings are of other hints than the visitor's style has now.
    #[inline(never)]
    pub(super) fn is_outdated(self, sheet: &Sheet) -> bool {
        sheet.is_table && self.consulted.with(|known| known.hints != self.state.style.with(Style::hints))
    }

    /// From an effect.
    #[inline(never)]
    pub(super) fn consult(self) {
        let hints = self.state.style.with(Style::hints);
        // A plan that is still to be suggested must be of the new subject.
        if self.state.style.with_untracked(|style| style.plan.is_none()) {
            self.suggestions.set(None);
        }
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

    pub fn answer(self, question: &Question, answer: &str) -> Option<String> {
        let mut style = self.state.style.get_untracked();
        question.answer(&mut style, answer);
        // The answer may show the table's kind, whose plan is better than the one that was suggested.
        let is_suggested =
            self.suggestions.with_untracked(|own| own.as_ref().map(|own| &own.plan) == style.plan.as_ref());
        if is_suggested && question.rewords {
            (style.plan, style.pronoun) = (None, style.pronoun.filter(|_| !question.columns.is_empty()));
        }
        let mistake = style.check().err().map(|mistake| mistake.cause);
        mistake.is_none().then(|| self.change(None, &|now| *now = style.clone()));
        mistake
    }

    /// With its kind's wordings, so that it gives the same texts whatever a later phrasebook knows.
    pub fn save_style(self) {
        let (own, shown, known) =
            (self.state.style.get_untracked(), self.style.get_untracked(), self.consulted.get_untracked());
        let mut style = own.layered(&known.findings.style, &Style::default());
        (style.subject, style.plan) = (shown.subject.clone(), shown.plan.clone());
        self.ask_reader(FileTask::WriteStyle(Arc::new(style)), None, move |url| {
            browser::download(&self.named("-style.toml"), url)
        });
    }

    pub fn prompt(self, with_rows: bool, on_reply: impl Fn(String) + 'static) {
        self.ask_reader(
            FileTask::Prompt { sheet: self.wanted_sheet(), with_rows },
            self.file.get_value(),
            on_reply,
        )
    }
}
