//! One fact: a grip to move it by, and fields to edit it in.

use leptos::prelude::*;
use shared::facts::{predicate::humanize, value_key};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent, PointerEvent};

use super::{colour, drag::Drag, state::State};
use crate::board::{Arrow, Chip, Row};

/// Focuses a part of a chip once it is drawn. A chip that changes rows is drawn anew.
pub fn focus(id: usize, selector: &'static str) {
    leptos::task::spawn_local(async move {
        leptos::task::tick().await;
        let part =
            document().query_selector(&format!(".chip[data-chip='{id}'] :is({selector})")).ok().flatten();
        if let Some(part) = part.and_then(|part| part.dyn_into::<HtmlElement>().ok()) {
            let _ = part.focus();
        }
    });
}

#[component]
pub fn ChipView(
    state: State,
    id: usize,
    drag: RwSignal<Option<Drag>>,
    announcement: RwSignal<String>,
) -> impl IntoView {
    let chip = Memo::new(move |_| state.board.with(|board| board.chip(id).cloned().unwrap_or_default()));
    let has_triples = Memo::new(move |_| state.board.with(|board| board.has_triples));
    // A model with a schema fixes the slot's name, and offers its values as a menu.
    let spec = Memo::new(move |_| {
        let schema = state.schema.get().filter(|_| !has_triples.get())?;
        Some(schema.slots[schema.find(&chip.get().relation)?].clone())
    });
    let name = move || humanize(&chip.get().relation);
    let edit = move |change: fn(&mut Chip, String), text: String| {
        state.board.update(|board| board.edit(id, |chip| change(chip, text)))
    };
    let field = move |role: &'static str, read: fn(Chip) -> String, change: fn(&mut Chip, String)| {
        view! {
            <input
                class=role
                aria-label=move || format!("{} {role}", name())
                placeholder=role
                spellcheck="false"
                prop:value=move || read(chip.get())
                on:input:target=move |event| edit(change, event.target().value())
            />
        }
    };
    let subject = move || field("subject", |chip| chip.subject, |chip, text| chip.subject = text);
    let relation = move || field("relation", |chip| chip.relation, |chip, text| chip.relation = text);
    let value = move || field("value", |chip| chip.value, |chip, text| chip.value = text);
    let menu = move |mut values: Vec<String>| {
        let current = chip.get_untracked().value;
        if values.iter().all(|value| value_key(value) != value_key(&current)) {
            values.push(current);
        }
        let option = |value: String| {
            let key = value_key(&value);
            view! { <option prop:selected=move || value_key(&chip.get().value) == key>{value}</option> }
        };
        view! {
            <select aria-label=move || format!("{} value", name()) on:change:target=move |event| edit(|chip, text| chip.value = text, event.target().value())>
                {values.into_iter().map(option).collect_view()}
            </select>
        }
    };
    let fields = move || match spec.get() {
        Some(spec) if spec.values.is_empty() => value().into_any(),
        Some(spec) => menu(spec.values).into_any(),
        None if has_triples.get() => (subject(), relation(), value()).into_any(),
        None => (relation(), value()).into_any(),
    };

    let on_key = move |event: KeyboardEvent| {
        let arrow = match event.key().as_str() {
            "ArrowLeft" => Arrow::Left,
            "ArrowRight" => Arrow::Right,
            "ArrowUp" => Arrow::Up,
            "ArrowDown" => Arrow::Down,
            _ => return,
        };
        event.prevent_default();
        let name = untrack(name);
        state.board.update(|board| {
            board.nudge(id, arrow);
            let row = board.row_of(id);
            let position = board.ids_in(row).iter().take_while(|&&other| other != id).count() + 1;
            announcement.set(match row {
                Row::Sentence(index) => format!("{name}: sentence {}, place {position}", index + 1),
                Row::Unsaid => format!("{name}: left unsaid"),
            });
        });
        focus(id, ".grip");
    };
    let on_press = move |event: PointerEvent| {
        if event.button() == 0
            && event_target::<Element>(&event).set_pointer_capture(event.pointer_id()).is_ok()
        {
            drag.set(Some(Drag::begin(id, &event)));
        }
    };
    let on_release = move |_| {
        if let Some((row, before)) = drag.try_update(Option::take).flatten().and_then(|drag| drag.target) {
            state.board.update(|board| board.place(id, row, before));
        }
    };
    let lifted = move || drag.get().filter(|drag| drag.id == id);
    let style = move || {
        colour(id)
            + &lifted()
                .map(|drag| format!("translate: {}px {}px;", drag.offset.0, drag.offset.1))
                .unwrap_or_default()
    };
    let is_astray = move || {
        let strays = |shown: &super::state::Shown| {
            shown
                .answer
                .response
                .violations
                .iter()
                .any(|violation| violation.fact.and_then(|fact| shown.chip_of(fact)) == Some(id))
        };
        state.shown.with(|shown| shown.as_ref().is_some_and(strays))
    };
    view! {
        <div
            class="chip"
            data-chip=id
            style=style
            class:lifted=move || lifted().is_some()
            class:next=move || drag.get().and_then(|drag| drag.target?.1) == Some(id)
            class:astray=is_astray
        >
            <button
                class="grip"
                aria-label=move || format!("Move {}", name())
                aria-describedby="how"
                on:keydown=on_key
                on:pointerdown=on_press
                on:pointermove=move |event| drag.maybe_update(|drag| drag.as_mut().map(|drag| drag.follow(&event)).is_some())
                on:pointerup=on_release
                on:pointercancel=move |_| drag.set(None)
            >
                {move || spec.get().map(|_| name())}
            </button>
            {fields}
            <Show when=move || has_triples.get()>
                <button
                    title="Say the value before its subject"
                    aria-label=move || format!("Say the {} first", name())
                    aria-pressed=move || chip.get().value_first.to_string()
                    on:click=move |_| state.board.update(|board| board.edit(id, |chip| chip.value_first = !chip.value_first))
                >
                    {move || if chip.get().value_first { "←" } else { "→" }}
                </button>
            </Show>
            <button aria-label=move || format!("Remove {}", name()) on:click=move |_| state.board.update(|board| board.remove(id))>"×"</button>
        </div>
    }
}
