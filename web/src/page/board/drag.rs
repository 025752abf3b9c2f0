//! Dragging a chip with a mouse, finger or pen. The board changes only on the drop.

use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{DomRect, Element, PointerEvent};

use crate::{
    board::Row,
    page::shell::{browser, widgets::effect},
};

/// A press that moves fewer pixels is a click.
const DRAG_THRESHOLD: i32 = 4;
/// So near to the top or bottom of what is in sight, in pixels, a drag scrolls the page.
const EDGE: f64 = 48.0;
/// At the very edge. It is slower further in.
const SCROLL_STEP: f64 = 8.0;
const SCROLL_EVERY: Duration = Duration::from_millis(25);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Drag {
    pub id: usize,
    /// In the page.
    origin: (i32, i32),
    /// In the window.
    pointer: (i32, i32),
    pub offset: (i32, i32),
    pub has_moved: bool,
    /// The row under the pointer, and the chip before which this one would land.
    pub target: Option<(Row, Option<usize>)>,
}

fn in_page((x, y): (i32, i32)) -> (i32, i32) {
    (x, y + window().scroll_y().unwrap_or_default() as i32)
}

impl Drag {
    pub fn begin(id: usize, event: &PointerEvent) -> Self {
        let pointer = (event.client_x(), event.client_y());
        Self { id, origin: in_page(pointer), pointer, offset: (0, 0), has_moved: false, target: None }
    }

    pub fn follow(&mut self, pointer: (i32, i32)) {
        let (x, y) = in_page(pointer);
        (self.pointer, self.offset) = (pointer, (x - self.origin.0, y - self.origin.1));
        let has_moved = self.offset.0.abs().max(self.offset.1.abs()) > DRAG_THRESHOLD;
        self.has_moved |= has_moved;
        self.target = target_at(self.id, f64::from(pointer.0), f64::from(pointer.1)).filter(|_| has_moved);
    }
}

fn bounds_of(selector: &str) -> Option<DomRect> {
    Some(browser::find(selector)?.get_bounding_client_rect())
}

/// How far to scroll for a pointer at this height, until the first or the last row has reached it.
fn scroll_step(y: f64) -> Option<f64> {
    // The text sticks to the top, and covers the board.
    let top = bounds_of("main > .text-card").map_or(0.0, |card| card.bottom().max(0.0));
    let bottom = window().inner_height().ok()?.as_f64()?;
    let (first, last) = (bounds_of("[data-row]")?, bounds_of("[data-row=unsaid]")?);
    let speed = |depth: f64| (SCROLL_STEP * depth / EDGE).min(SCROLL_STEP).ceil();
    // The row comes to rest in full view, with the pointer well inside it.
    let margin = 2.0 * SCROLL_STEP;
    let (below, above) = (last.bottom() - bottom.min(y + margin), top.max(y - margin) - first.top());
    match () {
        () if y > bottom - EDGE && below > 0.0 => Some(speed(y - bottom + EDGE).min(below.ceil())),
        () if y < top + EDGE && above > 0.0 => Some(-speed(top + EDGE - y).min(above.ceil())),
        () => None,
    }
}

/// Has a drag scroll at the window's edges.
pub fn watch(drag: RwSignal<Option<Drag>>) {
    let is_moving = Memo::new(move |_| drag.get().is_some_and(|drag| drag.has_moved));
    let scroll = move || {
        if let Some(mut now) = drag.get_untracked()
            && let Some(step) = scroll_step(f64::from(now.pointer.1))
        {
            window().scroll_by_with_x_and_y(0.0, step);
            now.follow(now.pointer);
            drag.set(Some(now));
        }
    };
    effect(move || {
        let timer = is_moving.get().then(|| set_interval_with_handle(scroll, SCROLL_EVERY).ok()).flatten();
        on_cleanup(move || timer.iter().for_each(IntervalHandle::clear));
    });
}

fn select_all(parent: &Element, selector: &str) -> Vec<Element> {
    let nodes = parent.query_selector_all(selector).ok();
    nodes
        .iter()
        .flat_map(|nodes| (0..nodes.length()).filter_map(|index| nodes.item(index)?.dyn_into().ok()))
        .collect()
}

fn target_at(dragged: usize, x: f64, y: f64) -> Option<(Row, Option<usize>)> {
    let is_under = |row: &Element| {
        let bounds = row.get_bounding_client_rect();
        let near = |low: f64, high: f64| low - f64::from(DRAG_THRESHOLD)..=high + f64::from(DRAG_THRESHOLD);
        near(bounds.top(), bounds.bottom()).contains(&y) && near(bounds.left(), bounds.right()).contains(&x)
    };
    let row = select_all(&document().document_element()?, "[data-row]").into_iter().find(is_under)?;
    let chips = select_all(&row, ".chip").into_iter().filter_map(|chip| {
        Some((chip.get_attribute("data-chip")?.parse::<usize>().ok()?, chip.get_bounding_client_rect()))
    });
    // Chips wrap, so the next one is on a lower line, or on this line and further right.
    let mut following = chips.filter(|(id, bounds)| {
        *id != dragged
            && (y < bounds.top() - 12.0
                || y <= bounds.bottom() + 8.0 && x < bounds.left() + bounds.width() / 2.0)
    });
    Some((
        row.get_attribute("data-row")?.parse().map_or(Row::Unsaid, Row::Sentence),
        following.next().map(|(id, _)| id),
    ))
}
