//! Keeps the address's fragment and the page in step, so that a link or a reload restores the work.

use std::time::Duration;

use crate::link::Link;
use leptos::{ev, prelude::*};
use wasm_bindgen::JsValue;

use crate::page::state::State;

/// Safari refuses changes that come too fast, so the last one is made again after this.
const RETRY: Duration = Duration::from_secs(10);

fn open(state: State) {
    let hash = window().location().hash().unwrap_or_default();
    let Some(fragment) = hash.strip_prefix('#').filter(|fragment| fragment.contains('=')) else { return };
    match Link::read(fragment, &state.writer().unwrap_or_else(|| state.site.models[0].name.clone())) {
        Ok(Link { work, view, lesson, style }) => {
            style.into_iter().for_each(|style| state.style.set(style));
            state.change(None, |now| *now = work);
            state.view.set(view);
            state.lesson.set(lesson);
        }
        Err(cause) => state.notice.set(format!("This link cannot be opened: {cause}.")),
    }
}

/// The address of the page as it stands.
pub fn current(state: State) -> String {
    let style = Some(state.style.get()).filter(|style| *style != Default::default());
    let link = Link { work: state.work.get(), view: state.view.get(), lesson: state.lesson.get(), style };
    let here = window().location().href().unwrap_or_default();
    format!("{}#{}", here.split('#').next().unwrap_or_default(), link.write())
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
