//! Keeps the address's fragment and the page in step, so that a link or a reload restores the work.

use std::time::Duration;

use crate::{
    experiment::Inputs,
    link::Link,
    work::{View, Work},
};
use leptos::{ev, prelude::*};
use wasm_bindgen::JsValue;

use crate::page::{shelf, state::State};

/// Safari refuses changes that come too fast, so the last one is made again after this.
const RETRY: Duration = Duration::from_secs(10);

fn open(state: State) {
    let hash = window().location().hash().unwrap_or_default();
    let Some(fragment) = hash.strip_prefix('#').filter(|fragment| fragment.contains('=')) else { return };
    match state.read_link(fragment) {
        Ok(Link { work, view, lesson, style, snapshot, experiment }) => {
            style.into_iter().for_each(|style| state.style.set(style));
            let is_here = |&(lesson, step): &(usize, usize)| {
                state.site.lessons.get(lesson).is_some_and(|lesson| step < lesson.steps.len())
            };
            shelf::replace(state, work, view, lesson.filter(is_here));
            if lesson.is_some_and(|lesson| !is_here(&lesson)) {
                state.notice.set("This site does not have that step of a lesson.".to_owned());
            }
            state.snapshot.set(snapshot);
            if experiment.is_some() && experiment != state.experiment.get_untracked() {
                state.experiment.set(experiment);
            }
        }
        Err(cause) => state.notice.set(format!("This link cannot be opened: {cause}.")),
    }
}

/// Of the page as it stands.
fn link(state: State) -> Link {
    let view = state.view.get();
    Link {
        work: state.work.get(),
        view,
        lesson: state.lesson.get(),
        style: Some(state.style.get()).filter(|style| *style != Default::default()),
        snapshot: state.snapshot.get().filter(|_| view == View::Learning),
        experiment: state.experiment.get().filter(|_| view == View::Experiment),
    }
}

/// Without the table's style, which would take the place of a newer one, unless an experiment depends on it.
pub fn fragment_for_report(state: State) -> String {
    let mut link = link(state);
    link.style =
        link.style.filter(|_| link.experiment.as_ref().is_some_and(|started| started.inputs == Inputs::File));
    link.write()
}

pub fn current(state: State) -> String {
    let here = window().location().href().unwrap_or_default();
    format!("{}#{}", here.split('#').next().unwrap_or_default(), link(state).write())
}

/// Makes a change that the browser's Back takes back.
pub fn navigate(state: State, change: impl FnOnce()) {
    let before = untrack(|| current(state));
    change();
    let after = untrack(|| current(state));
    if after != before && show(&before) {
        let _ = window()
            .history()
            .and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(&after)));
    }
}

/// Puts other work on the board, as a step that Back takes back.
pub fn visit(state: State, work: Work, view: View, lesson: Option<(usize, usize)>) {
    let is_own = untrack(|| shelf::boards(state)).contains(&work);
    navigate(state, || shelf::replace(state, work.clone(), view, lesson));
    state.given.set_value((!is_own).then_some(work.board));
}

fn show(address: &str) -> bool {
    window()
        .history()
        .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(address)))
        .is_ok()
}

pub fn keep_in_step(state: State) {
    open(state);
    state.history.set(Default::default());
    window_event_listener(ev::hashchange, move |_| open(state));
    // The address that the visitor came by stays until they change something.
    let on_change = move |address: &String, _: Option<&String>, _: Option<()>| {
        if !show(address) {
            set_timeout(move || _ = show(&untrack(|| current(state))), RETRY);
        }
    };
    Effect::watch(move || current(state), on_change, false);
}
