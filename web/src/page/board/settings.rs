//! The controls of one text: its model, length and wording.

use leptos::prelude::*;

use super::{Live, Side, length::Length};
use crate::{
    page::shell::widgets::{When, checkbox, count_field, fixed, megabytes_if_notable, menu},
    protocol::BackendChoice,
    site::{Kind, Model},
    work::{Settings, View},
};

fn model_menu(live: Live) -> AnyView {
    let state = live.desk.state;
    let options = move || {
        let (facts, chosen) = (live.desk.facts(), live.settings.get().model);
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
        move |model| live.change(None, &|settings| *settings = Settings::of(&model)),
    )
}

fn limits(live: Live) -> AnyView {
    let field = |label: &'static str, key: fn(&mut Settings) -> &mut Option<usize>| {
        let set = move |count| {
            live.change(Some(label), &|settings| (*key(settings), settings.words) = (count, None))
        };
        count_field(label, Box::new(move || *key(&mut live.settings.get())), Box::new(set))
    };
    (
        field("Words a sentence", |settings| &mut settings.sentence_words),
        field("Characters", |settings| &mut settings.characters),
    )
        .into_any()
}

#[component]
pub fn Controls(live: Live) -> impl IntoView {
    let state = live.desk.state;
    let kind = Memo::new(move |_| live.kind());
    // Playing needs few controls, and studying a model needs them all.
    let is_studied = move || matches!(state.view.get(), View::Compare | View::Inside);
    let reword = move |_| {
        live.change(None, &|settings| {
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
        <div class="controls" data-steady="">
            <div data-part="model">{model_menu(live)}</div>
            <Length live />
            <When is=move || kind.get() == Some(Kind::Writer) && !live.settings.get().unmasked && state.view.get() != View::Compare>{limits(live)}</When>
            <button class="detail" on:click=reword>"Another wording"</button>
            <When is=move || is_studied() || live.settings.get().beam.is_some()>
                <div class="detail">{menu("Search", beams, move || live.settings.get().beam, move |beam| live.change(None, &|settings| settings.beam = beam))}</div>
            </When>
            <When is=move || kind.get() == Some(Kind::Writer) && (is_studied() || live.settings.get().unmasked)>
                {checkbox("Hold it to the plan", Box::new(move || !live.settings.get().unmasked), Box::new(move |is_on| live.change(None, &|settings| (settings.unmasked, settings.words) = (!is_on, None))))}
            </When>
            <When is=move || kind.get() == Some(Kind::Writer) && (is_studied() || live.settings.get().plain)>
                {checkbox("Let its model choose", Box::new(move || !live.settings.get().plain), Box::new(move |is_on| live.change(None, &|settings| (settings.plain, settings.words) = (!is_on, None))))}
            </When>
            <When is=move || live.side == Side::Main && kind.get() != Some(Kind::Lstm) && state.view.get() != View::Compare>
                <div class="backstage">{menu("Run on", move || backends.get_value(), move || state.backend.get(), move |choice| state.backend.set(choice))}</div>
            </When>
        </div>
    }
}
