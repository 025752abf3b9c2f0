//! The list of lessons, and the menu of the lab's views.

use leptos::prelude::*;
use shared::lessons::Lesson;

use super::{Lab, guide};
use crate::{
    page::shell::widgets::{When, size_badge},
    work::View,
};

#[component]
pub fn LabMenu(lab: Lab) -> impl IntoView {
    let (state, notebook) = (lab.state, lab.notebook);
    let item = move |(view, name): (View, &'static str)| {
        let count = move || {
            let entries = notebook.report.with(|report| report.entries.len());
            (view == View::Report && entries > 0).then(|| format!(" ({entries})"))
        };
        view! {
            <button aria-pressed=move || (state.view.get() == view).to_string() on:click=move |_| state.go_to(view)>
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
        <When is=move || state.view.get().is_in_lab()>
            <div class="examples lab" role="group" aria-label="The lab">{items()}</div>
        </When>
    }
}

#[component]
pub fn Lessons(lab: Lab) -> impl IntoView {
    let state = lab.state;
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
                <button class="panel" on:click=move |_| guide::open(lab, index, 0)>
                    <span class="heading">{index + 1} ". " {lesson.title.as_str()}</span>
                    <span>{lesson.summary.as_str()}</span>
                    <span class="quiet">{steps} {size_badge(state, models.into_iter().collect())}</span>
                </button>
            </li>
        }
    };
    view! {
        <h2 id="lessons-title" class="view-title" tabindex="-1">"Lessons on live models"</h2>
        <p class="lead">"The models run in this page, so you can change anything as you go. Your answers go into “My report”, which says how long it is kept."</p>
        <ol class="lessons">{state.site.lessons.iter().enumerate().map(card).collect_view()}</ol>
    }
}
