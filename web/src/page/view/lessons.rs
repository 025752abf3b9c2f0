//! The list of lessons, and the card that guides the visitor through one.

use std::sync::LazyLock;

use crate::{lessons::Lesson, work::View};
use leptos::prelude::*;

use super::widgets::size_badge;
use crate::page::{browser, state::State};

static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(Lesson::all);

/// A site may have been made without the models that they need.
pub fn can_run(state: State) -> bool {
    LESSONS
        .iter()
        .flat_map(Lesson::models)
        .all(|name| state.site.models.iter().any(|model| model.name == *name))
}

fn open(state: State, lesson: usize, step: usize) {
    let (work, view) = LESSONS[lesson].scene(step);
    state.change(None, |now| *now = work);
    state.view.set(view);
    state.lesson.set(Some((lesson, step)));
    window().scroll_to_with_x_and_y(0.0, 0.0);
    browser::focus("#guide-title".to_owned());
}

#[component]
pub fn Lessons(state: State) -> impl IntoView {
    let card = move |(index, lesson): (usize, &'static Lesson)| {
        let models: std::collections::BTreeSet<String> = lesson.models().cloned().collect();
        view! {
            <li>
                <button class="panel" on:click=move |_| open(state, index, 0)>
                    <span class="heading">{index + 1} ". " {lesson.title.as_str()}</span>
                    <span>{lesson.summary.as_str()}</span>
                    <span class="quiet">{lesson.steps.len()} " steps" {size_badge(state, models.into_iter().collect())}</span>
                </button>
            </li>
        }
    };
    view! {
        <h2 class="view-title">"Lessons on live models"</h2>
        <p class="lead">"Each takes a minute or two. The models run in this page, so you can change anything as you go."</p>
        <ol class="lessons">{LESSONS.iter().enumerate().map(card).collect_view()}</ol>
    }
}

#[component]
pub fn Guide(state: State) -> impl IntoView {
    let leave = move || {
        state.lesson.set(None);
        state.view.set(View::Lessons);
    };
    move || {
        let (number, index) = state.lesson.get()?;
        let lesson = LESSONS.get(number)?;
        let (step, is_last) = (lesson.steps.get(index)?, index + 1 == lesson.steps.len());
        let (onward, label) = match (is_last, number + 1 < LESSONS.len()) {
            (false, _) => (Some((number, index + 1)), "Next"),
            (true, true) => (Some((number + 1, 0)), "Next lesson"),
            (true, false) => (None, "Finish"),
        };
        Some(view! {
            <style>{format!("[data-part='{}'] {{ outline: 3px solid var(--spotlight); outline-offset: 4px; border-radius: 0.8rem; }}", step.lights)}</style>
            <section class="guide" aria-labelledby="guide-title">
                <h2 id="guide-title" tabindex="-1">{number + 1} ". " {lesson.title.as_str()} <small>" step " {index + 1} " of " {lesson.steps.len()}</small></h2>
                <p>{step.text.as_str()}</p>
                <div class="bar">
                    <button disabled=index == 0 on:click=move |_| open(state, number, index - 1)>"Back"</button>
                    <button class="primary" on:click=move |_| onward.map_or_else(leave, |(lesson, step)| open(state, lesson, step))>{label}</button>
                    <button on:click=move |_| leave()>"All lessons"</button>
                </div>
            </section>
        })
    }
}
