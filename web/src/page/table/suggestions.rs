//! Sayso's own plan and wordings for a table. They stay apart from the visitor's style, and so never go on to another table.

use std::sync::Arc;

use leptos::prelude::*;
use shared::{
    formats::Sheet,
    generate::Suggestions,
    table::style::{PronounChoice, Style},
};

use super::TableState;
use crate::{
    page::shell::widgets::effect,
    protocol::{Reply, Task},
};

#[inline(never)]
pub(super) fn with_suggested_plan(mut style: Style, suggestions: RwSignal<Option<Suggestions>>) -> Style {
    let Some(Suggestions { mut plan, pronoun, .. }) = suggestions.get().filter(|all| !all.plan.is_empty())
    else {
        return style;
    };
    // Sayso suggests only what the table has, and a derived column is there to be said.
    let planned = plan.concat();
    plan.extend(
        style.with_added_columns(planned.clone()).split_off(planned.len()).into_iter().map(|name| vec![name]),
    );
    style.plan = Some(plan);
    // The plan leaves that column to the pronoun.
    style.pronoun = style.pronoun.or(pronoun.filter(|pronoun| matches!(pronoun, PronounChoice::By { .. })));
    style
}

/// How a style reads the cells, without how it words them.
fn reading(style: &Style, sheet: &Sheet) -> Style {
    let mut style = Style { plan: None, ..style.clone().of_cells_alone() };
    for (name, column) in &mut style.columns {
        // Sayso's own wordings have the unit that the visitor's may have taken over.
        let detected = || sheet.style.column(name)?.unit.clone();
        column.unit = column.unit.take().or_else(|| column.say.first().and_then(|_| detected()));
        column.forget_wordings();
    }
    style
}

impl TableState {
    pub(super) fn keep_suggestions(&'static self) {
        let reading = Memo::new(move |_| {
            Arc::new(
                self.sheet.get().map(|sheet| reading(&self.unplanned.get(), &sheet.0)).unwrap_or_default(),
            )
        });
        let is_waiting =
            Memo::new(move |_| self.needs_subject() || self.is_consulting() || !self.is_shown.get());
        effect(move || {
            if let Some(sheet) = self.sheet.get().filter(|_| !is_waiting.get()) {
                self.suggest(&sheet.0, reading.get());
            }
        });
    }

    /// From an effect.
    fn suggest(&'static self, sheet: &Sheet, reading: Arc<Style>) {
        let rows = self.requests(sheet, &sheet.sample, Style::default(), reading);
        self.is_suggesting.set(true);
        self.state.ask_until_outdated(&self.model.get(), Task::Suggest(rows), move |reply| {
            self.is_suggesting.set(false);
            match reply {
                Reply::Suggestions(suggestions) => self.suggestions.set(Some(suggestions)),
                Reply::Failed(failed) if failed.is_transient => self.failure.set(Some(failed.message)),
                // Each row then names its own fault.
                _ => self.suggestions.update(|known| _ = known.get_or_insert_default()),
            }
        });
    }

    /// Whether the plan is Sayso's, and is about to be suggested anew.
    pub(super) fn awaits_plan(&self) -> bool {
        self.suggestions.with(Option::is_none)
            || self.is_suggesting.get() && self.unplanned.get().plan.is_none()
    }
}
