//! The board that is being edited, with its undo and the boards that it has replaced.

use leptos::prelude::*;
use shared::{facts::Facts, generate::GivenFacts, plan::Plan};

use crate::{
    board::{Board, Chip, Row},
    history::History,
    page::shell::{State, browser, storage::StorageArea},
    shelf::Shelf,
    site::Example,
    work::{View, Work, scene},
};

const SHELF_KEY: &str = "boards";

pub type Desk = &'static BoardState;

pub struct BoardState {
    pub state: State,
    pub work: RwSignal<Work>,
    /// Tells the board from those before it, in this visit and in any other. Edits leave it alone.
    pub identity: RwSignal<f64>,
    pub board: Memo<Board>,
    /// The board as the models get it.
    pub finished: Memo<Board>,
    /// The ids of the chips that can be flipped.
    pub flippable: Memo<Vec<usize>>,
    pub history: RwSignal<History<Work>>,
    pub shelf: RwSignal<Shelf>,
    /// What the page itself can put on the board, which is not the visitor's until they change it.
    given: StoredValue<Vec<Work>>,
}

impl BoardState {
    pub fn start(state: State) -> Desk {
        let steps = state
            .site
            .lessons
            .iter()
            .flat_map(|lesson| (0..lesson.steps.len()).map(move |step| (lesson, step)));
        let scenes = steps.filter_map(|(lesson, step)| Some(scene(lesson, step)?.0));
        let given: Vec<Work> = state.site.examples.iter().map(Example::work).chain(scenes).collect();
        let work = RwSignal::new(given[0].clone());
        let board = Memo::new(move |_| work.with(|work| work.board.clone()));
        Box::leak(Box::new(Self {
            state,
            work,
            identity: RwSignal::new(js_sys::Math::random()),
            board,
            finished: Memo::new(move |_| board.with(Board::finished)),
            flippable: Memo::new(move |_| board.with(Board::flippable)),
            history: RwSignal::default(),
            shelf: RwSignal::new(Shelf::read(&StorageArea::Session.get(SHELF_KEY).unwrap_or_default())),
            given: StoredValue::new(given),
        }))
    }

    /// A change that can be undone, together with those just before it that have the same `gesture`.
    pub fn change(&self, gesture: Option<String>, change: &dyn Fn(&mut Work)) {
        let (before, mut after) = (self.work.get_untracked(), self.work.get_untracked());
        change(&mut after);
        if after != before {
            self.history.update(|history| history.record(before, gesture));
            self.work.set(after);
            self.state.tell("");
        }
    }

    /// A word count belongs to its plan, and so goes with it.
    pub fn change_board(&self, gesture: Option<String>, change: &dyn Fn(&mut Board)) {
        self.change(gesture, &|work| {
            let before = work.board.clone();
            change(&mut work.board);
            for settings in
                [&mut work.settings].into_iter().chain(&mut work.other).filter(|_| work.board != before)
            {
                (settings.words, settings.length_method) = (None, None);
            }
        });
    }

    pub fn follow_plan(&self, plan: &str) {
        self.change_board(None, &|board| {
            let finished = board.finished().chips().len();
            let Ok(plan) = Plan::parse(plan, finished) else { return };
            board.follow(&plan);
            for Chip { id, .. } in board.chips().to_vec().split_off(finished) {
                board.place(id, Row::Sentence(board.sentence_count() - 1), None);
            }
        });
    }

    /// Undoes a step, or redoes one.
    pub fn step(&self, is_redo: bool) {
        browser::keep_focus_on_board();
        self.history.update(|history| self.work.update(|work| history.step(is_redo, work)));
        self.state.tell("");
    }

    /// `None` while they are unfinished.
    pub fn facts(&self) -> Option<Facts> {
        self.finished.with(Board::request).read().ok().map(|(facts, _)| facts)
    }

    /// Those of the site's own boards.
    pub fn given_facts(&self) -> Vec<GivenFacts> {
        self.given.with_value(|given| given.iter().map(|work| work.board.facts()).collect())
    }

    /// Whether the visitor has yet to change the board or its model.
    pub fn is_as_given(&self) -> bool {
        let work = self.work.get();
        self.given.with_value(|given| {
            given.iter().any(|own| own.has_board_of(&work) && own.settings == work.settings)
        })
    }

    /// Whether the board is worth keeping: one that the visitor has typed, or outside a lesson has rearranged.
    pub fn is_visitors(&self) -> bool {
        let work = self.work.get_untracked();
        match self
            .state
            .lesson
            .get_untracked()
            .filter(|&(lesson, _)| self.state.site.lessons[lesson].table.is_empty())
        {
            Some(_) => !self.given_facts().contains(&work.board.facts()),
            None => self.given.with_value(|given| given.iter().all(|own| !own.has_board_of(&work))),
        }
    }

    /// Puts other work on the board, and shelves what was there if it is the visitor's.
    pub fn replace(&self, work: Work) {
        let left = self.is_visitors().then(|| self.work.get_untracked());
        self.shelf.update(|shelf| {
            shelf.exchange(left, &work, &self.given_facts());
            StorageArea::Session.set(SHELF_KEY, &shelf.write());
        });
        self.change(None, &|now| *now = work.clone());
        self.identity.set(js_sys::Math::random());
    }

    /// Shows other work in a view, within a lesson's step or outside any.
    pub fn show(&self, work: Work, view: View, lesson: Option<(usize, usize)>) {
        self.replace(work);
        // Undo must not put one step's board under another's card.
        if lesson != self.state.lesson.get_untracked() {
            self.history.set(History::default());
        }
        self.state.show(view, lesson);
    }

    /// The same, as a step that Back takes back.
    pub fn visit(&self, work: Work, view: View, lesson: Option<(usize, usize)>) {
        self.state.navigate(&|| self.show(work.clone(), view, lesson));
    }

    /// Visits a board that the page has made, such as an experiment's.
    pub fn visit_given(&self, work: Work, view: View) {
        self.given.update_value(|given| given.push(work.clone()));
        self.visit(work, view, None);
    }
}
