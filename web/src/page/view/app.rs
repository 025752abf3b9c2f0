//! The whole page: which components each view shows.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

use super::{
    experiment, footer, header, lessons, own_facts, report, results, table,
    widgets::{When, sentence},
    workspace,
};
use crate::{
    history::History,
    page::{
        address, browser,
        lab::Lab,
        live::{Live, Side},
        notebook::Notebook,
        state::State,
        table::{Table, Texts},
    },
    protocol::Task,
    work::View,
};

#[component]
pub fn App() -> impl IntoView {
    let state = State::new();
    address::keep_in_step(state);
    let (live, notebook) = (Live::new(state, Side::Main), Notebook::new(state));
    let (table, linked) = (Table::new(state), link_facts());
    let (texts, lab) = (Texts::new(table), Lab::new(table));
    let view = Memo::new(move |_| state.ready_view());
    let has_table = Memo::new(move |_| view.get() == Some(View::Data) && table.sheet.with(Option::is_some));
    listen_for_undo(table, has_table);
    fetch_ahead(live);
    link_when_needed(state);

    let without_board = move || match view.get() {
        Some(View::Lessons) => view! { <lessons::Lessons state /> }.into_any(),
        Some(View::Experiment) => view! { <experiment::ExperimentView lab notebook /> }.into_any(),
        Some(View::Report) => view! { <report::ReportView notebook /> }.into_any(),
        Some(View::Results) => view! { <results::Results site=state.site /> }.into_any(),
        _ => ().into_any(),
    };
    view! {
        <style>{move || linked.get().map(|id| format!("[data-chip='{id}'] {{ --linked: 1; }}"))}</style>
        <header::Header state />
        <main>
            <lessons::LabMenu notebook />
            <When is=move || has_table.get()>
                <table::TableView table texts />
            </When>
            <When is=move || view.get() == Some(View::Data)>
                <own_facts::Sources state table />
            </When>
            <When is=move || state.view.get().has_board() && !has_table.get()>
                <workspace::Workspace live notebook />
            </When>
            {without_board}
        </main>
        <footer::Footer state />
    }
}

fn link_when_needed(state: State) {
    Effect::new(move || {
        if state.ready_view().is_none() {
            leptos::task::spawn_local(async move {
                match crate::deferred::link().await {
                    Ok(()) => state.is_linked.maybe_update(|is_linked| !std::mem::replace(is_linked, true)),
                    Err(cause) => state.notice.set(sentence(cause)),
                }
            });
        }
    });
}

/// Every other download waits for the first text.
fn fetch_ahead(live: Live) {
    Effect::new(move || {
        let has_text = live.shown.with(Option::is_some);
        if !live.state.has_answered.get_untracked() && (has_text || live.failure.with(Option::is_some)) {
            live.state.has_answered.set(true);
            leptos::task::spawn_local(async { _ = browser::keep_page_offline().await });
            if let Some(writer) = live.state.writer().filter(|_| has_text && !browser::saves_data()) {
                live.state.ask(&writer, Task::Load, &[], drop);
            }
        }
    });
}

/// The chip whose fact is under the pointer or has the focus, wherever on the page that is.
fn link_facts() -> RwSignal<Option<usize>> {
    let linked = RwSignal::new(None);
    let follow = move |event: &Event| {
        let chip = || {
            event
                .target()?
                .dyn_into::<Element>()
                .ok()?
                .closest("[data-chip]")
                .ok()??
                .get_attribute("data-chip")?
                .parse()
                .ok()
        };
        if chip() != linked.get_untracked() {
            linked.set(chip());
        }
    };
    window_event_listener(ev::pointerover, move |event| follow(&event));
    window_event_listener(ev::focusin, move |event| follow(&event));
    linked
}

fn listen_for_undo(table: Table, has_table: Memo<bool>) {
    window_event_listener(ev::keydown, move |event| {
        // A text area has an undo of its own, and so has each field of a view without a board.
        let is_typing = document().active_element().is_some_and(|active| active.tag_name() == "TEXTAREA");
        let is_typing = is_typing || !table.state.view.get_untracked().has_board();
        let is_redo = match event.key().to_lowercase().as_str() {
            _ if is_typing || !(event.ctrl_key() || event.meta_key()) => return,
            "z" => event.shift_key(),
            "y" => true,
            _ => return,
        };
        event.prevent_default();
        match has_table.get_untracked() {
            true => table.travel(History::step(is_redo)),
            false => table.state.travel(History::step(is_redo)),
        }
    });
}
