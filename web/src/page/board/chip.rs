//! One chip: a grip to move it by, and a list of its moves.

use leptos::prelude::*;
use shared::english::humanize;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::{
    Shown, Source,
    drag::Drag,
    fields::{listed_values, optional},
};
use crate::{
    board::{Arrow, Board, Row},
    page::shell::{
        browser,
        widgets::{When, colour},
    },
};

/// Which chip the visitor is handling, and how.
#[derive(Clone, Copy, Default)]
pub struct Handling {
    pub drag: RwSignal<Option<Drag>>,
    /// The chip whose moves are listed, for those who cannot drag or would rather tap.
    opened: RwSignal<Option<usize>>,
}

/// Focuses a part of a chip once it is drawn. A chip that changes rows is drawn anew.
pub fn focus(id: usize, selector: &str) {
    browser::focus(format!(".chip[data-chip='{id}'] :is({selector})"));
}

fn name_of(board: &Board, id: usize) -> String {
    board
        .chip(id)
        .map(|chip| humanize(&chip.relation))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "new fact".to_owned())
}

/// Moves a chip, and tells screen readers where it went.
pub(super) fn shift(source: Source, id: usize, change: &dyn Fn(&mut Board)) {
    source.change_board(&|board| {
        change(board);
        let (name, row) = (name_of(board, id), board.row_of(id));
        let place = board.ids_in(row).iter().take_while(|&&other| other != id).count() + 1;
        source.state().announcement.set(match row {
            Row::Sentence(index) => format!("{name}: sentence {}, place {place}", index + 1),
            Row::Unsaid => format!("{name}: left unsaid"),
        });
    });
}

fn moves(source: Source, id: usize, handling: Handling) -> impl IntoView {
    type Move = fn(&mut Board, usize);
    let all: [(&str, Move); 8] = [
        ("← Earlier", |board, id| board.nudge(id, Arrow::Left)),
        ("→ Later", |board, id| board.nudge(id, Arrow::Right)),
        ("↑ Up", |board, id| board.nudge(id, Arrow::Up)),
        ("↓ Down", |board, id| board.nudge(id, Arrow::Down)),
        ("Split here", Board::split),
        ("Leave unsaid", |board, id| board.place(id, Row::Unsaid, None)),
        ("Delete", Board::remove),
        ("Close", |_, _| ()),
    ];
    let button = move |(label, change): (&'static str, Move)| {
        let has_effect = move || {
            let mut after = source.board().get();
            change(&mut after, id);
            label == "Close" || source.board().with(|board| *board != after)
        };
        let act = move |_| {
            handling.opened.set(None);
            shift(source, id, &|board| change(board, id));
            if label == "Delete" {
                source.state().announcement.set("Deleted".to_owned());
                return browser::focus("#undo".to_owned());
            }
            focus(id, ".grip");
        };
        view! { <button disabled=move || !has_effect() on:click=act>{label}</button> }
    };
    let is_offered = |(label, _): &(&str, Move)| *label != "Delete" || source.live().is_some();
    all.into_iter().filter(is_offered).map(button).collect_view()
}

#[component]
pub fn ChipView(source: Source, id: usize, handling: Handling) -> impl IntoView {
    let (board, Handling { drag, opened }) = (source.board(), handling);
    let chip = Memo::new(move |_| board.with(|board| board.chip(id).cloned().unwrap_or_default()));
    let name = Memo::new(move |_| board.with(|board| name_of(board, id)));
    let live = source.live();
    let values = live.map(|live| listed_values(live, chip));
    // An Escape that closes the list or cancels a drag does nothing else.
    let close = move |event: &KeyboardEvent| {
        if event.key() == "Escape" && (opened.get_untracked() == Some(id) || drag.get_untracked().is_some()) {
            event.prevent_default();
            drag.set(None);
            opened.set(None);
            focus(id, ".grip");
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let arrow = match event.key().as_str() {
            "ArrowLeft" => Arrow::Left,
            "ArrowRight" => Arrow::Right,
            "ArrowUp" => Arrow::Up,
            "ArrowDown" => Arrow::Down,
            "Escape" => return close(&event),
            _ => return,
        };
        event.prevent_default();
        shift(source, id, &|board| board.nudge(id, arrow));
        focus(id, ".grip");
    };
    let on_press = move |event: PointerEvent| {
        if event.button() == 0
            && event_target::<Element>(&event).set_pointer_capture(event.pointer_id()).is_ok()
        {
            // Safari does not focus a pressed button, which must hear Escape.
            focus(id, ".grip");
            drag.set(Some(Drag::begin(id, &event)));
        }
    };
    let toggle = move || opened.update(|opened| *opened = (*opened != Some(id)).then_some(id));
    let on_release = move |_| match drag.try_update(Option::take).flatten() {
        Some(Drag { target: Some((row, before)), .. }) => {
            shift(source, id, &|board| board.place(id, row, before))
        }
        Some(Drag { has_moved: false, .. }) => toggle(),
        _ => {}
    };
    let lifted = move || drag.get().filter(|drag| drag.id == id && drag.has_moved);
    let style = move || {
        colour(id)
            + &lifted()
                .map(|drag| format!("translate: {}px {}px;", drag.offset.0, drag.offset.1))
                .unwrap_or_default()
    };
    let strays = move |shown: &Shown| {
        shown
            .answer
            .text
            .response
            .violations
            .iter()
            .any(|violation| violation.fact.and_then(|fact| shown.chip_of(fact)) == Some(id))
    };
    let can_split = move || {
        board.with(|board| {
            board.row_of(id) != Row::Unsaid && board.ids_in(board.row_of(id)).first() != Some(&id)
        })
    };
    let split = move |_| {
        shift(source, id, &|board| board.split(id));
        focus(id, ".grip");
    };
    view! {
        <When is=can_split>
            <button class="split" tabindex="-1" title="Start a new sentence here" aria-label=move || format!("Split before {}", name.get()) on:click=split>"✂\u{fe0e}"</button>
        </When>
        <div
            class="chip"
            data-chip=id
            style=style
            class:lifted=move || lifted().is_some()
            class:next=move || drag.get().and_then(|drag| drag.target?.1) == Some(id)
            class:astray=move || live.is_some_and(|live| live.shown.with(|shown| shown.as_ref().is_some_and(strays)))
        >
            <button
                class="grip"
                aria-label=move || format!("Move {}", name.get())
                aria-describedby="how"
                aria-expanded=move || (opened.get() == Some(id)).to_string()
                on:keydown=on_key
                on:pointerdown=on_press
                on:pointermove=move |event| drag.maybe_update(|drag| drag.as_mut().map(|drag| drag.follow((event.client_x(), event.client_y()))).is_some())
                on:pointerup=on_release
                on:pointercancel=move |_| drag.set(None)
                // A click without a pointer comes from a key or a screen reader.
                on:click=move |event| _ = (event.detail() == 0).then(toggle)
            >
                {live.map(|_| view! { <span class="number">{move || board.with(|board| board.number(id))}</span> })}
                {move || values.is_some_and(|values| values.with(Option::is_some)).then(|| name.get())}
            </button>
            {source.contents(id, chip, name)}
        </div>
        {move || (opened.get() == Some(id)).then(|| view! { <div class="moves" role="group" aria-label="Moves" on:keydown=move |event| close(&event)>{moves(source, id, handling)} {live.and_then(|live| optional(live, chip))}</div> })}
    }
}
