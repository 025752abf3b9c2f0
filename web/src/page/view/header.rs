//! What frames every view: the title, the tabs, the examples and the page-wide tools.

use crate::{
    protocol::{Reply, Task},
    site::{Example, megabytes},
    work::View,
};
use leptos::{ev, prelude::*, task::spawn_local};

use super::{When, fixed, lessons, menu, sentence};
use crate::page::{
    address,
    browser::{self, Keep},
    state::{State, work_of},
};

const TABS: [(View, &str); 6] = [
    (View::Play, "Play"),
    (View::Data, "Your facts"),
    (View::Compare, "Compare"),
    (View::Inside, "Look inside"),
    (View::Lessons, "Lessons"),
    (View::Results, "Results"),
];
/// A smaller download is not worth a warning.
const NOTABLE_BYTES: usize = 2_000_000;

/// The size of the models that are still to be downloaded, if it matters.
pub fn size_badge(state: State, models: Vec<String>) -> impl IntoView {
    let bytes = Memo::new(move |_| {
        megabytes_if_notable(models.iter().map(|model| state.bytes_to_fetch(model)).sum())
    });
    move || bytes.get().map(|size| view! { " " <span class="size">"↓ " {size}</span> })
}

pub fn megabytes_if_notable(bytes: usize) -> Option<String> {
    (bytes >= NOTABLE_BYTES).then(|| megabytes(bytes))
}

fn set_on_root(attribute: &str, value: &str) {
    let _ = document().document_element().map(|root| root.set_attribute(attribute, value));
}

#[component]
pub fn Header(state: State) -> impl IntoView {
    let tab = move |(view, name): (View, &'static str)| {
        let is_current = move || {
            if state.lesson.get().is_some() { view == View::Lessons } else { state.view.get() == view }
        };
        let open = move |_| {
            state.lesson.set(None);
            state.view.set(view);
        };
        view! { <button aria-current=move || is_current().then_some("page") on:click=open>{name}</button> }
    };
    let is_offered = move |(view, _): &(View, &str)| {
        !matches!(view, View::Lessons | View::Results) || lessons::can_run(state)
    };

    let presenting = Keep::UntilTheTabCloses.signal("presenting");
    Effect::new(move || set_on_root("data-presenting", &presenting.get()));
    window_event_listener(ev::keydown, move |event| {
        _ = (event.key() == "Escape").then(|| presenting.set(String::new()))
    });
    let is_presenting = move || !presenting.get().is_empty();
    let share = move |_| {
        let link = untrack(|| address::current(state));
        spawn_local(async move {
            state.notice.set(if browser::copy(&link).await {
                "Link copied. It holds your facts, plan and settings, and no server sees them.".to_owned()
            } else {
                format!("Copy this link: {link}")
            });
        });
    };
    view! {
        <header>
            <div class="masthead">
                <h1>{state.site.title.as_str()}</h1>
                <p>"You plan it, the model says it."</p>
                <div class="tools">
                    <button on:click=share>"Copy link"</button>
                    <button aria-pressed=move || is_presenting().to_string() on:click=move |_| presenting.set(if is_presenting() { "" } else { "on" }.to_owned())>
                        "Present"
                    </button>
                </div>
            </div>
            <nav aria-label="Views">{TABS.into_iter().filter(is_offered).map(tab).collect_view()}</nav>
            <div id="notice" role="status">
                <When is=move || !state.notice.get().is_empty()>
                    <p>{state.notice}</p>
                    <button on:click=move |_| state.notice.set(String::new())>"Dismiss"</button>
                </When>
            </div>
            <p id="announcement" class="unseen" role="status">{state.announcement}</p>
        </header>
    }
}

#[component]
pub fn Examples(state: State) -> impl IntoView {
    let button = move |example: &'static Example| {
        let facts = work_of(example).board.facts();
        let is_open = Memo::new(move |_| state.board.with(|board| board.facts() == facts));
        view! {
            <button aria-pressed=move || is_open.get().to_string() on:click=move |_| state.change(None, |work| *work = work_of(example))>
                {example.title.as_str()}
            </button>
        }
    };
    // One download serves all the examples of a model.
    let group = move |examples: &'static [Example]| {
        view! { <div class="group">{size_badge(state, vec![examples[0].model.clone()])} {examples.iter().map(button).collect_view()}</div> }
    };
    let groups = state.site.examples.chunk_by(|a, b| a.model == b.model).map(group).collect_view();
    view! { <div class="examples" role="group" aria-label="Examples">{groups}</div> }
}

#[component]
pub fn Footer(state: State) -> impl IntoView {
    let theme = Keep::ForGood.signal("theme");
    Effect::new(move || set_on_root("data-theme", &theme.get()));
    let themes = || {
        fixed(&[("", "as the system"), ("light", "light"), ("dark", "dark")])()
            .into_iter()
            .map(|(value, name)| (value.to_owned(), name))
            .collect()
    };

    let (is_saving, outcome) = (RwSignal::new(false), RwSignal::new(String::new()));
    let models = move || state.site.models.iter();
    let total: usize = models().map(|model| model.manifest.bytes()).sum();
    let left = move || models().map(|model| state.bytes_to_fetch(&model.name)).sum::<usize>();
    let save = move |_| {
        is_saving.set(true);
        outcome.set(String::new());
        state.ask("", Task::SaveModels, &[], move |reply| {
            spawn_local(async move {
                outcome.set(match reply {
                    Reply::Failed(failure) => sentence(&failure.message),
                    _ if browser::keep_page_offline().await => {
                        "✓ Saved. The page and every model now work offline.".to_owned()
                    }
                    _ => "The models are saved, but this browser will not keep the page itself offline."
                        .to_owned(),
                });
                is_saving.set(false);
            });
        });
    };
    let credits = models().flat_map(|model| &model.manifest.card.training_data);
    let credits: std::collections::BTreeSet<String> =
        credits.map(|data| format!("{}: {}, {}.", data.name, data.credit, data.licence)).collect();
    view! {
        <footer class="page-end">
            <div class="bar">
                <button disabled=is_saving on:click=save>
                    "Save all models for offline use"
                    {move || (left() > 0).then(|| view! { " " <span class="size">"↓ " {megabytes(left())}</span> })}
                </button>
                <When is=move || is_saving.get()>
                    <progress aria-label="Models saved" max=total value=move || total - left() />
                </When>
                <span id="saving" role="status">{outcome}</span>
                {menu("Theme", themes, move || theme.get(), move |chosen| theme.set(chosen))}
            </div>
            <p>"Everything runs in your browser, and your facts stay there. The methods are those of Mehta et al. (2019) and Leng et al. (2020)."</p>
            <p>"The models learned from " {credits.into_iter().collect::<Vec<String>>().join(" ")}</p>
        </footer>
    }
}
