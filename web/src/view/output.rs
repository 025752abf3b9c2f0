//! The generated text, coloured by fact, and every way in which it departs from the plan.

use leptos::prelude::*;
use shared::{notation, tokenizer::capitalized};

use super::{
    colour,
    state::{Shown, State},
};

#[component]
pub fn Output(state: State) -> impl IntoView {
    let of_shown =
        move |describe: fn(&Shown) -> String| move || state.shown.with(|shown| shown.as_ref().map(describe));
    let violations = move || {
        let violations = state.shown.get()?.answer.response.violations;
        (!violations.is_empty()).then(|| {
            let items = violations.into_iter().map(|violation| view! { <li>{violation.message}</li> }).collect_view();
            view! { <div id="departures" class="trouble"><strong>"The model strayed from your plan:"</strong><ul>{items}</ul></div> }
        })
    };
    let download = move || {
        state.download.get().map(|(bytes, total)| {
            format!("Downloading the model: {:.0} of {:.0} MB", bytes as f64 / 1e6, total as f64 / 1e6)
        })
    };
    view! {
        <section class="result" aria-label="Generated text">
            {move || state.error.get().map(|error| view! { <p class="trouble" role="alert">{capitalized(&error)} "."</p> })}
            <p id="output" aria-live="polite" aria-busy=move || state.is_busy.get().to_string()>
                {move || state.shown.with(|shown| shown.as_ref().map(marked_text))}
            </p>
            {violations}
            <footer class="quiet">
                <span id="verdict">{move || download().or_else(of_shown(verdict))}</span>
                <span>{of_shown(|shown| format!("{} words in {:.0} ms", shown.answer.response.words, shown.answer.milliseconds))}</span>
            </footer>
        </section>
    }
}

fn verdict(shown: &Shown) -> String {
    let response = &shown.answer.response;
    let followed = if response.violations.is_empty() { "✓ Follows your plan." } else { "" };
    let plain = response
        .plain_sentences
        .iter()
        .map(|number| format!(" Sentence {number} fell back to plain wording."));
    std::iter::once(followed.to_owned()).chain(plain).collect()
}

fn marked_text(shown: &Shown) -> impl IntoView + use<> {
    let response = &shown.answer.response;
    let label = |(index, c): (usize, char)| {
        let covers = |[start, end]: [usize; 2]| (start..end).contains(&index);
        let chip = response
            .mentions
            .iter()
            .find(|mention| covers(mention.span))
            .and_then(|mention| shown.chip_of(mention.fact));
        ((chip, response.violations.iter().any(|violation| violation.span.is_some_and(covers))), c)
    };
    let labelled: Vec<_> = response.text.chars().enumerate().map(label).collect();
    let run = |run: &[((Option<usize>, bool), char)]| {
        let text: String = run.iter().map(|(_, c)| c).collect();
        match run[0].0 {
            (None, false) => text.into_any(),
            (chip, is_astray) => {
                view! { <mark style=chip.map(colour) data-chip=chip class:astray=is_astray>{text}</mark> }
                    .into_any()
            }
        }
    };
    labelled.chunk_by(|a, b| a.0 == b.0).map(run).collect_view()
}

#[component]
pub fn Notation(state: State) -> impl IntoView {
    let written =
        move || state.request().read().ok().and_then(|(facts, plan)| Some(notation::write(&facts, &plan?)));
    view! {
        <details>
            <summary class="quiet">"The plan in writing"</summary>
            <p class="quiet">"As the command line takes it:"</p>
            <pre id="plan">{move || state.board.with(|board| board.plan())}</pre>
            <p class="quiet">"In the notation of Mehta et al. (2019) for a record, or of Leng et al. (2020) for triples:"</p>
            <pre id="notation">{written}</pre>
        </details>
    }
}
