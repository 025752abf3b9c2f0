//! Sets an experiment up, and starts and stops it.

use leptos::{ev, prelude::*};
use shared::generate::{LengthMethod, Measure, Planner};

use super::{Lab, findings::Findings};
use crate::{
    experiment::{Experiment, Inputs, MAX_INPUTS, Quantity, SIDES, Split, presets},
    page::{
        board::text::download,
        shell::{
            State, browser,
            widgets::{When, alert, effect, fixed, menu, picker, size_badge},
        },
    },
    site::{DeferredData, Kind},
    work::Settings,
};

pub const PLANS: [(Option<Planner>, &str); 6] = [
    (Some(Planner::Random), "random"),
    (Some(Planner::DepthFirst), "depth first"),
    (Some(Planner::Learned), "the editor's"),
    (Some(Planner::TopFrequent), "top frequent"),
    (Some(Planner::Seq2seq), "seq2seq"),
    (None, "the file's own, or the likeliest"),
];

pub const SPLITS: [(Option<Split>, &str); 3] = [
    (None, "as planned"),
    (Some(Split::AnyLength), "1, 2 and 3, at any length"),
    (Some(Split::SameLength), "1, 2 and 3, at the first side's length"),
];

/// Each model that writes, alone and under each setting that it has.
fn systems(state: State) -> Vec<Settings> {
    let mut all = Vec::new();
    for model in state.models.get().into_iter().filter(|model| model.progress().is_none()) {
        let own = Settings::of(&model.name);
        let aiming = |method: LengthMethod| Settings { length_method: Some(method), ..own.clone() };
        let particular = match model.kind() {
            Kind::Planner => continue,
            Kind::Lstm => Vec::new(),
            Kind::Transformer { is_aligned: true } => {
                vec![aiming(LengthMethod::Input), aiming(LengthMethod::Decoding)]
            }
            Kind::Transformer { .. } => vec![aiming(LengthMethod::Decoding)],
            Kind::Writer => {
                vec![Settings { unmasked: true, ..own.clone() }, Settings { plain: true, ..own.clone() }]
            }
        };
        all.extend([
            own.clone(),
            Settings { beam: Some(1), ..own.clone() },
            Settings { seed: Some(1), ..own },
        ]);
        all.extend(particular);
    }
    all
}

fn side_menu(state: State, draft: RwSignal<Experiment>, index: usize) -> AnyView {
    let chosen = move || draft.with(|draft| draft.sides.get(index).cloned());
    let options = move || {
        let mut all = systems(state);
        all.extend(chosen().filter(|chosen| !all.contains(chosen)));
        let named = all.into_iter().map(|settings| (Some(settings.clone()), state.label(&settings)));
        (index >= *SIDES.start()).then(|| (None, "none".to_owned())).into_iter().chain(named).collect()
    };
    let choose = move |settings: Option<Settings>| {
        draft.update(|draft| drop(draft.sides.splice(index..draft.sides.len().min(index + 1), settings)))
    };
    menu(["First", "Second", "Third"][index], options, chosen, choose)
}

#[component]
pub fn ExperimentView(lab: Lab, data: &'static DeferredData) -> impl IntoView {
    let (state, runner, table) = (lab.state, lab.runner, lab.runner.table);
    let presets: Vec<_> =
        presets().into_iter().filter(|preset| state.has_models(preset.1.sides.iter())).collect();
    let first = presets.first().map(|preset| preset.1.clone()).unwrap_or_else(|| Experiment {
        sides: untrack(|| systems(state)).into_iter().take(2).collect(),
        inputs: Inputs::Things,
        planner: Some(Planner::Random),
        split: None,
        stop_after: None,
    });
    let (draft, charted) = (RwSignal::new(first), RwSignal::new(Quantity::Control(Measure::NoViolation)));
    let points: Vec<(Experiment, Quantity)> =
        presets.iter().map(|preset| (preset.1.clone(), preset.2)).collect();
    effect(move || {
        let Some(started) = runner.experiment.get() else { return };
        points.iter().filter(|point| point.0 == started).for_each(|point| charted.set(point.1));
        draft.set(started);
    });
    let use_file = move || draft.update(|draft| draft.inputs = Inputs::File);
    let on_drop = window_event_listener(ev::drop, move |event| {
        if !browser::files(event.data_transfer().and_then(|data| data.files())).is_empty() {
            use_file();
        }
    });
    on_cleanup(move || on_drop.remove());

    let start = move |experiment: Experiment| {
        state.navigate(&|| runner.experiment.set(Some(Experiment { stop_after: None, ..experiment.clone() })))
    };
    // Figures are shown only under the setup and the file that gave them.
    let is_current = move || {
        let read = runner.run.with(|run| run.file.as_ref().map(|file| file.sheet.clone()));
        runner.experiment.get() == Some(draft.get()) && (read.is_none() || read == table.sheet.get())
    };
    let preset = move |(title, experiment, _): (&'static str, Experiment, Quantity)| {
        let mut models: Vec<String> = experiment.sides.iter().map(|side| side.model.clone()).collect();
        models.dedup();
        let experiment = StoredValue::new(experiment);
        let is_chosen = move || is_current() && draft.get() == experiment.get_value();
        view! { <button aria-pressed=move || is_chosen().to_string() on:click=move |_| start(experiment.get_value())>{title} {size_badge(state, models)}</button> }
    };
    let inputs = move || {
        let own = |inputs: Inputs, name: &str| (inputs, format!("{} {name}", inputs.lines(data).count()));
        let file = table.sheet.get().map_or("your file".to_owned(), |sheet| match sheet.0.rows.len() {
            rows @ ..=MAX_INPUTS => format!("{rows} rows of {}", table.name()),
            _ => format!("the first {MAX_INPUTS} rows of {}", table.name()),
        });
        vec![
            own(Inputs::Restaurants, "restaurants"),
            own(Inputs::Things, "sets of triples"),
            (Inputs::File, file),
        ]
    };
    let is_running = move || runner.job.get().is_some();
    let start_or_stop =
        move |_| if untrack(is_running) { runner.cancel() } else { start(draft.get_untracked()) };
    let downloads = move || {
        let mut sides = runner.experiment.get().filter(|_| is_running())?.sides.into_iter();
        sides.find_map(|side| download(state, &side.model))
    };
    view! {
        <h2 class="view-title backstage">"Run an experiment"</h2>
        <p class="lead backstage">"Each side writes the same inputs under the same plans, here and now. Start from a paper's finding, or set up your own."</p>
        <div class="bar" role="group" aria-label="Ready experiments">{presets.into_iter().map(preset).collect_view()}</div>
        <section class="panel setup" aria-label="Setup">
            <div class="controls">{(0..*SIDES.end()).map(|index| side_menu(state, draft, index)).collect_view()}</div>
            <div class="controls">
                {menu("Inputs", inputs, move || draft.get().inputs, move |inputs| draft.update(|draft| draft.inputs = inputs))}
                {picker("Choose a file", false, move |files| { use_file(); table.open(files) })}
                {menu("Plans", fixed(&PLANS), move || draft.get().planner, move |planner| draft.update(|draft| draft.planner = planner))}
                {menu("Sentences", fixed(&SPLITS), move || draft.get().split, move |split| draft.update(|draft| draft.split = split))}
                <button class="primary" on:click=start_or_stop>{move || if is_running() { "Cancel" } else { "Run" }}</button>
                <When is=is_running>
                    <progress aria-label="Inputs written" max=move || runner.run.with(|run| run.inputs) value=move || runner.run.with(|run| run.done()) />
                </When>
                {downloads}
            </div>
            <When is=move || draft.get().split.is_some()>
                <p class="quiet">"Leng et al. end by asking how length and the number of sentences depend on each other. Here the same facts, in the same order, go into one, two and three sentences. See what each sentence costs in words. Then hold them to the first side's length, and see what gives way."</p>
            </When>
            {alert(table.failure)}
            <When is=is_current>{alert(runner.failure)}</When>
        </section>
        <When is=is_current><Findings lab charted /></When>
    }
}
