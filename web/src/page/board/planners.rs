//! A button for each planner, and a ranked list of other plans.

use leptos::prelude::*;
use shared::{
    generate::Planner,
    lessons::RANKED_PLANS,
    papers::mehta::SEQ2SEQ_MODEL,
    plan::{Plan, Step},
};

use super::Live;
use crate::{
    board::Board,
    page::shell::widgets::{alert, colour, effect},
    protocol::{Reply, Task},
};

/// With whether it plans only restaurants.
const PLANNERS: [(Planner, &str, &str, bool); 5] = [
    (Planner::Learned, "Editor", "The writer's own: what the thing is, and then topic by topic", false),
    (Planner::Seq2seq, "Seq2seq", "A small LSTM writes the plan", true),
    (Planner::TopFrequent, "Top frequent", "The commonest plan for such a restaurant", true),
    (Planner::DepthFirst, "Depth first", "A walk through the facts", false),
    (Planner::Random, "Random", "Shuffled, and split anywhere", false),
];

/// A plan as its facts' numbers and colours.
fn sketch(board: &Board, plan: &str) -> Option<impl IntoView + use<>> {
    let step = |step: &Step| {
        view! { <span class="number" style=colour(board.chips()[step.fact].id)>{step.value_first.then_some("<")} {step.fact + 1}</span> }
    };
    let sentence =
        |steps: &Vec<Step>| view! { <span class="sketch">{steps.iter().map(step).collect_view()}</span> };
    Some(Plan::parse(plan, board.chips().len()).ok()?.sentences().iter().map(sentence).collect_view())
}

#[component]
pub fn Planners(live: Live) -> impl IntoView {
    let (desk, state) = (live.desk, live.desk.state);
    // Asking would start the failed download again, and "Try again" would then share its fate.
    let lacks_model =
        Memo::new(move |_| live.failure.with(|failure| failure.as_ref().is_some_and(|one| one.is_transient)));
    let subject = Memo::new(move |_| {
        (desk.work.with(|work| work.settings.model.clone()), desk.finished.with(Board::facts))
    });
    let (ranked, failure, asked) = (RwSignal::new(Vec::new()), RwSignal::new(None), StoredValue::new(0));
    effect(move || {
        desk.work.track();
        failure.set(None);
    });
    let is_stale = RwSignal::new(false);
    let mut before = (String::new(), 0);
    effect(move || {
        let (model, facts) = subject.get();
        // While a value is typed, the list only fades.
        let now = (model.clone(), desk.finished.with_untracked(|board| board.chips().len()));
        if std::mem::replace(&mut before, now.clone()) != now {
            ranked.set(Vec::new());
        }
        is_stale.set(true);
        if !state.has_answered.get() || lacks_model.get() {
            return;
        }
        let task = Task::Plans { facts, planner: None, seed: 0, count: RANKED_PLANS };
        state.ask_until_outdated(&model, task, move |reply| {
            is_stale.set(false);
            ranked.set(if let Reply::Plans(plans) = reply { plans } else { Vec::new() })
        });
    });
    let button =
        move |(planner, name, hint, needs_restaurant): (Planner, &'static str, &'static str, bool)| {
            let plan = move |_| {
                asked.update_value(|count| *count += 1);
                let ((model, facts), before) = (subject.get_untracked(), desk.board.get_untracked());
                state.ask(
                    &model,
                    Task::Plans { facts, planner: Some(planner), seed: asked.get_value(), count: 1 },
                    &[],
                    move |reply| match reply {
                        Reply::Plans(plans) if desk.board.get_untracked() == before => {
                            failure.set(None);
                            desk.follow_plan(&plans[0].0);
                            state.announcement.set(format!("{name} plan: {}", plans[0].0));
                        }
                        Reply::Failed(failed) => failure.set(Some(failed.message)),
                        _ => {}
                    },
                );
            };
            let applies = move || {
                !needs_restaurant || desk.facts().is_some_and(|facts| state.can_read(SEQ2SEQ_MODEL, &facts))
            };
            view! { <button hidden=move || !applies() title=hint on:click=plan>{name}</button> }
        };
    let item = move |(plan, share): (String, Option<f32>)| {
        let share = share
            .map(|share| if share < 0.005 { "<1%".to_owned() } else { format!("{:.0}%", 100.0 * share) });
        let (label, plan) =
            (format!("Plan {plan}, {}", share.clone().unwrap_or_default()), StoredValue::new(plan));
        view! {
            <li>
                <button aria-label=label aria-pressed=move || (desk.finished.with(Board::plan) == plan.get_value()).to_string() on:click=move |_| desk.follow_plan(&plan.get_value())>
                    <span>{move || desk.board.with(|board| sketch(board, &plan.get_value()))}</span>
                    <small>{share}</small>
                </button>
            </li>
        }
    };
    view! {
        <section class="panel" data-part="planners" data-steady="" aria-labelledby="planners-title">
            <h2 id="planners-title">"Or let a planner choose"</h2>
            <div class="bar">{PLANNERS.map(button)}</div>
            {alert(failure)}
            <h3 hidden=move || ranked.with(Vec::is_empty)>"Likeliest plans"</h3>
            <ol class="ranked" class:stale=is_stale>{move || ranked.get().into_iter().map(item).collect_view()}</ol>
        </section>
    }
}
