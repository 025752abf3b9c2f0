//! Where the model looked at each step, what it would have liked to write, and what the mask removed.

use leptos::prelude::*;
use shared::inspect::{Choice, InputToken, Pass, PassStep};

use super::{Inspection, reads::spelled, state::is_overruled};
use crate::page::{
    board::Shown,
    shell::widgets::{When, colour},
};

/// A smaller share of attention is shown by its colour alone.
const LEAST_FIGURE: f32 = 0.05;

fn percent(share: f32) -> String {
    if share < 0.001 { "<0.1%".to_owned() } else { format!("{:.1}%", 100.0 * share) }
}

/// The token that is being looked into, as a report's rows.
#[inline(never)]
pub fn account(inspection: Inspection) -> Option<Vec<Vec<String>>> {
    let (_, index, pass) = inspection.shown()?;
    let step = pass.steps.get(index)?;
    let share =
        |text: &str, share: f32, note: &str| format!("{} {}{note}", spelled(text, &pass), percent(share));
    let attended = pass.input.iter().zip(&step.attention).filter(|(_, share)| **share >= LEAST_FIGURE);
    let attended: Vec<String> = attended.map(|(token, &own)| share(&token.text, own, "")).collect();
    let choice = |own: &Choice| {
        share(&own.text, own.probability, if own.is_allowed { "" } else { " (removed by the mask)" })
    };
    Some(vec![
        vec![format!("Token {}", index + 1), spelled(&step.written.text, &pass)],
        vec!["Its attention".to_owned(), attended.join(", ")],
        vec![
            "Likeliest tokens".to_owned(),
            step.likeliest.iter().map(choice).collect::<Vec<String>>().join(", "),
        ],
    ])
}

fn heat_map(
    shown: &Shown,
    pass: &Pass,
    chosen: Memo<usize>,
    choose: impl Fn(usize) + Copy + 'static,
) -> AnyView {
    let column = |token: &InputToken| {
        let chip = token.fact.and_then(|fact| shown.chip_of(fact));
        view! { <th scope="col"><span class="token" data-chip=chip style=chip.map(colour)>{spelled(&token.text, pass)}</span></th> }
    };
    let row = |(index, step): (usize, &PassStep)| {
        let cell = |&share: &f32| {
            view! { <td style=format!("--heat: {share:.2}")><span class:unseen={share < LEAST_FIGURE}>{format!("{:.0}", 100.0 * share)}</span></td> }
        };
        view! {
            <tr class:chosen=move || chosen.get() == index on:click=move |_| choose(index)>
                <th scope="row">
                    <button aria-pressed=move || (chosen.get() == index).to_string() on:focus=move |_| choose(index)>
                        {is_overruled(step).then(|| view! { <span class="trouble" role="img" aria-label="overruled by the mask">"✗ "</span> })}
                        {spelled(&step.written.text, pass)}
                    </button>
                </th>
                {step.attention.iter().map(cell).collect_view()}
            </tr>
        }
    };
    view! {
        <div class="scroller">
            <table class="heat">
                <caption class="unseen">"The percentage of attention from each written token to each token of the input"</caption>
                <thead><tr><td />{pass.input.iter().map(column).collect_view()}</tr></thead>
                <tbody>{pass.steps.iter().enumerate().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn choices(pass: &Pass, index: usize) -> Option<impl IntoView + use<>> {
    let step = pass.steps.get(index)?;
    let item = |choice: &Choice| {
        let note = if *choice == step.written {
            "✓ written"
        } else if choice.is_allowed {
            ""
        } else {
            "✗ removed by the mask"
        };
        let share = percent(choice.probability);
        view! {
            <li class:removed=!choice.is_allowed style=format!("--share: {:.1}%", 100.0 * choice.probability)>
                <code>{spelled(&choice.text, pass)}</code> <small>{note}</small> <span>{share}</span>
            </li>
        }
    };
    let unlisted = (!step.likeliest.contains(&step.written)).then_some(&step.written);
    let before: Vec<String> =
        pass.steps[..index].iter().map(|step| spelled(&step.written.text, pass)).collect();
    Some(view! {
        <h3>"Likeliest tokens at step " {index + 1}</h3>
        <p class="so-far"><code>{before.join(" ")} " ▁"</code></p>
        <ol class="choices">{step.likeliest.iter().chain(unlisted).map(item).collect_view()}</ol>
    })
}

#[component]
pub fn Inside(inspection: Inspection) -> impl IntoView {
    let (live, shown) = (inspection.live, Memo::new(move |_| inspection.shown()));
    let count = Memo::new(move |_| {
        live.shown.with(|shown| shown.as_ref().map_or(0, |shown| shown.answer.text.passes.len()))
    });
    let current = Memo::new(move |_| shown.with(|shown| shown.as_ref().map_or(0, |shown| shown.0)));
    let chosen = Memo::new(move |_| shown.with(|shown| shown.as_ref().map_or(0, |shown| shown.1)));
    let pass = Memo::new(move |_| shown.get().map(|shown| shown.2).filter(|pass| !pass.steps.is_empty()));
    let choose = move |step| inspection.picked.set(Some((current.get_untracked(), step)));
    let is_plain = move || shown.with(|shown| shown.as_ref().is_some_and(|shown| shown.2.input.is_empty()));
    let tab = move |index: usize| {
        view! { <button aria-pressed=move || (current.get() == index).to_string() on:click=move |_| inspection.picked.set(Some((index, 0)))>"Sentence " {index + 1}</button> }
    };
    view! {
        <section class="panel inside" data-part="inside" aria-labelledby="inside-title">
            <div class="bar">
                <h2 id="inside-title">"Where the model looks"</h2>
                <span class="legend quiet">"0%" <span /> "100% of a row's attention"</span>
                {move || (count.get() > 1).then(|| (0..count.get()).map(tab).collect_view())}
            </div>
            <p class="quiet backstage">
                "Each row is a token that it wrote, and each column one that it read. A figure is the percentage of the row's attention, as a mean over layers and heads. \
                 Pick a row to see what else it might have written. A token in angle brackets stands for a value, and END closes an input or a text. \
                 The mask strikes out tokens that may not come next: for the writer, all that its grammar forbids there. A ✗ shows where it overruled the model."
            </p>
            <When is=is_plain><p>"The model had no part in this sentence: its wordings are joined plainly."</p></When>
            <div class="inside-grid" class:stale=live.is_busy>
                {move || live.shown.with(|shown| Some(heat_map(shown.as_ref()?, &pass.get()?, chosen, choose)))}
                <div class="step">{move || choices(&pass.get()?, chosen.get())}</div>
            </div>
        </section>
    }
}
