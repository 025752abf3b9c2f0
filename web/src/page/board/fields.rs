//! The controls that a fact's chip has and a column's has not: its fields, its flip and its lead.

use leptos::prelude::*;
use shared::papers::mehta::{restaurant_schema, value_key};

use super::{
    Live,
    chip::{focus, shift},
};
use crate::{board::Chip, columns::toggle_name, page::shell::widgets::checkbox, site::Kind};

pub fn fields(live: Live, id: usize, chip: Memo<Chip>, name: Memo<String>) -> impl IntoView {
    let desk = live.desk;
    let has_triples = Memo::new(move |_| desk.board.with(|board| board.has_triples));
    let values = listed_values(live, chip);
    let edit = move |role: &str, change: fn(&mut Chip, String), text: String| {
        desk.change_board(Some(format!("{id} {role}")), &|board| {
            board.edit(id, |chip| change(chip, text.clone()))
        });
    };
    let field = move |role: &'static str, read: fn(Chip) -> String, change: fn(&mut Chip, String)| {
        view! {
            <input
                class=role
                aria-label=move || format!("{} {role}", name.get())
                placeholder=role
                spellcheck="false"
                size=move || read(chip.get()).chars().count().clamp(5, 30)
                prop:value=move || read(chip.get())
                on:input:target=move |event| edit(role, change, event.target().value())
            />
        }
        .into_any()
    };
    let relation = move || field("relation", |chip| chip.relation, |chip, text| chip.relation = text);
    let value = move || field("value", |chip| chip.value, |chip, text| chip.value = text);
    let menu = move |values: Vec<String>| {
        let option = |value: String| {
            let key = value_key(&value);
            view! { <option prop:selected=move || value_key(&chip.get().value) == key>{value}</option> }
        };
        view! {
            <select aria-label=move || format!("{} value", name.get()) on:change:target=move |event| edit("choice", |chip, text| chip.value = text, event.target().value())>
                {values.into_iter().map(option).collect_view()}
            </select>
        }
    };
    let can_flip = move || desk.flippable.get().contains(&id);
    let flip = move || {
        view! {
            <button
                class="flip"
                hidden=move || !can_flip()
                title="Flip: say the value before its subject"
                aria-label=move || format!("Say the {} first", name.get())
                aria-pressed=move || chip.get().value_first.to_string()
                on:click=move |_| desk.change_board(None, &|board| board.edit(id, |chip| chip.value_first = !chip.value_first))
            >
                "⇄"
            </button>
        }
    };
    move || match values.get() {
        Some(values) if values.is_empty() => value(),
        Some(values) => menu(values).into_any(),
        None if has_triples.get() => {
            let subject = field("subject", |chip| chip.subject, |chip, text| chip.subject = text);
            view! { <span class="triple" class:flipped=move || chip.get().value_first && can_flip()>{subject} {relation()} {value()}</span> {flip()} }.into_any()
        }
        None => (relation(), value()).into_any(),
    }
}

pub fn lead(live: Live, id: usize, name: Memo<String>) -> AnyView {
    let lead = move |_| {
        shift(live, id, &|board| board.lead_with(id));
        focus(id, ".lead");
    };
    view! { <button class="lead" title="Lead with this fact" aria-label=move || format!("Lead with {}", name.get()) on:click=lead>"⇤"</button> }.into_any()
}

/// Whether the fact may go for the text to fit its characters.
pub fn optional(live: Live, chip: Memo<Chip>) -> Option<AnyView> {
    let is_optional = move || live.settings.get().optional.contains(&chip.get().relation);
    let toggle = move |_| {
        live.change(None, &|settings| toggle_name(&mut settings.optional, &chip.get_untracked().relation))
    };
    let is_offered = live.settings.get_untracked().characters.is_some();
    is_offered.then(|| checkbox("May go, for the text to fit", Box::new(is_optional), Box::new(toggle)))
}

/// An LSTM fixes a slot's name, and knows only some values for it, unless the list is empty.
pub fn listed_values(live: Live, chip: Memo<Chip>) -> Memo<Option<Vec<String>>> {
    Memo::new(move |_| {
        let is_record = !live.desk.board.with(|board| board.has_triples);
        let mut schema = (is_record && live.kind() == Some(Kind::Lstm)).then(restaurant_schema)?;
        let Chip { relation, value, .. } = chip.get();
        let mut values = schema.slots.swap_remove(schema.find(&relation)?).values;
        values.extend(
            (!values.is_empty() && values.iter().all(|listed| value_key(listed) != value_key(&value)))
                .then_some(value),
        );
        Some(values)
    })
}
