//! What is on the screen, as an entry of the report.

use leptos::prelude::*;
use shared::{generate::Response, metrics::Statistics};

use super::LabState;
use crate::{
    experiment::Quantity,
    page::{board::Live, inspect::inside, shell::widgets::sentence, table::Texts},
    report::Entry,
    work::View,
};

type Rows = Vec<Vec<String>>;

fn row(heading: &str, cell: String) -> Vec<String> {
    vec![heading.to_owned(), cell]
}

fn with_notes(line: &str, response: &Response) -> String {
    let stop = if line.ends_with('.') { "" } else { "." };
    response.notes().fold(format!("{line}{stop}"), |all, note| format!("{all} {note}"))
}

/// `None` while the text is being written.
fn of_side(live: Live, view: View) -> Option<Rows> {
    let (label, state) = (live.label(), live.desk.state);
    if let Some(failure) = live.failure.get() {
        return Some(vec![row(&label, sentence(&failure.message))]);
    }
    let shown = live.shown.get().filter(|_| !live.is_busy.get())?;
    let text = &shown.answer.text;
    let mut rows = vec![
        row(&label, text.response.text.clone()),
        row("", with_notes(&shown.verdict.line, &text.response)),
    ];
    for (measure, score) in text.scores.iter().skip(1).filter(|_| view == View::Compare) {
        rows.push(row(measure.name(), Quantity::Control(*measure).show(score.score())));
    }
    let progress = state.model(&live.settings.get().model).and_then(|model| model.progress());
    rows.extend(progress.map(|(_, loss)| row("Dev loss", format!("{loss:.2}"))));
    Some(rows)
}

/// `None` while they are being written.
#[inline(never)]
fn of_table(texts: Texts) -> Option<Rows> {
    let of_row = |number: usize| {
        let (outcome, _) = texts.of(number).filter(|(_, is_fresh)| *is_fresh)?;
        Some(row(
            &format!("Row {}", number + 1),
            outcome.map_or_else(|cause| sentence(&cause), |own| own.text),
        ))
    };
    texts.shown.get().into_iter().map(of_row).collect()
}

impl LabState {
    /// `None` until all of them have come.
    pub fn texts_shown(&self) -> Option<Rows> {
        let view = self.state.ready_view()?;
        if self.is_on_table() {
            return self.texts.table.is_shown.get().then(|| of_table(self.texts))?;
        }
        let mut rows = Vec::new();
        for live in self.shown_sides(Some(view)) {
            rows.extend(of_side(live, view)?);
        }
        rows.extend(
            (view == View::Inside).then(|| inside::account(self.inspection)).flatten().into_iter().flatten(),
        );
        Some(rows)
    }

    /// An entry for the plan as it stands, with these texts.
    pub fn entry(&self, title: String, texts: Rows) -> Entry {
        untrack(|| {
            let request = self.desk.finished.get().planned_request();
            let mut rows = match self.link().style {
                Some(style) => {
                    let sentences: Vec<String> =
                        style.plan.iter().flatten().map(|steps| steps.join(", ")).collect();
                    vec![row("Plan", sentences.join(" / "))]
                }
                None => {
                    let facts = request.read().map(|(facts, _)| facts.to_string()).unwrap_or_default();
                    vec![row("Facts", facts), row("Plan", request.plan.unwrap_or_default())]
                }
            };
            rows.extend(texts);
            Entry { title, rows, link: self.link().write(), ..Entry::default() }
        })
    }

    pub fn keep(&self, entry: Entry) {
        self.notebook.change(&|report| report.add(entry.clone()));
        self.state.tell("Added to your report, which is under “Lessons”.");
    }
}
