//! Keeps the visitor's own boards when an example, a lesson or a link takes their place.

use leptos::prelude::*;

use super::state::{State, work_of};
use crate::{
    link::Link,
    work::{View, Work, scene},
};

const MAX_BOARDS: usize = 8;

/// The latest first.
pub fn boards(state: State) -> Vec<Work> {
    state.shelf.get().lines().filter_map(|line| state.read_link(line).ok()).map(|link| link.work).collect()
}

fn is_visitors(state: State, work: &Work) -> bool {
    let lessons = state.site.lessons.iter();
    let scenes = lessons.flat_map(|lesson| (0..lesson.steps.len()).map(move |step| scene(lesson, step).0));
    let sites = state.site.examples.iter().map(work_of).chain(scenes).map(|work| work.board);
    state.lesson.get_untracked().is_none()
        && sites.chain(state.given.get_value()).all(|given| given != work.board)
}

/// Shows other work, and shelves the board if it is the visitor's own.
pub fn replace(state: State, work: Work, view: View, lesson: Option<(usize, usize)>) {
    let fragment = |work: &Work| Link::of(work.clone()).write();
    let before = state.work.get_untracked();
    let own = (before.board != work.board && is_visitors(state, &before)).then(|| fragment(&before));
    let (shelf, taken) = (state.shelf.get_untracked(), fragment(&work));
    let others = shelf.lines().filter(|line| Some(*line) != own.as_deref());
    let kept = own.as_deref().into_iter().chain(others).filter(|line| *line != taken).take(MAX_BOARDS);
    state.shelf.set(kept.collect::<Vec<&str>>().join("\n"));
    state.change(None, |now| *now = work);
    // Undo must not put one step's board under another's card.
    if lesson != state.lesson.get_untracked() {
        state.history.set(Default::default());
    }
    state.show(view, lesson);
}
