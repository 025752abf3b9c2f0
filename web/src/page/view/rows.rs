//! The board: a row for each sentence, one for a new sentence, and a tray for unsaid facts.

use crate::{
    board::{Board, Row},
    site::Kind,
};
use leptos::prelude::*;
use shared::{
    english::humanize,
    facts::slot_key,
    papers::mehta::{SlotSpec, restaurant_schema},
};

use super::{
    chip::{ChipView, Handling, Source, focus},
    drag::{self, Drag},
};
use crate::page::live::Live;

#[component]
pub fn Rows(source: Source) -> impl IntoView {
    let (board, handling) = (source.board(), Handling::default());
    drag::watch(handling.drag);
    let count = Memo::new(move |_| board.with(Board::sentence_count));
    let row_view = move |row: Row| {
        let is_new = move || row == Row::Sentence(count.get());
        let (key, title) = match row {
            Row::Sentence(index) => (index.to_string(), format!("Sentence {}", index + 1)),
            Row::Unsaid => ("unsaid".to_owned(), "Left unsaid".to_owned()),
        };
        let is_target = move || {
            handling.drag.get().and_then(|drag: Drag| drag.target).is_some_and(|(target, _)| target == row)
        };
        let merge = move || {
            let Row::Sentence(index @ 1..) = row else { return None };
            let join = move |_| {
                let first = board.with_untracked(|board| board.ids_in(row)[0]);
                source.change(|board| board.merge(index));
                focus(first, ".grip");
            };
            (!is_new()).then(|| view! { <button class="merge" aria-label=format!("Join sentence {} to the one above", index + 1) on:click=join>"↑ Join"</button> })
        };
        view! {
            <div class="row" data-row=key class:open=move || row == Row::Unsaid || is_new() class:target=is_target>
                <div class="row-head"><h3>{move || if is_new() { "New sentence".to_owned() } else { title.clone() }}</h3> {merge}</div>
                <div class="chips" data-hint=if row == Row::Unsaid { "Drop a fact here to leave it out" } else { "Drop a fact here to give it a sentence" }>
                    <For each=move || board.with(|board| board.ids_in(row)) key=|id| *id let:id>
                        <ChipView source id handling />
                    </For>
                </div>
            </div>
        }
    };
    let is_untouched = move || !source.can_travel(false);
    view! {
        <section class="board" class:untouched=is_untouched data-part="board" aria-labelledby="plan-title">
            <div class="bar">
                <h2 id="plan-title">"Your plan"</h2>
                <span class="invitation">"Drag a fact by its dots, and the text follows."</span>
                <span id="how" class="unseen">"Arrow keys move it, and Enter lists its moves."</span>
                // A button that became disabled would lose the focus.
                <button id="undo" aria-disabled=move || is_untouched().to_string() on:click=move |_| source.travel(false)>"Undo"</button>
                <button aria-disabled=move || (!source.can_travel(true)).to_string() on:click=move |_| source.travel(true)>"Redo"</button>
            </div>
            <For each=move || 0..=count.get() key=|index| *index let:index>{row_view(Row::Sentence(index))}</For>
            {row_view(Row::Unsaid)}
            {if let Source::Facts(live) = source { Some(view! { <AddFact live /> }) } else { None }}
        </section>
    }
}

#[component]
fn AddFact(live: Live) -> impl IntoView {
    let state = live.state;
    let button = move |label: String, relation: String, value: String| {
        let add = move |_| {
            let hands_over = relation.is_empty() && untrack(|| live.kind() == Some(Kind::Lstm));
            if hands_over {
                live.use_writer();
            }
            state.change_board(None, |board| {
                focus(
                    board.add(&relation, &value),
                    "input:placeholder-shown, select, input[aria-label$=' value']",
                )
            });
            if hands_over {
                state
                    .notice
                    .set("The writer has taken over, since an LSTM knows only its own slots.".to_owned());
            }
        };
        view! { <button on:click=add>"+ " {label}</button> }
    };
    let missing = Memo::new(move |_| {
        let is_missing = |spec: &SlotSpec| {
            state.board.with(|board| {
                board.chips().iter().all(|chip| slot_key(&chip.relation) != slot_key(&spec.name))
            })
        };
        let has_schema = live.kind() == Some(Kind::Lstm) && !state.board.with(|board| board.has_triples);
        has_schema
            .then(|| restaurant_schema().slots.into_iter().filter(is_missing).collect::<Vec<SlotSpec>>())
    });
    let of_spec = move |spec: SlotSpec| {
        let value = spec.values.first().map_or("The Old Mill", String::as_str).to_owned();
        button(humanize(&spec.name), spec.name, value)
    };
    let buttons = move || {
        let takes_any = missing.with(Option::is_none) || live.other_writer().is_some();
        let own = takes_any.then(|| button("fact".to_owned(), String::new(), String::new()));
        missing.get().into_iter().flatten().map(of_spec).chain(own).collect_view()
    };
    let waiting = move || {
        let finished = state.finished.with(|board| board.chips().len());
        let is_waiting = state.board.with(|board| board.chips().len() > finished);
        is_waiting.then(|| format!("Fact {} is said once it is filled in.", finished + 1))
    };
    view! { <div class="bar backstage">{buttons} <span class="quiet" role="status">{waiting}</span></div> }
}
