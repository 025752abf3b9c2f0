//! The generated text, with its verdict, its progress or what went wrong.

use crate::{protocol::Answer, site::megabytes};
use leptos::prelude::*;
use shared::{english::listed, generate::ViolationKind};

use super::{
    marks,
    widgets::{sentence, size_badge},
};
use crate::page::{
    browser,
    live::{Live, Shown, Side},
    state::State,
};

fn verdict(shown: &Shown) -> String {
    let response = &shown.answer.text.response;
    let dropped = listed(response.dropped.iter().map(|&fact| shown.name_of(fact)));
    let followed = response.violations.is_empty().then(|| match (dropped.as_str(), shown.is_split()) {
        ("", false) => "✓ Follows your plan.".to_owned(),
        ("", true) => "✓ Follows your order, in shorter sentences.".to_owned(),
        _ => format!("✓ Follows your order, and leaves out {dropped} to fit."),
    });
    followed
        .into_iter()
        .chain(response.notes().skip(response.violations.len()))
        .collect::<Vec<String>>()
        .join(" ")
}

/// What the tick vouches for. Only the writer's wordings are known.
fn checked(answer: &Answer) -> String {
    let response = &answer.text.response;
    match (response.violations.is_empty(), response.wordings.is_empty()) {
        (false, _) => "",
        (true, true) => "Checked: where each value stands, not what is said of it.",
        (true, false) => "Checked: where each value stands, and its wording.",
    }
    .to_owned()
}

fn use_writer(live: Live) -> Option<impl IntoView> {
    let badge = size_badge(live.state, vec![live.other_writer()?]);
    let hand_over = move |_| {
        live.use_writer();
        browser::focus("#output".to_owned());
    };
    Some(view! { <button on:click=hand_over>"Use the writer" {badge}</button> })
}

fn violations(live: Live, id: String) -> Option<impl IntoView> {
    let all = live.shown.with(|shown| Some(shown.as_ref()?.answer.text.response.violations.clone()))?;
    let departures = all.iter().filter(|violation| violation.kind != ViolationKind::UnknownRelation).count();
    let summary = match departures {
        0 => "✗ This model does not know all your facts".to_owned(),
        1 => "✗ Strays from your plan in 1 way".to_owned(),
        _ => format!("✗ Strays from your plan in {departures} ways"),
    };
    let items = all.iter().map(|violation| view! { <li>{violation.message.clone()}</li> }).collect_view();
    (!all.is_empty()).then(|| {
        view! {
            <details id=id class="trouble" open={all.len() <= 2}><summary>{summary}</summary><ul tabindex="0">{items}</ul></details>
            {(departures < all.len()).then(|| use_writer(live))}
        }
    })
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
        move |name: &str| if live.side == Side::Other { format!("other-{name}") } else { name.to_owned() };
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
            {move || live.is_busy.get().then(|| download(live.state, &live.settings.get().model))}
            <p id=id("output") class="output" tabindex="0" aria-live="polite" aria-busy=move || live.is_busy.get().to_string()>{text}</p>
            <div class="status" class:stale=live.is_busy>
                {move || violations(live, id("departures"))}
                <span id=id("verdict") class="verdict">{move || live.shown.with(|shown| shown.as_ref().map(verdict))}</span>
                <small class="checked">{settled(checked)}</small>
                <span id=id("timing") class="timing">{settled(timing)} " " {settled(fallback)}</span>
            </div>
        </section>
    }
}
