//! Dragging a chip with a mouse, finger or pen. The board changes only on the drop.

use crate::board::Row;
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent};

/// A press that moves fewer pixels is a click.
const DRAG_THRESHOLD: i32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Drag {
    pub id: usize,
    origin: (i32, i32),
    pub offset: (i32, i32),
    pub has_moved: bool,
    /// The row under the pointer, and the chip before which this one would land.
    pub target: Option<(Row, Option<usize>)>,
}

impl Drag {
    pub fn begin(id: usize, event: &PointerEvent) -> Self {
        Self { id, origin: (event.page_x(), event.page_y()), offset: (0, 0), has_moved: false, target: None }
    }

    pub fn follow(&mut self, event: &PointerEvent) {
        self.offset = (event.page_x() - self.origin.0, event.page_y() - self.origin.1);
        let has_moved = self.offset.0.abs().max(self.offset.1.abs()) > DRAG_THRESHOLD;
        self.has_moved |= has_moved;
        let (x, y) = (f64::from(event.client_x()), f64::from(event.client_y()));
        self.target = target_at(self.id, x, y).filter(|_| has_moved);
    }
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
        (bounds.top() - f64::from(DRAG_THRESHOLD)..=bounds.bottom() + f64::from(DRAG_THRESHOLD)).contains(&y)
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
