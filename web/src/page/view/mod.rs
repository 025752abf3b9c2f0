//! The page's parts, and which of them each view shows.

mod batch;
mod chip;
mod compare;
mod drag;
mod graph;
mod header;
mod inside;
mod length;
mod lessons;
mod marks;
mod own_facts;
mod planners;
mod reads;
mod results;
mod rows;
mod settings;
mod text;

use crate::{history::History, work::View};
use leptos::{ev, prelude::*};
use shared::tokenizer::capitalized;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

use crate::page::{
    address, browser,
    live::{Live, Side},
    state::State,
};

#[component]
pub fn App() -> impl IntoView {
    let state = State::new();
    address::keep_in_step(state);
    let live = Live::new(state, Side::Main);
    let (table, linked) = (batch::Table::new(state), link_facts());
    listen_for_undo(state);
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
    let has_board = Memo::new(move |_| !matches!(view.get(), View::Lessons | View::Results));
    let only =
        move |wanted: View, part: fn(Live) -> AnyView| move || (view.get() == wanted).then(|| part(live));
    let is_compared = Memo::new(move |_| view.get() == View::Compare);
    view! {
        <style>{move || linked.get().map(|id| format!("[data-chip='{id}'] {{ --linked: 1; }}"))}</style>
        <header::Header state />
        <main>
            <When is=move || has_board.get()>
                <lessons::Guide state />
                <When is=move || state.lesson.get().is_none() && view.get() != View::Data>
                    <header::Examples state />
                </When>
                <When is=move || view.get() == View::Data>
                    <own_facts::Sources state table />
                </When>
                {move || match is_compared.get() {
                    true => view! { <compare::Compare live /> }.into_any(),
                    false => view! { <text::TextCard live /> <settings::Controls live /> }.into_any(),
                }}
                {only(View::Inside, |live| view! { <inside::Inside live /> }.into_any())}
                <When is=move || view.get() == View::Data>
                    <batch::AllRows live table />
                </When>
                <div class="workbench">
                    <rows::Rows live />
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
        <header::Footer state />
    }
}

/// Like Leptos's `Show`, which is compiled anew for each use.
#[component]
fn When(is: impl Fn() -> bool + Send + Sync + 'static, children: ChildrenFn) -> impl IntoView {
    fn erased(is: Box<dyn Fn() -> bool + Send + Sync>, children: ChildrenFn) -> impl IntoView {
        let is = Memo::new(move |_| is());
        move || is.get().then(|| children())
    }
    erased(Box::new(is), children)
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

fn listen_for_undo(state: State) {
    window_event_listener(ev::keydown, move |event| {
        // A text area has an undo of its own.
        let is_typing = document().active_element().is_some_and(|active| active.tag_name() == "TEXTAREA");
        let step = match event.key().to_lowercase().as_str() {
            _ if is_typing || !(event.ctrl_key() || event.meta_key()) => return,
            "z" if !event.shift_key() => History::undo,
            "z" | "y" => History::redo,
            _ => return,
        };
        event.prevent_default();
        state.travel(step);
    });
}

/// The style that gives a chip and its words their colour.
fn colour(id: usize) -> String {
    const HUES: [u16; 8] = [38, 205, 140, 275, 345, 178, 72, 12];
    format!("--hue: {};", HUES[id % HUES.len()])
}

/// An error's message, as a sentence.
fn sentence(message: &str) -> String {
    format!("{}.", capitalized(message))
}

fn alert(message: RwSignal<Option<String>>) -> impl IntoView {
    move || message.get().map(|message| view! { <p class="trouble" role="alert">{sentence(&message)}</p> })
}

/// A labelled menu of values and their names.
fn menu<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: impl Fn() -> Vec<(T, String)> + Send + Sync + 'static,
    chosen: impl Fn() -> T + Send + Sync + 'static,
    choose: impl Fn(T) + 'static,
) -> AnyView {
    let (options, chosen) = (Memo::new(move |_| options()), Memo::new(move |_| chosen()));
    let option = move |(value, name): (T, String)| view! { <option prop:selected=move || chosen.get() == value>{name}</option> };
    let pick = move |index: i32| {
        options.get_untracked().into_iter().nth(index as usize).map(|(value, _)| choose(value))
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <select aria-label=label on:change:target=move |event| _ = pick(event.target().selected_index())>
                {move || options.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

/// For a menu whose options never change.
fn fixed<T: Clone + 'static>(options: &'static [(T, &'static str)]) -> impl Fn() -> Vec<(T, String)> {
    move || options.iter().map(|(value, name)| (value.clone(), (*name).to_owned())).collect()
}
