//! A slider through one training's snapshots, beside its loss curve.

use leptos::prelude::*;

use super::{Lab, state::snapshot_at};
use crate::{page::shell::widgets::When, site::Kind, work::View};

const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 150.0;
/// Room for the labels: left and right, above, and below.
const MARGINS: [f64; 3] = [24.0, 20.0, 36.0];

#[component]
pub fn Learning(lab: Lab) -> impl IntoView {
    let (state, desk, live) = (lab.state, lab.desk, lab.trainee);
    let snapshots = StoredValue::new(state.snapshots());
    let (all, place) = (
        snapshots.get_value(),
        Memo::new(move |_| snapshot_at(state, lab.snapshot.get()).map_or(0, |found| found.0)),
    );
    let (last, highest) =
        (all.len().saturating_sub(1), all.iter().map(|snapshot| snapshot.1).fold(1.0, f64::max));
    let [side, above, below] = MARGINS;
    let point = |index: usize, loss: f64| {
        (
            side + (WIDTH - 2.0 * side) * index as f64 / last.max(1) as f64,
            above + (HEIGHT - above - below) * (1.0 - loss / highest),
        )
    };
    let line: String = all
        .iter()
        .enumerate()
        .map(|(index, snapshot)| point(index, snapshot.1))
        .map(|(x, y)| format!("{x:.1},{y:.1} "))
        .collect();
    let mark = |(index, &(step, loss, _)): (usize, &(usize, f64, &str))| {
        let (x, y) = point(index, loss);
        view! {
            <g class:chosen=move || place.get() == index>
                <circle cx=x cy=y r="4" />
                <text x=x y=y - 9.0>{format!("{loss:.2}")}</text>
                <text x=x y=HEIGHT - below + 15.0>{step}</text>
            </g>
        }
    };
    let reading = move || {
        snapshots
            .get_value()
            .get(place.get())
            .map(|(step, loss, _)| format!("After {step} steps, the dev loss is {loss:.2}"))
    };
    let slide = move |place: Option<usize>| {
        lab.snapshot.set(place.and_then(|place| Some(snapshots.get_value().get(place)?.0)))
    };
    let restaurant =
        state.site.examples.iter().find(|example| state.kind(&example.model) == Some(Kind::Lstm));
    let is_unfit =
        move || desk.facts().is_some_and(|facts| !state.can_read(&live.settings.get().model, &facts));
    view! {
        <section class="panel learning" aria-labelledby="learning-title">
            <div>
                <h2 id="learning-title">"Watch it learn"</h2>
                <p class="quiet backstage">
                    "These are snapshots from one training of Mehta et al.'s LSTM, which reads the whole plan. At each step it sees 64 texts. The loss is its surprise at texts that it has not seen, for each word."
                </p>
                <b>{reading}</b>
                <When is=is_unfit>
                    {restaurant.map(|example| view! { <button on:click=move |_| desk.visit(example.work(), View::Learning, None)>"Put a restaurant on the board"</button> })}
                </When>
            </div>
            <div>
                <svg class="curve" role="img" aria-label="The dev loss at each snapshot" viewBox=format!("0 0 {WIDTH} {HEIGHT}")>
                    <path d=format!("M0 {} H{WIDTH}", HEIGHT - below) />
                    <polyline points=line />
                    {all.iter().enumerate().map(mark).collect_view()}
                    <text x=WIDTH / 2.0 y=HEIGHT - 3.0>"steps, further apart to the right"</text>
                </svg>
                <input type="range" aria-label="Training steps" aria-valuetext=reading min="0" max=last prop:value=place on:input:target=move |event| slide(event.target().value().parse().ok()) />
            </div>
        </section>
    }
}
