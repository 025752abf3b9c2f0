//! An experiment's figures as a table and a chart, and the texts behind each.

use std::sync::Arc;

use leptos::prelude::*;
use shared::{generate::Measure, metrics::Statistics, order::Order};

use super::{
    Lab,
    experiment::{PLANS, SPLITS},
    runner::{Run, Written},
};
use crate::{
    experiment::{Experiment, Figure, Inputs, Quantity},
    link::Link,
    page::{
        board::marks,
        shell::{
            browser,
            widgets::{effect, menu, sentence},
        },
    },
    report::Entry,
    work::{View, Work},
};

/// While an experiment runs, its figures are renewed after so many inputs.
const RENEWAL: usize = 10;

/// A side's label and figures.
type Side = (String, Vec<(Quantity, Figure)>);
type Sides = Vec<Side>;

fn figure_of(figures: &[(Quantity, Figure)], quantity: Quantity) -> Option<Figure> {
    figures.iter().find(|figure| figure.0 == quantity).map(|figure| figure.1)
}

fn quantities_of(sides: &Sides) -> Vec<Quantity> {
    let mut all: Vec<Quantity> = sides.iter().flat_map(|side| &side.1).map(|figure| figure.0).collect();
    all.order_by(Ord::cmp);
    all.dedup();
    all
}

fn table(
    sides: &Sides,
    opened: RwSignal<Option<(usize, Quantity)>>,
    charted: RwSignal<Quantity>,
) -> impl IntoView + use<> {
    let quantities = quantities_of(sides);
    let row = |(side, (label, figures)): (usize, &Side)| {
        let cell = |&quantity: &Quantity| {
            let open = move |_| {
                charted.set(quantity);
                opened.set(Some((side, quantity)));
                browser::focus("#behind-title".to_owned());
            };
            let button = figure_of(figures, quantity).map(|figure| {
                view! {
                    <button aria-pressed=move || (opened.get() == Some((side, quantity))).to_string() on:click=open>
                        <b>{quantity.show(figure.score)}</b> " " <small>{figure.show_interval(quantity)}</small>
                    </button>
                }
            });
            view! { <td>{button}</td> }
        };
        view! { <tr><th scope="row">{label.clone()}</th>{quantities.iter().map(cell).collect_view()}</tr> }
    };
    view! {
        <table class="figures">
            <thead><tr><td />{quantities.iter().map(|quantity| view! { <th scope="col">{quantity.name()}</th> }).collect_view()}</tr></thead>
            <tbody>{sides.iter().enumerate().map(row).collect_view()}</tbody>
        </table>
    }
}

fn chart(sides: &Sides, quantity: Quantity) -> impl IntoView + use<> {
    let figures = || sides.iter().filter_map(|(label, figures)| Some((label, figure_of(figures, quantity)?)));
    let longest = figures()
        .map(|(_, figure)| figure.interval[1])
        .fold(quantity.perfect().unwrap_or(0.0).max(1.0), f64::max);
    let bar = |(label, Figure { score, interval: [low, high] }): (&String, Figure)| {
        let style = format!(
            "--share: {:.3}; --low: {:.3}; --high: {:.3}",
            score / longest,
            low / longest,
            high / longest
        );
        view! { <div><dt>{label.clone()}</dt><dd class="plot" style=style><b>{quantity.show(score)}</b> <span class="track"><span class="fill" /><span class="whisker" /></span></dd></div> }
    };
    view! { <dl class="bars">{figures().map(bar).collect_view()}</dl> }
}

/// One side's texts, the worst or the longest first.
fn behind(lab: Lab, label: String, side: usize, quantity: Quantity) -> impl IntoView {
    let score = |trial: &[Written]| {
        trial[side].scores.iter().find(|score| score.0 == quantity).map_or(0.0, |score| score.1.score())
    };
    let shortfall = |trial: &[Written]| (score(trial) - quantity.perfect().unwrap_or(0.0)).abs();
    let mut trials = lab.runner.run.get_untracked().trials;
    trials.order_by(|a, b| shortfall(b).total_cmp(&shortfall(a)));
    let item = |trial: &Arc<[Written]>| {
        let (Written { board, settings, shown, .. }, next) = (&trial[side], &trial[(side + 1) % trial.len()]);
        // Compare has one plan for both its sides.
        let other = (next.board == *board).then(|| next.settings.clone());
        let work = Work { board: board.clone(), settings: settings.clone(), other };
        let open = move |_| {
            lab.desk.visit_given(work.clone(), if work.other.is_some() { View::Compare } else { View::Play });
            browser::start_at("#output");
        };
        let notes: Vec<String> = shown.answer.text.response.notes().collect();
        view! {
            <li>
                <b>{quantity.show(score(trial))}</b>
                <div><p class="said">{marks::whole(shown)}</p> <p class="quiet">"Plan " <code>{board.plan()}</code> ". " {notes.join(" ")}</p></div>
                <button on:click=open>"Open"</button>
            </li>
        }
    };
    let order = if quantity.perfect().is_some() { "worst" } else { "longest" };
    view! {
        <section class="panel" aria-labelledby="behind-title">
            <h2 id="behind-title" tabindex="-1">{format!("The texts of “{label}”, the {order} first ")} <small>"(" {quantity.name().to_lowercase()} ")"</small></h2>
            <ol class="behind">{trials.iter().map(item).collect_view()}</ol>
        </section>
    }
}

fn summary(lab: Lab, run: &Run) -> String {
    let (done, all) = (run.done(), run.inputs);
    let progress = match lab.runner.job.get() {
        Some(_) => format!("{done} of {all} inputs so far."),
        None if done < all => format!("Stopped after {done} of {all} inputs."),
        None => format!("All {all} inputs are done."),
    };
    match run.refusals.first() {
        None => progress,
        Some(cause) => format!(
            "{progress} {} could not be written by every side, and do not count. {}",
            run.refusals.len(),
            sentence(cause)
        ),
    }
}

fn entry(lab: Lab, run: &Run, experiment: &Experiment, sides: &Sides) -> Entry {
    let inputs = match (&run.file, experiment.inputs) {
        (Some(file), _) => format!("rows of {}", file.name),
        (None, Inputs::Restaurants) => "restaurants".to_owned(),
        (None, _) => "sets of triples".to_owned(),
    };
    let plans = PLANS.iter().find(|plans| plans.0 == experiment.planner).map_or("", |plans| plans.1);
    let row = |quantity: Quantity| {
        let cell = |(_, figures): &Side| {
            let shown = |figure: Figure| {
                format!("{} ({})", quantity.show(figure.score), figure.show_interval(quantity))
            };
            figure_of(figures, quantity).map(shown).unwrap_or_default()
        };
        [quantity.name().to_owned()].into_iter().chain(sides.iter().map(cell)).collect()
    };
    let heading = ["With 95% intervals".to_owned()]
        .into_iter()
        .chain(sides.iter().map(|side| side.0.clone()))
        .collect();
    let mut rows: Vec<Vec<String>> =
        [heading].into_iter().chain(quantities_of(sides).into_iter().map(row)).collect();
    rows.push(vec!["Inputs".to_owned(), summary(lab, run)]);
    let split = SPLITS[1..].iter().find(|split| split.0 == experiment.split);
    rows.extend(split.map(|split| vec!["Sentences".to_owned(), split.1.to_owned()]));
    let link = Link {
        experiment: Some(Experiment {
            stop_after: (run.done() < run.inputs).then(|| run.done()),
            ..experiment.clone()
        }),
        style: run.file.as_ref().map(|file| file.style.clone()).filter(|style| *style != Default::default()),
        ..lab.link()
    };
    let title = format!("An experiment on {} {inputs} (plans: {plans})", run.trials.len());
    Entry { title, rows, link: link.write(), ..Entry::default() }
}

#[component]
pub fn Findings(lab: Lab, charted: RwSignal<Quantity>) -> impl IntoView {
    let (state, opened) = (lab.state, RwSignal::new(None));
    let experiment = Memo::new(move |_| lab.runner.run.with(|run| run.experiment.clone()));
    let counted = Memo::new(move |_| {
        let count = lab.runner.run.with(|run| run.trials.len());
        if lab.runner.job.get().is_some() { count / RENEWAL * RENEWAL } else { count }
    });
    let sides: Memo<Sides> = Memo::new(move |_| {
        let Some(started) = experiment.get().filter(|_| counted.get() > 0) else { return Vec::new() };
        let side = |(side, settings)| {
            let split = started.split.map_or("", |_| [", in one sentence", ", in two", ", in three"][side]);
            (state.label(settings) + split, lab.runner.run.with_untracked(|run| run.figures(side)))
        };
        started.sides.iter().enumerate().map(side).collect()
    });
    effect(move || {
        // A memo that is only tracked is not computed, and its first reading would count as a change.
        experiment.read();
        opened.set(None);
    });
    let quantity = Memo::new(move |_| {
        Some(charted.get())
            .filter(|chosen| sides.with(quantities_of).contains(chosen))
            .unwrap_or(Quantity::Control(Measure::NoViolation))
    });
    let options = move || {
        sides.with(quantities_of).into_iter().map(|quantity| (quantity, quantity.name().to_owned())).collect()
    };
    let keep = move |_| {
        untrack(|| {
            experiment
                .get()
                .iter()
                .for_each(|started| lab.keep(entry(lab, &lab.runner.run.get(), started, &sides.get())))
        })
    };
    let texts = move || {
        let (side, quantity): (usize, Quantity) = opened.get()?;
        Some(behind(lab, sides.get().get(side)?.0.clone(), side, quantity))
    };
    view! {
        <p id="progress" role="status">{move || lab.runner.run.with(|run| (run.inputs > 0).then(|| summary(lab, run)))}</p>
        <section class="panel findings" aria-label="Findings" hidden=move || sides.with(Vec::is_empty)>
            <div class="scroller">{move || sides.with(|sides| table(sides, opened, charted))}</div>
            <p class="quiet backstage">"Beside each figure is its 95% bootstrap interval. Press a figure to read the texts behind it."</p>
            <div class="bar">
                {menu("Chart", options, move || quantity.get(), move |chosen| charted.set(chosen))}
                <span class="quiet">{move || quantity.get().perfect().map(|perfect| if perfect == 0.0 { "Lower is better." } else { "Higher is better." })}</span>
                <button class="backstage" disabled=move || lab.runner.job.get().is_some() on:click=keep>"Add to my report"</button>
            </div>
            {move || sides.with(|sides| chart(sides, quantity.get()))}
        </section>
        {texts}
    }
}
