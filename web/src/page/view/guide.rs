//! The card that guides the visitor through a lesson, and takes their answers.

use leptos::prelude::*;
use shared::lessons::Step;

use super::widgets::When;
use crate::{
    page::{address, browser, notebook::Notebook, shelf, state::State},
    report::Entry,
    work::{View, scene},
};

pub fn open(state: State, lesson: usize, step: usize) {
    let (work, view) = scene(&state.site.lessons[lesson], step);
    address::visit(state, work, view, Some((lesson, step)));
    window().scroll_to_with_x_and_y(0.0, 0.0);
    browser::focus("#guide-title".to_owned());
}

/// The visitor's own board comes back.
fn leave(state: State) {
    let own = untrack(|| shelf::boards(state)).into_iter().next();
    address::visit(state, own.unwrap_or_else(|| state.work.get_untracked()), View::Lessons, None);
    browser::focus("#lessons-title".to_owned());
}

/// Outlines each part that the step points at. In a presentation, only those panels stand beside the board.
fn spotlights(step: &Step) -> String {
    let rule = |part| {
        let part = serde_json::to_string(part).expect("a part is a word");
        format!(
            "[data-part={part}] {{ outline: 3px solid var(--spotlight); outline-offset: 2px; border-radius: 0.8rem; --beside: grid; }}"
        )
    };
    step.lights.iter().map(rule).collect()
}

/// A prediction hides the texts until it is made, and cannot be changed here once they are shown.
fn question(notebook: Notebook, title: String, step: &'static Step) -> Option<impl IntoView> {
    let (asked, title) = (step.asks()?, StoredValue::new(title));
    let answer = Memo::new(move |_| {
        let written =
            |report: &crate::report::Report| Some(report.answer(&title.get_value(), asked)?.written.clone());
        notebook.report.with(written).unwrap_or_default()
    });
    let is_veiled = RwSignal::new(step.predict.is_some() && answer.get_untracked().is_empty());
    let is_closed = move || step.predict.is_some() && !is_veiled.get();
    let give = move |written: String| {
        let entry = Entry { question: asked.to_owned(), written, ..notebook.entry(title.get_value()) };
        notebook.change(|report| report.add(entry));
    };
    let choice = move |choice: &'static String| {
        view! { <button disabled=is_closed aria-pressed=move || (answer.get() == *choice).to_string() on:click=move |_| give(choice.clone())>{choice.as_str()}</button> }
    };
    let reveal = move |_| {
        is_veiled.set(false);
        browser::focus("#output".to_owned());
    };
    Some(view! {
        <div class="question bar" class:veiling=is_veiled role="group" aria-labelledby="question">
            <b id="question">{step.predict.is_some().then_some("Predict: ")} {asked}</b>
            {step.choices.iter().map(choice).collect_view()}
            {step.choices.is_empty().then(|| view! {
                <textarea rows="1" aria-labelledby="question" placeholder="Your answer" readonly=is_closed prop:value=answer on:input:target=move |event| give(event.target().value()) />
            })}
            <When is=move || is_veiled.get()><button class="primary" on:click=reveal>"Reveal"</button></When>
            {move || notebook.is_unsaved.get().then(|| view! { <span class="trouble">"This browser will not keep your answers. Download your report before you leave."</span> })}
        </div>
    })
}

#[component]
pub fn Guide(notebook: Notebook) -> impl IntoView {
    let state = notebook.state;
    let (lessons, place) = (&state.site.lessons, Memo::new(move |_| state.lesson.get()));
    move || {
        let (number, index) = place.get()?;
        let (lesson, step) = (&lessons[number], &lessons[number].steps[index]);
        let (onward, label) = match (index + 1 == lesson.steps.len(), number + 1 < lessons.len()) {
            (false, _) => (Some((number, index + 1)), "Next"),
            (true, true) => (Some((number + 1, 0)), "Next lesson"),
            (true, false) => (None, "Finish"),
        };
        Some(view! {
            <style>{spotlights(step)}</style>
            <section class="guide" aria-labelledby="guide-title">
                <h2 id="guide-title" tabindex="-1">{number + 1} ". " {lesson.title.as_str()} <small>" step " {index + 1} " of " {lesson.steps.len()}</small></h2>
                <p>{step.text.as_str()}</p>
                {question(notebook, format!("{}, step {}", lesson.title, index + 1), step)}
                <div class="steps bar">
                    <button disabled=index == 0 on:click=move |_| open(state, number, index - 1)>"Back"</button>
                    <button class="primary" on:click=move |_| onward.map_or_else(|| leave(state), |(lesson, step)| open(state, lesson, step))>{label}</button>
                    <button on:click=move |_| leave(state)>"All lessons"</button>
                </div>
            </section>
        })
    }
}
