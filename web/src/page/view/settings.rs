//! The controls of one text: its model, length and wording.

use crate::{
    protocol::BackendChoice,
    site::{Kind, Model},
    work::{Settings, View},
};
use leptos::prelude::*;

use super::{
    length::Length,
    widgets::{When, fixed, megabytes_if_notable, menu},
};
use crate::page::live::{Live, Side};

fn model_menu(live: Live) -> AnyView {
    let state = live.state;
    let options = move || {
        let (facts, chosen) = (state.facts(), live.settings.get().model);
        let describe = |model: Model| {
            let is_unfit = facts.as_ref().is_some_and(|facts| !state.can_read(&model.name, facts));
            let note = match model.kind() {
                Kind::Lstm if is_unfit => Some("restaurants only".to_owned()),
                _ if is_unfit => Some("triples only".to_owned()),
                _ if model.name == chosen => None,
                _ => megabytes_if_notable(state.bytes_to_fetch(&model.name)).map(|size| format!("↓ {size}")),
            };
            (model.name.clone(), note.map_or(model.label(), |note| format!("{} ({note})", model.label())))
        };
        let unknown = state.kind(&chosen).is_none().then(|| (chosen.clone(), chosen.clone()));
        state
            .models
            .get()
            .into_iter()
            .filter(|model| {
                model.kind() != Kind::Planner && (model.progress().is_none() || model.name == chosen)
            })
            .map(describe)
            .chain(unknown)
            .collect()
    };
    menu(
        "Model",
        options,
        move || live.settings.get().model,
        move |model| live.change(None, |settings| *settings = Settings::of(&model)),
    )
}

#[component]
pub fn Controls(live: Live) -> impl IntoView {
    let state = live.state;
    let kind = Memo::new(move |_| live.kind());
    // Playing needs few controls, and studying a model needs them all.
    let is_studied = move || matches!(state.view.get(), View::Compare | View::Inside);
    let reword = move |_| {
        live.change(None, |settings| {
            settings.seed = Some(settings.seed.map_or(1, |seed| seed.wrapping_add(1)))
        })
    };
    let beams = move || {
        let mut beams = fixed(&[(Some(1), "greedy"), (None, "beam of 4"), (Some(12), "beam of 12")])();
        let own = live.settings.get().beam.filter(|own| ![1, 12].contains(own));
        beams.extend(own.map(|own| (Some(own), format!("beam of {own}"))));
        beams
    };
    let backends = fixed(&[
        (BackendChoice::Fastest, "the faster"),
        (BackendChoice::Cpu, "CPU"),
        (BackendChoice::Gpu, "WebGPU"),
    ]);
    let backends = StoredValue::new(backends());
    view! {
        <div class="controls">
            <div data-part="model">{model_menu(live)}</div>
            <Length live />
            <button class="detail" on:click=reword>"Another wording"</button>
            <When is=move || is_studied() || live.settings.get().beam.is_some()>
                <div class="detail">{menu("Search", beams, move || live.settings.get().beam, move |beam| live.change(None, |settings| settings.beam = beam))}</div>
            </When>
            <When is=move || kind.get() == Some(Kind::Writer) && (is_studied() || live.settings.get().unmasked)>
                <label class="field">
                    <input
                        type="checkbox"
                        prop:checked=move || !live.settings.get().unmasked
                        on:change:target=move |event| live.change(None, |settings| (settings.unmasked, settings.words) = (!event.target().checked(), None))
                    />
                    "Hold it to the plan"
                </label>
            </When>
            <When is=move || kind.get() == Some(Kind::Writer) && (is_studied() || live.settings.get().plain)>
                <label class="field">
                    <input
                        type="checkbox"
                        prop:checked=move || !live.settings.get().plain
                        on:change:target=move |event| live.change(None, |settings| (settings.plain, settings.words) = (!event.target().checked(), None))
                    />
                    "Let its model choose"
                </label>
            </When>
            <When is=move || live.side == Side::Main && kind.get() != Some(Kind::Lstm) && state.view.get() != View::Compare>
                <div class="backstage">{menu("Run on", move || backends.get_value(), move || state.backend.get(), move |choice| state.backend.set(choice))}</div>
            </When>
        </div>
    }
}
