//! The generated text, with its verdict, its progress or what went wrong.

use crate::{protocol::Answer, site::megabytes, work::Settings};
use leptos::prelude::*;

use super::{
    marks,
    widgets::{sentence, size_badge},
};
use crate::page::{
    live::{Live, Side},
    state::State,
};

fn verdict(answer: &Answer) -> String {
    let response = &answer.text.response;
    let followed = response.violations.is_empty().then(|| "✓ Follows your plan.".to_owned());
    followed
        .into_iter()
        .chain(response.notes().skip(response.violations.len()))
        .collect::<Vec<String>>()
        .join(" ")
}

fn timing(answer: &Answer) -> String {
    let (passes, words) = (&answer.text.passes, answer.text.response.words);
    let rewritten = passes.iter().filter(|pass| pass.is_rewritten).count();
    let reused = if rewritten < passes.len() {
        format!(", {rewritten} of {} sentences rewritten", passes.len())
    } else {
        String::new()
    };
    format!("{words} words in {:.0} ms on {}{reused}", answer.milliseconds, answer.backend)
}

fn trouble(live: Live) -> Option<impl IntoView> {
    let (state, failure, settings) = (live.state, live.failure.get()?, live.settings.get());
    let is_wrong_model = state.facts().is_some_and(|facts| !state.can_read(&settings.model, &facts));
    let use_writer = state.writer().filter(|_| is_wrong_model).map(|writer| {
        let badge = size_badge(state, vec![writer.clone()]);
        view! { <button on:click=move |_| live.change(None, |settings| *settings = Settings::of(&writer))>"Use the writer" {badge}</button> }
    });
    let retry = failure.is_transient.then(|| view! { <button on:click=move |_| state.attempts.update(|count| *count += 1)>"Try again"</button> });
    Some(
        view! { <div class="bar"><p class="trouble" role="alert">{sentence(&failure.message)}</p> {use_writer} {retry}</div> },
    )
}

/// The progress of a model that is being waited for.
pub fn download(state: State, model: &str) -> Option<impl IntoView + use<>> {
    let model = state.model(model)?;
    let (left, total) = (state.bytes_to_fetch(&model.name), model.manifest.bytes());
    let label = format!(
        "Downloading “{}”: {:.0} of {}. It is kept for next time.",
        model.label(),
        (total - left) as f64 / 1e6,
        megabytes(total)
    );
    (left > 0)
        .then(|| view! { <label class="download"><progress max=total value=total - left /> {label}</label> })
}

#[component]
pub fn TextCard(live: Live) -> impl IntoView {
    let id =
        move |name: &str| if live.side == Side::Main { name.to_owned() } else { format!("other-{name}") };
    let text = move || {
        let drafts = live.drafts.get();
        live.shown.with(|shown| {
            if drafts.is_empty() {
                shown.as_ref().map(marks::whole)
            } else {
                Some(marks::drafts(&drafts, shown.as_ref()))
            }
        })
    };
    let settled = move |describe: fn(&Answer) -> String| {
        move || live.shown.with(|shown| shown.as_ref().map(|shown| describe(&shown.answer)))
    };
    let violations = move || {
        let violations =
            live.shown.with(|shown| Some(shown.as_ref()?.answer.text.response.violations.clone()))?;
        let items =
            violations.iter().map(|violation| view! { <li>{violation.message.clone()}</li> }).collect_view();
        let summary = format!(
            "✗ Strays from your plan in {} way{}",
            violations.len(),
            if violations.len() == 1 { "" } else { "s" }
        );
        (!violations.is_empty()).then(|| view! { <details id=id("departures") class="trouble" open={violations.len() <= 2}><summary>{summary}</summary><ul>{items}</ul></details> })
    };
    let fallback = |answer: &Answer| {
        answer
            .fallback
            .as_ref()
            .map(|cause| format!("WebGPU is not in use, because {cause}."))
            .unwrap_or_default()
    };
    view! {
        <section class="text-card" class:waiting=move || live.is_busy.get() && live.drafts.with(Vec::is_empty) aria-label=if live.side == Side::Main { "Generated text" } else { "Compared text" }>
            {move || trouble(live)}
            {move || live.is_busy.get().then(|| download(live.state, &live.settings.get().model))}
            <p id=id("output") class="output" tabindex="0" aria-live="polite" aria-busy=move || live.is_busy.get().to_string()>{text}</p>
            <div class="status" class:stale=live.is_busy>
                {violations}
                <span id=id("verdict") class="verdict">{settled(verdict)}</span>
                <span id=id("timing") class="timing">{settled(timing)} " " {settled(fallback)}</span>
            </div>
        </section>
    }
}
