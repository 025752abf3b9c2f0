//! The buttons and menus around the board.

use leptos::prelude::*;
use shared::{
    facts::{SlotSpec, slot_key},
    generate::Planner,
    tokenizer::capitalized,
};

use super::{chip::focus, state::State};
use crate::examples::Example;

const MODELS: [(&str, &str); 4] = [
    ("writer", "Writer: any facts, 50 MB"),
    ("lstm-position", "LSTM, whole plan: restaurants, 1 MB"),
    ("lstm-sentence", "LSTM, sentences: restaurants, 1 MB"),
    ("lstm-plain", "LSTM, no plan: restaurants, 1 MB"),
];
const PLANNERS: [(Option<Planner>, &str); 5] = [
    (None, "default"),
    (Some(Planner::TopFrequent), "top frequent"),
    (Some(Planner::Seq2seq), "seq2seq"),
    (Some(Planner::DepthFirst), "depth first"),
    (Some(Planner::Random), "random"),
];

/// A menu that shows `chosen`, and calls `choose` with each pick.
fn menu<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: &'static [(T, &'static str)],
    chosen: RwSignal<T>,
    choose: impl Fn(T) + 'static,
) -> impl IntoView {
    let option = |&(value, name): &(T, &'static str)| view! { <option prop:selected=move || chosen.get() == value>{name}</option> };
    let pick = move |name: String| {
        options.iter().filter(|option| option.1 == name).for_each(|option| choose(option.0))
    };
    view! {
        <label class="quiet">
            {label} " "
            <select class="pill" on:change:target=move |event| pick(event.target().value())>{options.iter().map(option).collect_view()}</select>
        </label>
    }
}

#[component]
pub fn Examples(state: State) -> impl IntoView {
    let button = |example: Example| {
        let title = example.title.clone();
        view! { <button class="pill" on:click=move |_| state.open(&example)>{title}</button> }
    };
    let option = |(name, label): (&'static str, &'static str)| view! { <option value=name prop:selected=move || state.model.get() == name>{label}</option> };
    view! {
        <div class="bar">
            <span class="quiet">"Try"</span>
            {Example::all().into_iter().map(button).collect_view()}
            <label class="quiet">
                "Model "
                <select class="pill" on:change:target=move |event| state.choose_model(event.target().value())>{MODELS.map(option)}</select>
            </label>
        </div>
    }
}

#[component]
pub fn Toolbar(state: State) -> impl IntoView {
    let next_seed = move |_| state.seed.update(|seed| *seed = Some(seed.map_or(1, |seed| seed + 1)));
    let choose_planner = move |planner: Option<Planner>| {
        state.planner.set(planner);
        state.ask_for_plan();
    };
    view! {
        <div class="bar">
            <h2>"Your plan"</h2>
            <span id="how" class="quiet" style="flex: 1 1 16rem">"Drag a fact by its dots, or focus them and use the arrow keys."</span>
            <button class="pill" on:click=move |_| state.ask_for_plan()>"Plan for me"</button>
            {menu("Planner", &PLANNERS, state.planner, choose_planner)}
            <button class="pill" on:click=next_seed>"Another wording"</button>
            <Show when=move || state.model.get() == "writer">
                <label class="quiet">
                    "Words "
                    <input
                        class="pill"
                        type="number"
                        min="1"
                        placeholder="any"
                        prop:value=move || state.words.get().map(|words| words.to_string()).unwrap_or_default()
                        on:change:target=move |event| state.words.set(event.target().value().parse().ok())
                    />
                </label>
            </Show>
        </div>
        {move || state.planner_error.get().map(|error| view! { <p class="trouble" role="alert">{capitalized(&error)} "."</p> })}
    }
}

#[component]
pub fn AddFact(state: State) -> impl IntoView {
    let button = move |label: String, relation: String, value: String| {
        let add = move |_| {
            if let Some(id) = state.board.try_update(|board| board.add(&relation, &value)) {
                focus(id, "input, select");
            }
        };
        view! { <button class="pill" on:click=add>"+ " {label}</button> }
    };
    let buttons = move || match state.schema.get() {
        None => vec![button("fact".to_owned(), String::new(), String::new())],
        Some(schema) => {
            let is_missing = |spec: &SlotSpec| {
                state.board.with(|board| {
                    board.chips().iter().all(|chip| slot_key(&chip.relation) != slot_key(&spec.name))
                })
            };
            let of_spec = |spec: SlotSpec| {
                let value = spec.values.first().map_or("The Old Mill", String::as_str).to_owned();
                button(shared::facts::predicate::humanize(&spec.name), spec.name, value)
            };
            schema.slots.into_iter().filter(is_missing).map(of_spec).collect()
        }
    };
    view! { <div class="bar">{buttons}</div> }
}
