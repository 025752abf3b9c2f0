//! A button for each of the site's examples, and for each of the visitor's boards that one has replaced.

use leptos::prelude::*;

use super::Desk;
use crate::{
    page::shell::{browser, widgets::size_badge},
    site::Example,
    work::Work,
};

#[component]
pub fn Examples(desk: Desk) -> impl IntoView {
    let state = desk.state;
    let open = move |work: Work| desk.visit(work, state.view.get_untracked(), None);
    let own = move |(label, work): (String, Work)| {
        let plan = format!("Plan {}", work.board.plan());
        let restore = move |_| {
            open(work.clone());
            browser::focus("#output".to_owned());
        };
        view! { <button class="own" title=plan on:click=restore>"↩\u{fe0e} " {label}</button> }
    };
    let shelved = move || {
        desk.shelf.with(|shelf| shelf.labelled(&desk.given_facts())).into_iter().map(own).collect_view()
    };
    let button = move |example: &'static Example| {
        let facts = example.work().board.facts();
        let is_open = Memo::new(move |_| desk.board.with(|board| board.facts() == facts));
        view! {
            <button aria-pressed=move || is_open.get().to_string() on:click=move |_| open(example.work())>
                {example.title.as_str()}
            </button>
        }
    };
    // One download serves all the examples of a model.
    let group = move |examples: &'static [Example]| {
        view! { <div class="group">{size_badge(state, vec![examples[0].model.clone()])} {examples.iter().map(button).collect_view()}</div> }
    };
    let groups = state.site.examples.chunk_by(|a, b| a.model == b.model).map(group).collect_view();
    // The two rows scroll apart on a phone, so that a far example leaves the visitor's own in sight.
    view! {
        <div class="examples" role="group" aria-label="Examples">{groups}</div>
        <div class="examples shelf" role="group" aria-label="Your earlier boards">{shelved}</div>
    }
}
