//! The board with its texts, and the panels that explain them.

use leptos::prelude::*;
use shared::{generate::Measure, metrics::Statistics};

use super::{
    chip::Source,
    examples::Examples,
    graph::FactGraph,
    guide::Guide,
    inside::Inside,
    learning::Learning,
    planners::Planners,
    reads::{Reads, Wordings},
    rows::Rows,
    settings::Controls,
    text::TextCard,
    widgets::When,
};
use crate::{
    page::{
        live::{Live, Shown, Side},
        notebook::Notebook,
    },
    work::View,
};

/// The papers' measures of one text. The verdict above them tells whether it has a violation.
fn measures(live: Live) -> impl IntoView {
    let list = |shown: &Shown| {
        let scores = shown.answer.text.scores.iter().filter(|score| score.0 != Measure::NoViolation);
        let item = |(measure, score): &(Measure, shared::metrics::Mean)| {
            view! { <div><dt>{measure.name()}</dt><dd>{measure.show(score.score())}</dd></div> }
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
pub fn Workspace(live: Live, notebook: Notebook) -> impl IntoView {
    let state = live.state;
    let layout =
        Memo::new(move |_| state.ready_view().filter(|view| matches!(view, View::Compare | View::Learning)));
    let body = move || {
        let layout = layout.get();
        let live = if layout == Some(View::Learning) { Live::new(state, Side::Snapshot) } else { live };
        let other = (layout == Some(View::Compare)).then(|| Live::new(state, Side::Other));
        let texts = match other {
            Some(other) => compared([live, other]),
            None if live.side == Side::Snapshot => view! { <TextCard live /> }.into_any(),
            None => view! { <TextCard live /> <Controls live /> }.into_any(),
        };
        let keep = move |_| {
            let title = match state.view.get_untracked() {
                View::Compare => "A comparison",
                View::Learning => "A model in training",
                _ => "A look inside",
            };
            notebook.keep(notebook.entry(title.to_owned()))
        };
        view! {
            {texts}
            <div class="workbench" class:guided=move || state.lesson.get().is_some()>
                <When is=move || state.ready_view() == Some(View::Inside)><Inside live /></When>
                {(live.side == Side::Snapshot).then(|| view! { <Learning live /> })}
                <Rows source=Source::Facts(live) />
                <aside aria-label="Other plans and the graph">
                    <Planners live />
                    <FactGraph state />
                </aside>
                <div class="explanations">
                    <Reads sides=[live].into_iter().chain(other).collect() />
                    <Wordings live />
                    <When is=move || layout.is_some() || state.view.get() == View::Inside>
                        <button class="backstage" on:click=keep>"Add to my report"</button>
                    </When>
                </div>
            </div>
        }
    };
    view! {
        <Guide notebook />
        <When is=move || state.lesson.get().is_none() && !matches!(state.view.get(), View::Data | View::Learning)>
            <Examples state />
        </When>
        {body}
    }
}
