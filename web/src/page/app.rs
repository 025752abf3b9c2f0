//! The whole page: which components each view shows.

use leptos::{ev, prelude::*, task::spawn_local};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

use super::{
    address,
    board::{Beside, BoardState, Live, LiveText, Source},
    lab::{
        LabState, experiment::ExperimentView, guide::Guide, lessons, report::ReportView, results::Results,
    },
    own_facts::Sources,
    shell::{
        PageState, State, browser,
        footer::Footer,
        header::Header,
        widgets::{When, alert, effect, sentence},
    },
    table::{RowTexts, TableState, Whose, view::TableView},
    workspace::Workspace,
};
use crate::{deferred, protocol::Task, work::View};

#[component]
pub fn App() -> impl IntoView {
    let state = PageState::start();
    let sides = LiveText::sides(BoardState::start(state));
    let (beside, table) = (Beside::start(sides), TableState::start(state, Whose::Visitors));
    let (texts, lab, linked) = (RowTexts::start(table), LabState::start(sides, table), link_facts());
    address::keep_in_step(lab, table);
    fetch_ahead(sides[0]);
    link_when_needed(state);

    let view = Memo::new(move |_| state.ready_view());
    let shown_table = move || [texts, lab.texts].into_iter().find(|texts| texts.table.is_shown.get());
    let has_board = move || state.view.get().has_board() && !table.is_shown.get() && !lab.is_on_table();
    listen_for_undo(Box::new(move || {
        shown_table().map(|texts| texts.table as Source).or(has_board().then_some(sides[0]))
    }));
    let without_board = move || match (view.get(), state.deferred.get_untracked()) {
        (Some(View::Lessons), _) => view! { <lessons::Lessons lab /> }.into_any(),
        (Some(View::Experiment), Some(data)) => view! { <ExperimentView lab data /> }.into_any(),
        (Some(View::Report), _) => view! { <ReportView lab /> }.into_any(),
        (Some(View::Results), Some(data)) => view! { <Results tables=&data.results /> }.into_any(),
        _ => ().into_any(),
    };
    view! {
        <style>{move || linked.get().map(|id| format!("[data-chip='{id}'] {{ --linked: 1; }}"))}</style>
        <Header state />
        <main>
            <lessons::LabMenu lab />
            <Guide lab />
            {move || shown_table().map(|texts| view! { <TableView texts /> })}
            <When is=move || lab.is_on_table() && !lab.texts.table.is_shown.get()>{alert(lab.texts.table.failure)}</When>
            <When is=move || view.get() == Some(View::Data) && !lab.is_on_table()>
                <Sources desk=lab.desk table />
            </When>
            <When is=has_board><Workspace lab beside /></When>
            {without_board}
        </main>
        <Footer state />
    }
}

fn link_when_needed(state: State) {
    let link = async move || {
        deferred::link().await?;
        let data = browser::deferred_data().await.and_then(|json| serde_json::from_str(&json).ok());
        let data = data.ok_or(deferred::UNLOADED)?;
        if state.deferred.get_untracked().is_none() {
            state.deferred.set(Some(Box::leak(Box::new(data))));
        }
        Ok::<(), &str>(())
    };
    effect(move || {
        if state.ready_view().is_none() {
            spawn_local(async move { _ = link().await.map_err(|cause| state.tell(&sentence(cause))) });
        }
    });
}

/// Every other download waits for the first text.
fn fetch_ahead(live: Live) {
    let state = live.desk.state;
    effect(move || {
        let has_text = live.shown.with(Option::is_some);
        if !state.has_answered.get_untracked() && (has_text || live.failure.with(Option::is_some)) {
            state.has_answered.set(true);
            spawn_local(async { _ = browser::keep_page_offline().await });
            if let Some(writer) = state.writer().filter(|_| has_text && !browser::saves_data()) {
                state.ask(&writer, Task::Load, &[], drop);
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

/// `edited` gives what Undo belongs to. In a view without that, each field has an undo of its own, as a text area does.
fn listen_for_undo(edited: Box<dyn Fn() -> Option<Source>>) {
    window_event_listener(ev::keydown, move |event| {
        let Some(source) = untrack(&edited) else { return };
        let is_typing = document().active_element().is_some_and(|active| active.tag_name() == "TEXTAREA");
        let is_redo = match event.key().to_lowercase().as_str() {
            _ if is_typing || !(event.ctrl_key() || event.meta_key()) => return,
            "z" => event.shift_key(),
            "y" => true,
            _ => return,
        };
        event.prevent_default();
        source.step(is_redo);
    });
}
