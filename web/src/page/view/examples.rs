//! A button for each of the site's examples, and for each of the visitor's boards that one has replaced.

use leptos::prelude::*;

use super::widgets::size_badge;
use crate::{
    page::{
        address, browser, shelf,
        state::{State, work_of},
    },
    site::Example,
    work::Work,
};

#[component]
pub fn Examples(state: State) -> impl IntoView {
    let open = move |work: Work| address::visit(state, work, state.view.get_untracked(), None);
    let own = move |work: Work| {
        let first = work.board.chips().first().cloned().unwrap_or_default();
        let name = if work.board.has_triples { first.subject } else { first.value };
        let restore = move |_| {
            open(work.clone());
            browser::focus("#output".to_owned());
        };
        view! { <button class="own" on:click=restore>"↩\u{fe0e} Yours: " {name}</button> }
    };
    let button = move |example: &'static Example| {
        let facts = work_of(example).board.facts();
        let is_open = Memo::new(move |_| state.board.with(|board| board.facts() == facts));
        view! {
            <button aria-pressed=move || is_open.get().to_string() on:click=move |_| open(work_of(example))>
                {example.title.as_str()}
            </button>
        }
    };
    // One download serves all the examples of a model.
    let group = move |examples: &'static [Example]| {
        view! { <div class="group">{size_badge(state, vec![examples[0].model.clone()])} {examples.iter().map(button).collect_view()}</div> }
    };
    let groups = state.site.examples.chunk_by(|a, b| a.model == b.model).map(group).collect_view();
    view! { <div class="examples" role="group" aria-label="Examples">{move || shelf::boards(state).into_iter().map(own).collect_view()} {groups}</div> }
}
