//! Two texts of the same facts and plan, each with its own settings and measures.

use leptos::prelude::*;

use super::{settings::Controls, text::TextCard};
use crate::page::live::{Live, Side};

#[component]
pub fn Compare(live: Live) -> impl IntoView {
    let side = |(live, name): (Live, &'static str)| {
        let measure = |(name, value): (String, String)| view! { <div><dt>{name}</dt><dd>{value}</dd></div> };
        let measures = move || {
            live.shown.get().map(|shown| shown.answer.measures.into_iter().map(measure).collect_view())
        };
        view! {
            <div class="side" role="group" aria-label=name>
                <Controls live />
                <TextCard live />
                <dl class="measures" data-part="measures">{measures}</dl>
            </div>
        }
    };
    view! { <div class="compare">{[(live, "First side"), (Live::new(live.state, Side::Other), "Second side")].map(side)}</div> }
}
