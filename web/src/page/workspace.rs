//! The board with its texts, and the panels that explain them.

use leptos::prelude::*;
use shared::{generate::Measure, metrics::Statistics};

use super::{
    board::{
        Beside, Live, Shown, examples::Examples, planners::Planners, rows::Rows, settings::Controls,
        text::TextCard,
    },
    inspect::{
        graph::FactGraph,
        inside::Inside,
        reads::{Reads, Wordings},
    },
    lab::{Lab, learning::Learning},
    shell::widgets::When,
};
use crate::{experiment::Quantity, work::View};

/// The papers' measures of one text. The verdict above them tells whether it has a violation.
fn measures(live: Live) -> impl IntoView {
    let list = |shown: &Shown| {
        let scores = shown.answer.text.scores.iter().filter(|score| score.0 != Measure::NoViolation);
        let item = |(measure, score): &(Measure, shared::metrics::Mean)| {
            view! { <div><dt>{measure.name()}</dt><dd>{Quantity::Control(*measure).show(score.score())}</dd></div> }
        };
        scores.map(item).collect_view()
    };
    view! { <dl class="measures" class:stale=live.is_busy data-part="measures">{move || live.shown.with(|shown| shown.as_ref().map(list))}</dl> }
}

fn compared(sides: [Live; 2]) -> AnyView {
    let side = |(live, name): (Live, &'static str)| {
        view! { <div class="side" role="group" aria-label=name><Controls live /> <TextCard live /> {measures(live)}</div> }
    };
    view! { <div class="compare">{[(sides[0], "First side"), (sides[1], "Second side")].map(side)}</div> }
        .into_any()
}

#[component]
pub fn Workspace(lab: Lab, beside: Beside) -> impl IntoView {
    let state = lab.state;
    let layout =
        Memo::new(move |_| state.ready_view().filter(|view| matches!(view, View::Compare | View::Learning)));
    let body = move || {
        let layout = layout.get();
        let sides = lab.shown_sides(layout);
        let live = sides[0];
        let texts = match layout {
            Some(View::Compare) => (compared(lab.sides), beside.view()).into_any(),
            Some(_) => view! { <TextCard live /> }.into_any(),
            None => view! { <TextCard live beside /> <Controls live /> }.into_any(),
        };
        let keep = move |_| {
            let title = match state.view.get_untracked() {
                View::Compare => "A comparison",
                View::Learning => "A model in training",
                _ => "A look inside",
            };
            untrack(|| lab.texts_shown())
                .into_iter()
                .for_each(|texts| lab.keep(lab.entry(title.to_owned(), texts)))
        };
        view! {
            {texts}
            <div class="workbench" class:guided=move || state.lesson.get().is_some()>
                <When is=move || state.ready_view() == Some(View::Inside)><Inside inspection=lab.inspection /></When>
                {(layout == Some(View::Learning)).then(|| view! { <Learning lab /> })}
                <Rows source=live />
                <aside aria-label="Other plans and the graph">
                    <Planners live />
                    <FactGraph desk=lab.desk />
                </aside>
                <div class="explanations">
                    <Reads sides />
                    <Wordings live />
                    <When is=move || layout.is_some() || state.view.get() == View::Inside>
                        <button class="backstage" disabled=move || lab.texts_shown().is_none() on:click=keep>"Add to my report"</button>
                    </When>
                </div>
            </div>
        }
    };
    view! {
        <When is=move || state.lesson.get().is_none() && !matches!(state.view.get(), View::Data | View::Learning)>
            <Examples desk=lab.desk />
        </When>
        {body}
    }
}
