//! The list of lessons, and the menu of the lab's views.

use leptos::prelude::*;
use shared::lessons::Lesson;

use super::{
    guide,
    widgets::{When, size_badge},
};
use crate::{
    page::{address, notebook::Notebook, state::State},
    work::View,
};

pub fn is_lab(view: View) -> bool {
    matches!(view, View::Lessons | View::Experiment | View::Learning | View::Report)
}

#[component]
pub fn LabMenu(notebook: Notebook) -> impl IntoView {
    let state = notebook.state;
    let item = move |(view, name): (View, &'static str)| {
        let count = move || {
            let entries = notebook.report.with(|report| report.entries.len());
            (view == View::Report && entries > 0).then(|| format!(" ({entries})"))
        };
        view! {
            <button aria-pressed=move || (state.view.get() == view).to_string() on:click=move |_| address::navigate(state, || state.show(view, None))>
                {name} {count}
            </button>
        }
    };
    let items = move || {
        [
            (View::Lessons, "All lessons"),
            (View::Experiment, "Experiment"),
            (View::Learning, "Watch it learn"),
            (View::Report, "My report"),
        ]
        .into_iter()
        .filter(|item| item.0 != View::Learning || !state.snapshots().is_empty())
        .map(item)
        .collect_view()
    };
    view! {
        <When is=move || is_lab(state.view.get())>
            <div class="examples lab" role="group" aria-label="The lab">{items()}</div>
        </When>
    }
}

#[component]
pub fn Lessons(state: State) -> impl IntoView {
    let card = move |(index, lesson): (usize, &'static Lesson)| {
        let sides = lesson.steps.iter().flat_map(|step| &step.sides);
        let models: indexmap::IndexSet<String> = sides.map(|side| side.model.clone()).collect();
        let steps = if lesson.steps.len() == 1 {
            "1 step".to_owned()
        } else {
            format!("{} steps", lesson.steps.len())
        };
        view! {
            <li>
                <button class="panel" on:click=move |_| guide::open(state, index, 0)>
                    <span class="heading">{index + 1} ". " {lesson.title.as_str()}</span>
                    <span>{lesson.summary.as_str()}</span>
                    <span class="quiet">{steps} {size_badge(state, models.into_iter().collect())}</span>
                </button>
            </li>
        }
    };
    view! {
        <h2 id="lessons-title" class="view-title" tabindex="-1">"Lessons on live models"</h2>
        <p class="lead">"The models run in this page, so you can change anything as you go. Your answers go into your report."</p>
        <ol class="lessons">{state.site.lessons.iter().enumerate().map(card).collect_view()}</ol>
    }
}
