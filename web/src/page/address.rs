//! Keeps the address's fragment and the page in step, so that a link or a reload restores the work.
//!
//! Back and Forward change the view, and bring back a board that another has replaced. They never take back an
//! edit, which is Undo's job: an entry's older copy of the present board, or of a table's style, is passed over.

use std::time::Duration;

use leptos::{ev, prelude::*};
use shared::table::style::Style;

use super::{
    lab::Lab,
    shell::{board_of_entry, widgets::effect},
    table::Table,
};
use crate::link::Link;

/// Safari refuses changes that come too fast, so the last one is made again after this.
const RETRY: Duration = Duration::from_secs(10);

fn open(lab: Lab, table: Table, is_start: bool) {
    let (state, desk, board) = (lab.state, lab.desk, board_of_entry());
    let hash = window().location().hash().unwrap_or_default();
    let Some(fragment) = hash.strip_prefix('#').filter(|fragment| fragment.contains('=')) else { return };
    let model = state.writer().unwrap_or_else(|| state.site.models[0].name.clone());
    let Link { work, view, lesson, is_revealed, token, style, snapshot, experiment } =
        match Link::read(fragment, &model) {
            Ok(link) => link,
            Err(cause) => return state.tell(&format!("This link cannot be opened: {cause}.")),
        };
    let is_here = |&(lesson, step): &(usize, usize)| {
        state.site.lessons.get(lesson).is_some_and(|lesson| step < lesson.steps.len())
    };
    let step = lesson.filter(is_here);
    if board == Some(desk.identity.get_untracked()) {
        state.show(view, step);
    } else {
        desk.show(work, view, step);
        board.into_iter().for_each(|board| desk.identity.set(board));
    }
    if step != lesson {
        state.tell("This site does not have that step of a lesson.");
    }
    // After a reload, the link has the only copy of a style that the tab's storage has refused.
    let takes_style = board.is_none() || is_start && table.own.get_untracked() == Style::default();
    match (step.filter(|_| untrack(|| lab.is_on_table())), style) {
        (Some(step), style) => lab.show_table(step, style),
        (None, Some(style)) if takes_style => table.take_style(style),
        _ => {}
    }
    lab.is_revealed.set(is_revealed);
    lab.inspection.picked.set(token);
    lab.snapshot.set(snapshot);
    if experiment.is_some() && experiment != lab.runner.experiment.get_untracked() {
        lab.runner.experiment.set(experiment);
    }
    state.renew_entry();
}

pub fn keep_in_step(lab: Lab, table: Table) {
    let state = lab.state;
    let place = Memo::new(move |_| {
        let mut link = lab.link();
        link.style = link.style.or_else(|| Some(table.own.get()).filter(|style| *style != Style::default()));
        (link.write(), lab.desk.identity.get())
    });
    state.place.set_value(Some(place));
    open(lab, table, true);
    lab.desk.history.set(Default::default());
    window_event_listener(ev::hashchange, move |_| open(lab, table, false));
    // A bare or damaged address stays until the visitor changes something.
    let mut first = Some(place.get_untracked());
    effect(move || {
        if first.take() != Some(place.get()) && !state.renew_entry() {
            set_timeout(move || _ = state.renew_entry(), RETRY);
        }
    });
}
