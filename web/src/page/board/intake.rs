//! Puts a visitor's facts on the board, and finds the plan of their text.

use leptos::prelude::*;
use shared::{
    english::{humanize, listed},
    generate::{GivenFacts, Request},
};

use super::Desk;
use crate::{
    board::{Board, Row},
    protocol::{Reply, Task},
    work::{Settings, Work},
};

/// Puts facts on the board under their own plan if they have one, and otherwise under a planner's.
/// The writer takes over from a model that cannot read them.
pub fn take_facts(desk: Desk, facts: GivenFacts) -> Result<(), String> {
    let (state, model) = (desk.state, desk.work.with_untracked(|work| work.settings.model.clone()));
    let (facts, plan) = Request::new(facts).read().map_err(|error| error.to_string())?;
    let model = untrack(|| state.writer().filter(|_| !state.can_read(&model, &facts))).unwrap_or(model);
    let (facts, plan) = (GivenFacts::from(&facts), plan.map(|plan| plan.to_string()));
    let board = Board::read(facts.clone(), plan.as_deref()).map_err(|error| error.to_string())?;
    desk.replace(Work { board: board.clone(), settings: Settings::of(&model), other: None });
    if plan.is_none() {
        let task = Task::Plans { facts: facts.clone(), planner: None, seed: 0, count: 1 };
        state.ask(&model, task, &[], move |reply| {
            if let Reply::Plans(plans) = reply
                && let Ok(planned) = Board::read(facts.clone(), Some(&plans[0].0))
                && desk.board.get_untracked() == board
            {
                // It is part of the same step, for undo.
                desk.work.update(|work| work.board = planned);
            }
        });
    }
    Ok(())
}

/// What was found of a text's plan, now that the board follows it.
fn account(board: &Board, text: &str) -> String {
    let mut account = format!("Your text follows the plan {}, which is now on the board.", board.plan());
    if !text.to_lowercase().contains(&board.topic().replace('_', " ").to_lowercase()) {
        account += &format!(" It does not name {}, and may be about other facts.", board.topic());
    }
    let unsaid = board.ids_in(Row::Unsaid).into_iter().filter_map(|id| board.chip(id));
    let unsaid: Vec<String> = unsaid.map(|chip| humanize(&chip.relation)).collect();
    if !unsaid.is_empty() {
        account += &format!(" Not found in it: {}.", listed(unsaid.iter().map(String::as_str)));
    }
    account
}

pub fn find_plan(desk: Desk, text: String, failure: RwSignal<Option<String>>) {
    let before = desk.finished.get_untracked();
    let task = Task::Align { facts: before.facts(), text: text.clone() };
    desk.state.ask("", task, &[], move |reply| match reply {
        Reply::Plans(plans) if desk.finished.get_untracked() == before => {
            desk.follow_plan(&plans[0].0);
            desk.state.tell(&account(&desk.finished.get_untracked(), &text));
        }
        Reply::Failed(failed) => failure.set(Some(failed.message)),
        _ => {}
    });
}
