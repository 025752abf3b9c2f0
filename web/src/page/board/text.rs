//! The generated text, with its verdict, its progress or what went wrong.

use leptos::prelude::*;

use super::{Beside, Live, Shown, Side, marks};
use crate::{
    page::shell::{
        State, browser,
        widgets::{sentence, size_badge},
    },
    protocol::Answer,
    site::megabytes,
    verdict::Standing,
};

pub(super) fn use_writer(live: Live) -> Option<AnyView> {
    let badge = size_badge(live.desk.state, vec![live.other_writer()?]);
    let hand_over = move |_| {
        live.use_writer();
        browser::focus("#output".to_owned());
    };
    Some(view! { <button on:click=hand_over>"Use the writer" {badge}</button> }.into_any())
}

fn violations(live: Live, shown: &Shown) -> Option<AnyView> {
    let all = &shown.answer.text.response.violations;
    let items = all.iter().map(|violation| view! { <li>{violation.message.clone()}</li> }).collect_view();
    (shown.verdict.standing == Standing::Strays).then(|| {
        view! { <details id=live.id("departures") class="trouble" open={all.len() <= 2}><summary>{shown.verdict.line.clone()}</summary><ul tabindex="0">{items}</ul></details> }.into_any()
    })
}

/// The verdict of a text that has no violation, and the notes that are none.
fn verdict(shown: &Shown) -> String {
    let response = &shown.answer.text.response;
    let line = (shown.verdict.standing != Standing::Strays).then(|| shown.verdict.line.clone());
    line.into_iter()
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
    let (state, failure, settings) = (live.desk.state, live.failure.get()?, live.settings.get());
    let is_wrong_model = live.desk.facts().is_some_and(|facts| !state.can_read(&settings.model, &facts));
    let use_writer = is_wrong_model.then(|| use_writer(live));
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
        "Downloading “{}”: {:.0} of {}. The browser may keep it for next time.",
        model.label(),
        (total - left) as f64 / 1e6,
        megabytes(total)
    );
    (left > 0)
        .then(|| view! { <label class="download"><progress max=total value=total - left /> {label}</label> })
}

#[component]
pub fn TextCard(live: Live, #[prop(optional)] beside: Option<Beside>) -> impl IntoView {
    let has_tick = move || {
        live.shown
            .with(|shown| shown.as_ref().is_some_and(|shown| shown.verdict.standing == Standing::Follows))
    };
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
    let fallback = |answer: &Answer| {
        answer
            .fallback
            .as_ref()
            .map(|cause| format!("WebGPU is not in use, because {cause}."))
            .unwrap_or_default()
    };
    view! {
        <section class="text-card" class:waiting=move || live.is_busy.get() && live.drafts.with(Vec::is_empty) data-part="text" aria-label=if live.side == Side::Other { "Compared text" } else { "Generated text" }>
            {move || trouble(live)}
            {move || live.is_busy.get().then(|| download(live.desk.state, &live.settings.get().model))}
            <p id=live.id("output") class="output" tabindex="0" aria-live="polite" aria-busy=move || live.is_busy.get().to_string()>{text}</p>
            <div class="status" class:stale=live.is_busy>
                {move || live.shown.with(|shown| violations(live, shown.as_ref()?))}
                <span id=live.id("verdict") class="verdict" class:ticked=has_tick>{move || live.shown.with(|shown| shown.as_ref().map(verdict))}</span>
                <small class="checked">{move || has_tick().then_some("Checked: where each value stands, and its wording.")}</small>
                <span id=live.id("timing") class="timing">{settled(timing)} " " {settled(fallback)}</span>
            </div>
            {beside.map(Beside::view)}
        </section>
    }
}
