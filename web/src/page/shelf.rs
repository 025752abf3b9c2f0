//! Keeps the visitor's own boards when an example or a lesson takes their place.

use leptos::prelude::*;

use super::{
    address,
    state::{State, work_of},
};
use crate::{
    link::Link,
    work::{View, Work, scene},
};

const MAX_BOARDS: usize = 8;

/// The latest first.
pub fn boards(state: State) -> Vec<Work> {
    state
        .shelf
        .get()
        .lines()
        .filter_map(|line| address::read(state, line).ok())
        .map(|link| link.work)
        .collect()
}

fn is_visitors(state: State, work: &Work) -> bool {
    let lessons = state.site.lessons.iter();
    let scenes = lessons.flat_map(|lesson| (0..lesson.steps.len()).map(move |step| scene(lesson, step).0));
    state.lesson.get_untracked().is_none()
        && state.site.examples.iter().map(work_of).chain(scenes).all(|given| given.board != work.board)
}

/// Puts other work on the board, as a step that Back takes back.
pub fn visit(state: State, work: Work, view: View, lesson: Option<(usize, usize)>) {
    let fragment = |work: &Work| Link::of(work.clone()).write();
    let before = state.work.get_untracked();
    let own = is_visitors(state, &before).then(|| fragment(&before));
    let (shelf, taken) = (state.shelf.get_untracked(), fragment(&work));
    let others = shelf.lines().filter(|line| Some(*line) != own.as_deref());
    let kept = own.as_deref().into_iter().chain(others).filter(|line| *line != taken).take(MAX_BOARDS);
    state.shelf.set(kept.collect::<Vec<&str>>().join("\n"));
    address::navigate(state, || {
        state.change(None, |now| *now = work);
        state.show(view, lesson);
    });
}
