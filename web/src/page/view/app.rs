//! The whole page: which components each view shows.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

use super::{
    chip::Source, compare, examples, footer, graph, header, inside, lessons, own_facts, planners, reads,
    results, rows, settings, table, text, widgets::When,
};
use crate::{
    history::History,
    page::{
        address, browser,
        live::{Live, Side},
        state::State,
        table::{Table, Texts},
    },
    work::View,
};

#[component]
pub fn App() -> impl IntoView {
    let state = State::new();
    address::keep_in_step(state);
    let live = Live::new(state, Side::Main);
    let (table, linked) = (Table::new(state), link_facts());
    let texts = Texts::new(table);
    let has_table = Memo::new(move |_| state.view.get() == View::Data && table.sheet.with(Option::is_some));
    listen_for_undo(table, has_table);
    // The service worker's downloads wait for the first text.
    let has_answered = Memo::new(move |was: Option<&bool>| {
        was == Some(&true) || live.shown.with(Option::is_some) || live.failure.with(Option::is_some)
    });
    Effect::new(move || {
        _ = has_answered
            .get()
            .then(|| leptos::task::spawn_local(async { _ = browser::keep_page_offline().await }))
    });

    let view = Memo::new(move |_| state.view.get());
    let has_board =
        Memo::new(move |_| !matches!(view.get(), View::Lessons | View::Results) && !has_table.get());
    let only =
        move |wanted: View, part: fn(Live) -> AnyView| move || (view.get() == wanted).then(|| part(live));
    let is_compared = Memo::new(move |_| view.get() == View::Compare);
    view! {
        <style>{move || linked.get().map(|id| format!("[data-chip='{id}'] {{ --linked: 1; }}"))}</style>
        <header::Header state />
        <main>
            <When is=move || has_table.get()>
                <table::TableView table texts />
            </When>
            <When is=move || view.get() == View::Data>
                <own_facts::Sources state table />
            </When>
            <When is=move || has_board.get()>
                <lessons::Guide state />
                <When is=move || state.lesson.get().is_none() && view.get() != View::Data>
                    <examples::Examples state />
                </When>
                {move || match is_compared.get() {
                    true => view! { <compare::Compare live /> }.into_any(),
                    false => view! { <text::TextCard live /> <settings::Controls live /> }.into_any(),
                }}
                {only(View::Inside, |live| view! { <inside::Inside live /> }.into_any())}
                <div class="workbench">
                    <rows::Rows source=Source::Facts(live) />
                    <aside aria-label="Other plans and the graph">
                        <planners::Planners state />
                        <graph::FactGraph state />
                    </aside>
                    <reads::Reads live />
                </div>
            </When>
            {only(View::Lessons, |live| view! { <lessons::Lessons state=live.state /> }.into_any())}
            {only(View::Results, |_| view! { <results::Results /> }.into_any())}
        </main>
        <footer::Footer state />
    }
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
        // A text area has an undo of its own.
        let is_typing = document().active_element().is_some_and(|active| active.tag_name() == "TEXTAREA");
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
