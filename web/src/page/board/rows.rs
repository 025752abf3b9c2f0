//! The board: a row for each sentence, one for a new sentence, and a tray for unsaid facts.

use std::sync::Arc;

use leptos::prelude::*;
use shared::{
    english::humanize,
    facts::{MAX_FACTS, slot_key},
    papers::mehta::{SlotSpec, restaurant_schema},
};

use super::{
    Live, Source,
    chip::{ChipView, Handling, focus},
    drag::{self, Drag},
};
use crate::{
    board::{Board, Row},
    page::shell::widgets::{is_repeat, keyed},
    site::Kind,
};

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
                source.change_board(&|board| board.merge(index));
                focus(first, ".grip");
            };
            (!is_new()).then(|| view! { <button class="merge" aria-label=format!("Join sentence {} to the one above", index + 1) on:click=join>"↑ Join"</button> })
        };
        view! {
            <div class="row" data-row=key class:open=move || row == Row::Unsaid || is_new() class:target=is_target>
                <div class="row-head"><h3>{move || if is_new() { "New sentence".to_owned() } else { title.clone() }}</h3> {merge}</div>
                <div class="chips" data-hint=if row == Row::Unsaid { "Drop a fact here to leave it out" } else { "Drop a fact here to give it a sentence" }>
                    {keyed(Box::new(move || board.with(|board| board.ids_in(row))), Arc::new(move |id| view! { <ChipView source id handling /> }.into_any()))}
                </div>
            </div>
        }
    };
    let is_untouched = move || !source.can_step(false);
    let invitation = move || match source.live() {
        Some(live)
            if live.shown.with(|shown| shown.as_ref().is_some_and(|shown| !shown.changed.is_empty())) =>
        {
            "The underlined words are what changed."
        }
        Some(_) => "Drag a fact by its dots, and the text follows.",
        None => "Drag a column by its dots, and every text follows.",
    };
    view! {
        <section class="board" class:untouched=is_untouched data-part="board" aria-labelledby="plan-title">
            <div class="bar">
                <h2 id="plan-title">"Your plan"</h2>
                <span class="invitation">{invitation}</span>
                <span id="how" class="unseen">"Arrow keys move it, and Enter lists its moves."</span>
                // A button that became disabled would lose the focus.
                <button id="undo" aria-disabled=move || is_untouched().to_string() on:click=move |_| source.step(false)>"Undo"</button>
                <button aria-disabled=move || (!source.can_step(true)).to_string() on:click=move |_| source.step(true)>"Redo"</button>
            </div>
            {keyed(Box::new(move || (0..=count.get()).collect()), Arc::new(move |index| row_view(Row::Sentence(index)).into_any()))}
            {row_view(Row::Unsaid)}
            {source.live().map(|live| view! { <AddFact live /> })}
        </section>
    }
}

#[component]
fn AddFact(live: Live) -> impl IntoView {
    let desk = live.desk;
    let button = move |label: String, relation: String, value: String| {
        let add = move |click| {
            if is_repeat(&click) {
                return;
            }
            let hands_over = relation.is_empty() && untrack(|| live.kind() == Some(Kind::Lstm));
            if hands_over {
                live.use_writer();
            }
            desk.change_board(None, &|board| {
                focus(
                    board.add(&relation, &value),
                    "input:placeholder-shown, select, input[aria-label$=' value']",
                )
            });
            if hands_over {
                desk.state.tell("The writer has taken over, since an LSTM knows only its own slots.");
            }
        };
        view! { <button disabled=move || desk.board.with(Board::is_full) on:click=add>"+ " {label}</button> }
    };
    let missing = Memo::new(move |_| {
        let is_missing = |spec: &SlotSpec| {
            desk.board.with(|board| {
                board.chips().iter().all(|chip| slot_key(&chip.relation) != slot_key(&spec.name))
            })
        };
        let has_schema = live.kind() == Some(Kind::Lstm) && !desk.board.with(|board| board.has_triples);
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
        let finished = desk.finished.with(|board| board.chips().len());
        let is_waiting = desk.board.with(|board| board.chips().len() > finished);
        let full =
            desk.board.with(Board::is_full).then(|| format!("A board holds {MAX_FACTS} facts at most."));
        is_waiting.then(|| format!("Fact {} is said once it is filled in.", finished + 1)).or(full)
    };
    view! { <div class="bar backstage">{buttons} <span class="quiet" role="status">{waiting}</span></div> }
}
