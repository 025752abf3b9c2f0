//! Puts a visitor's facts on the board.

use leptos::prelude::*;
use shared::generate::{GivenFacts, Request};

use super::state::State;
use crate::{
    board::Board,
    protocol::{Reply, Task},
};

/// Puts facts on the board under their own plan if they have one, and otherwise under a planner's.
pub fn take_facts(state: State, facts: GivenFacts) -> Result<(), String> {
    let (facts, plan) = Request::new(facts).read().map_err(|error| error.to_string())?;
    let (facts, plan) = (GivenFacts::from(&facts), plan.map(|plan| plan.to_string()));
    let board = Board::read(facts.clone(), plan.as_deref()).map_err(|error| error.to_string())?;
    state.put_on_board(board.clone());
    if plan.is_none() {
        let model = state.work.with_untracked(|work| work.settings.model.clone());
        state.ask(
            &model,
            Task::Plans { facts: facts.clone(), planner: None, seed: 0, count: 1 },
            &[],
            move |reply| {
                if let Reply::Plans(plans) = reply
                    && let Ok(planned) = Board::read(facts.clone(), Some(&plans[0].0))
                    && state.board.get_untracked() == board
                {
                    // It is part of the same step, for undo.
                    state.work.update(|work| work.board = planned);
                }
            },
        );
    }
    Ok(())
}
