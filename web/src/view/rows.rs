//! The board: a row for each sentence, one for a new sentence, and one for unsaid facts.

use leptos::prelude::*;

use super::{chip::ChipView, drag::Drag, state::State};
use crate::board::{Board, Row};

#[component]
pub fn Rows(state: State) -> impl IntoView {
    let drag: RwSignal<Option<Drag>> = RwSignal::new(None);
    let announcement = RwSignal::new(String::new());
    let row_view = move |row: Row| {
        let is_new = move || row == Row::Sentence(state.board.with(Board::sentence_count));
        let (key, title) = match row {
            Row::Sentence(index) => (index.to_string(), format!("Sentence {}", index + 1)),
            Row::Unsaid => ("unsaid".to_owned(), "Left unsaid".to_owned()),
        };
        let is_target =
            move || drag.get().and_then(|drag| drag.target).is_some_and(|(target, _)| target == row);
        view! {
            <div class="row" data-row=key class:open=move || row == Row::Unsaid || is_new() class:target=is_target>
                <h3>{move || if is_new() { "New sentence".to_owned() } else { title.clone() }}</h3>
                <For each=move || state.board.with(|board| board.ids_in(row)) key=|id| *id let:id>
                    <ChipView state id drag announcement />
                </For>
            </div>
        }
    };
    view! {
        <section class="board" aria-label="Plan">
            <For each=move || 0..=state.board.with(Board::sentence_count) key=|index| *index let:index>
                {row_view(Row::Sentence(index))}
            </For>
            {row_view(Row::Unsaid)}
            <p class="unseen" role="status">{announcement}</p>
        </section>
    }
}
