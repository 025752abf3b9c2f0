//! A button for each of the site's examples.

use leptos::prelude::*;

use super::widgets::size_badge;
use crate::{
    page::state::{State, work_of},
    site::Example,
};

#[component]
pub fn Examples(state: State) -> impl IntoView {
    let button = move |example: &'static Example| {
        let facts = work_of(example).board.facts();
        let is_open = Memo::new(move |_| state.board.with(|board| board.facts() == facts));
        view! {
            <button aria-pressed=move || is_open.get().to_string() on:click=move |_| state.change(None, |work| *work = work_of(example))>
                {example.title.as_str()}
            </button>
        }
    };
    // One download serves all the examples of a model.
    let group = move |examples: &'static [Example]| {
        view! { <div class="group">{size_badge(state, vec![examples[0].model.clone()])} {examples.iter().map(button).collect_view()}</div> }
    };
    let groups = state.site.examples.chunk_by(|a, b| a.model == b.model).map(group).collect_view();
    view! { <div class="examples" role="group" aria-label="Examples">{groups}</div> }
}
