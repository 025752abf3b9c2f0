//! The title, the tabs and the page-wide tools.

use leptos::{ev, prelude::*, task::spawn_local};

use super::{
    State,
    browser::{self, set_on_root},
    storage::StorageArea,
    widgets::{When, effect},
};
use crate::work::View;

const TABS: [(View, &str); 6] = [
    (View::Play, "Play"),
    (View::Data, "Your facts"),
    (View::Compare, "Compare"),
    (View::Inside, "Look inside"),
    (View::Lessons, "Lessons"),
    (View::Results, "Results"),
];

#[component]
pub fn Header(state: State) -> impl IntoView {
    let tab = move |(view, name): (View, &'static str)| {
        let is_current = move || {
            let is_in_lab = state.lesson.get().is_some() || state.view.get().is_in_lab();
            if is_in_lab { view == View::Lessons } else { state.view.get() == view }
        };
        let open = move |_| state.go_to(view);
        view! { <button aria-current=move || is_current().then_some("page") on:click=open>{name}</button> }
    };
    let is_offered = move |(view, _): &(View, &str)| {
        match view {
            View::Lessons => !state.site.lessons.is_empty(),
            // They are of Sayso's own models.
            View::Results => state.site.models.iter().any(|model| model.name == "transformer-aligned"),
            _ => true,
        }
    };

    let presenting = StorageArea::Session.signal("presenting");
    effect(move || set_on_root("data-presenting", &presenting.get()));
    window_event_listener(ev::keydown, move |event| {
        _ = (event.key() == "Escape" && !event.default_prevented()).then(|| presenting.set(String::new()))
    });
    let is_presenting = move || !presenting.get().is_empty();
    let share = move |_| {
        let link = state.address();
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
