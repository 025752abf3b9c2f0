//! What the rows of chips show and edit: the facts on the desk, or a table's columns.

use leptos::prelude::*;

use super::{Live, LiveText, fields};
use crate::{
    board::{Board, Chip},
    page::shell::State,
};

pub type Source = &'static dyn Owner;

pub trait Owner: Sync {
    fn state(&self) -> State;
    fn board(&self) -> Memo<Board>;
    fn change_board(&'static self, change: &dyn Fn(&mut Board));
    fn can_step(&self, is_redo: bool) -> bool;
    /// Undoes a step, or redoes one.
    fn step(&self, is_redo: bool);
    /// What a chip holds beside its grip.
    fn contents(&'static self, id: usize, chip: Memo<Chip>, name: Memo<String>) -> AnyView;

    /// The text of the chips, if they are facts.
    fn live(&'static self) -> Option<Live> {
        None
    }
}

impl Owner for LiveText {
    fn state(&self) -> State {
        self.desk.state
    }

    fn board(&self) -> Memo<Board> {
        self.desk.board
    }

    fn change_board(&self, change: &dyn Fn(&mut Board)) {
        self.desk.change_board(None, change)
    }

    fn can_step(&self, is_redo: bool) -> bool {
        self.desk.history.with(|history| history.can_step(is_redo))
    }

    fn step(&self, is_redo: bool) {
        self.desk.step(is_redo)
    }

    fn contents(&'static self, id: usize, chip: Memo<Chip>, name: Memo<String>) -> AnyView {
        (fields::fields(self, id, chip, name), fields::lead(self, id, name)).into_any()
    }

    fn live(&'static self) -> Option<Live> {
        Some(self)
    }
}
