//! The card that guides the visitor through a lesson, and takes their answers.

use leptos::prelude::*;
use shared::lessons::Step;

use super::Lab;
use crate::{
    page::shell::{
        browser,
        widgets::{When, effect},
    },
    report::Entry,
    work::{View, scene},
};

pub fn open(lab: Lab, lesson: usize, step: usize) {
    lab.state.navigate(&|| {
        lab.is_revealed.set(false);
        lab.inspection.picked.set(None);
        match scene(&lab.state.site.lessons[lesson], step) {
            Some((work, view)) => lab.desk.show(work, view, Some((lesson, step))),
            None => lab.show_table((lesson, step), None),
        }
    });
    browser::start_at("#guide-title");
}

/// The visitor's own board comes back in place of a lesson's.
fn leave(lab: Lab) {
    match lab.desk.shelf.get_untracked().boards().first().filter(|_| !lab.desk.is_visitors()) {
        Some(own) => lab.desk.visit(own.clone(), View::Lessons, None),
        None => lab.state.go_to(View::Lessons),
    }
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

/// A prediction hides the texts until it is made, and cannot be changed once they are shown.
fn question(lab: Lab, title: String, step: &'static Step) -> Option<impl IntoView> {
    let (asked, title, notebook) = (step.asks()?, StoredValue::new(title), lab.notebook);
    let kept = move || notebook.report.with(|report| report.answer(&title.get_value(), asked).cloned());
    let answer = Memo::new(move |_| kept().map(|entry| entry.written).unwrap_or_default());
    // An answer from an earlier visit keeps the plan and the texts that it was about.
    let settled = untrack(kept).filter(|entry| !entry.is_veiled).map(|entry| entry.id);
    let is_veiled = move || step.predict.is_some() && settled.is_none() && !lab.is_revealed.get();
    let is_closed = move || step.predict.is_some() && !is_veiled();
    let lacks_texts = RwSignal::new(false);
    let give = move |written: String| {
        if let Some(id) = settled {
            return notebook.change(&|report| report.edit(id, |entry| entry.written.clone_from(&written)));
        }
        let (is_veiled, texts) = untrack(|| (is_veiled(), lab.texts_shown()));
        lacks_texts.set(!is_veiled && texts.is_none());
        let entry = Entry {
            question: asked.to_owned(),
            written,
            is_prediction: step.predict.is_some(),
            is_veiled,
            ..lab.entry(title.get_value(), texts.filter(|_| !is_veiled).unwrap_or_default())
        };
        notebook.change(&|report| report.add(entry.clone()));
    };
    // The answer may have come before the model.
    effect(move || {
        _ = (lacks_texts.get() && lab.texts_shown().is_some()).then(|| give(answer.get_untracked()))
    });
    let choice = move |choice: &'static String| {
        view! { <button disabled=is_closed aria-pressed=move || (answer.get() == *choice).to_string() on:click=move |_| give(choice.clone())>{choice.as_str()}</button> }
    };
    let reveal = move |_| {
        lab.is_revealed.set(true);
        untrack(kept).into_iter().for_each(|entry| give(entry.written));
        browser::focus("#output".to_owned());
    };
    Some(view! {
        <div class="question bar" class:veiling=is_veiled role="group" aria-labelledby="question">
            <b id="question">{step.predict.is_some().then_some("Predict: ")} {asked}</b>
            {step.choices.iter().map(choice).collect_view()}
            {step.choices.is_empty().then(|| view! {
                <textarea rows="1" aria-labelledby="question" placeholder="Your answer" readonly=is_closed prop:value=answer on:input:target=move |event| give(event.target().value()) />
            })}
            <When is=is_veiled><button class="primary" on:click=reveal>"Reveal"</button></When>
            {move || notebook.is_unsaved.get().then(|| view! { <span class="trouble">"This browser will not keep your answers. Download your report before you leave."</span> })}
        </div>
    })
}

#[component]
pub fn Guide(lab: Lab) -> impl IntoView {
    let state = lab.state;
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
                {question(lab, format!("{}, step {}", lesson.title, index + 1), step)}
                <div class="steps bar">
                    <button disabled=index == 0 on:click=move |_| open(lab, number, index - 1)>"Back"</button>
                    <button class="primary" on:click=move |_| onward.map_or_else(|| leave(lab), |(lesson, step)| open(lab, lesson, step))>{label}</button>
                    <button on:click=move |_| leave(lab)>"All lessons"</button>
                </div>
            </section>
        })
    }
}
