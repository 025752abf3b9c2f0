//! An experiment's figures as a table and a chart, and the texts behind each.

use leptos::prelude::*;
use shared::{generate::Measure, metrics::Statistics, order::Order};

use super::{
    experiment::PLANS,
    marks,
    widgets::{menu, sentence},
};
use crate::{
    experiment::{Experiment, Figure, Inputs},
    page::{
        address, browser,
        lab::{Lab, Run, Trial},
        notebook::Notebook,
    },
    report::Entry,
    work::{View, Work},
};

/// While an experiment runs, its figures are renewed after so many inputs.
const RENEWAL: usize = 10;

/// A side's label and figures.
type Side = (String, Vec<(Measure, Figure)>);
type Sides = Vec<Side>;

fn figure_of(figures: &[(Measure, Figure)], measure: Measure) -> Option<Figure> {
    figures.iter().find(|figure| figure.0 == measure).map(|figure| figure.1)
}

fn measures_of(sides: &Sides) -> Vec<Measure> {
    let mut all: Vec<Measure> = sides.iter().flat_map(|side| &side.1).map(|figure| figure.0).collect();
    all.order_by(Ord::cmp);
    all.dedup();
    all
}

fn table(
    sides: &Sides,
    opened: RwSignal<Option<(usize, Measure)>>,
    charted: RwSignal<Measure>,
) -> impl IntoView + use<> {
    let measures = measures_of(sides);
    let row = |(side, (label, figures)): (usize, &Side)| {
        let cell = |&measure: &Measure| {
            let open = move |_| {
                charted.set(measure);
                opened.set(Some((side, measure)));
                browser::focus("#behind-title".to_owned());
            };
            let button = figure_of(figures, measure).map(|figure| {
                view! {
                    <button aria-pressed=move || (opened.get() == Some((side, measure))).to_string() on:click=open>
                        <b>{measure.show(figure.score)}</b> " " <small>{figure.show_interval(measure)}</small>
                    </button>
                }
            });
            view! { <td>{button}</td> }
        };
        view! { <tr><th scope="row">{label.clone()}</th>{measures.iter().map(cell).collect_view()}</tr> }
    };
    view! {
        <table class="figures">
            <thead><tr><td />{measures.iter().map(|measure| view! { <th scope="col">{measure.name()}</th> }).collect_view()}</tr></thead>
            <tbody>{sides.iter().enumerate().map(row).collect_view()}</tbody>
        </table>
    }
}

fn chart(sides: &Sides, measure: Measure) -> impl IntoView + use<> {
    let figures = || sides.iter().filter_map(|(label, figures)| Some((label, figure_of(figures, measure)?)));
    let longest = figures().map(|(_, figure)| figure.interval[1]).fold(measure.perfect().max(1.0), f64::max);
    let bar = |(label, Figure { score, interval: [low, high] }): (&String, Figure)| {
        let style = format!(
            "--share: {:.3}; --low: {:.3}; --high: {:.3}",
            score / longest,
            low / longest,
            high / longest
        );
        view! { <div><dt>{label.clone()}</dt><dd class="plot" style=style><b>{measure.show(score)}</b> <span class="track"><span class="fill" /><span class="whisker" /></span></dd></div> }
    };
    view! { <dl class="bars">{figures().map(bar).collect_view()}</dl> }
}

/// One side's texts, the worst by this measure first.
fn behind(lab: Lab, Experiment { sides, .. }: Experiment, side: usize, measure: Measure) -> impl IntoView {
    let score = |trial: &Trial| {
        trial.texts[side]
            .answer
            .text
            .scores
            .iter()
            .find(|score| score.0 == measure)
            .map_or(0.0, |score| score.1.score())
    };
    let shortfall = |trial: &Trial| (score(trial) - measure.perfect()).abs();
    let mut trials = lab.run.get_untracked().trials;
    trials.order_by(|a, b| shortfall(b).total_cmp(&shortfall(a)));
    let item = |trial: &std::sync::Arc<Trial>| {
        let other = sides[(side + 1) % sides.len()].clone();
        let work = Work { board: trial.board.clone(), settings: sides[side].clone(), other: Some(other) };
        let notes: Vec<String> = trial.texts[side].answer.text.response.notes().collect();
        view! {
            <li>
                <b>{measure.show(score(trial))}</b>
                <div><p class="said">{marks::whole(&trial.texts[side])}</p> <p class="quiet">"Plan " <code>{trial.board.plan()}</code> ". " {notes.join(" ")}</p></div>
                <button on:click=move |_| address::visit(lab.state, work.clone(), View::Compare, None)>"Open"</button>
            </li>
        }
    };
    view! {
        <section class="panel" aria-labelledby="behind-title">
            <h2 id="behind-title" tabindex="-1">"The texts of “" {lab.state.label(&sides[side])} "”, the worst first " <small>"(" {measure.name().to_lowercase()} ")"</small></h2>
            <ol class="behind">{trials.iter().map(item).collect_view()}</ol>
        </section>
    }
}

fn summary(lab: Lab, run: &Run) -> String {
    let (done, all) = (run.done(), run.inputs);
    let progress = match lab.job.get() {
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

fn entry(lab: Lab, experiment: &Experiment, sides: &Sides) -> Entry {
    let inputs = match experiment.inputs {
        Inputs::Restaurants => "restaurants".to_owned(),
        Inputs::Things => "sets of triples".to_owned(),
        Inputs::File => format!("rows of {}", lab.table.name()),
    };
    let plans = PLANS.iter().find(|plans| plans.0 == experiment.planner).map_or("", |plans| plans.1);
    let row = |measure: Measure| {
        let cell = |(_, figures): &Side| {
            let shown = |figure: Figure| {
                format!("{} ({})", measure.show(figure.score), figure.show_interval(measure))
            };
            figure_of(figures, measure).map(shown).unwrap_or_default()
        };
        [measure.name().to_owned()].into_iter().chain(sides.iter().map(cell)).collect()
    };
    let heading = ["With 95% intervals".to_owned()]
        .into_iter()
        .chain(sides.iter().map(|side| side.0.clone()))
        .collect();
    Entry {
        title: format!("An experiment on {} {inputs} (plans: {plans})", lab.run.with(|run| run.trials.len())),
        rows: [heading].into_iter().chain(measures_of(sides).into_iter().map(row)).collect(),
        link: address::fragment_for_report(lab.state),
        ..Entry::default()
    }
}

#[component]
pub fn Findings(lab: Lab, notebook: Notebook, charted: RwSignal<Measure>) -> impl IntoView {
    let (state, opened) = (lab.state, RwSignal::new(None));
    let experiment = Memo::new(move |_| lab.run.with(|run| run.experiment.clone()));
    let counted = Memo::new(move |_| {
        let count = lab.run.with(|run| run.trials.len());
        if lab.job.get().is_some() { count / RENEWAL * RENEWAL } else { count }
    });
    let sides: Memo<Sides> = Memo::new(move |_| {
        let all =
            experiment.get().filter(|_| counted.get() > 0).map(|started| started.sides).unwrap_or_default();
        let side =
            |(side, settings)| (state.label(settings), lab.run.with_untracked(|run| run.figures(side)));
        all.iter().enumerate().map(side).collect()
    });
    Effect::new(move || {
        // A memo that is only tracked is not computed, and its first reading would count as a change.
        experiment.read();
        opened.set(None);
    });
    let measure = Memo::new(move |_| {
        Some(charted.get())
            .filter(|chosen| sides.with(measures_of).contains(chosen))
            .unwrap_or(Measure::NoViolation)
    });
    let options = move || {
        sides.with(measures_of).into_iter().map(|measure| (measure, measure.name().to_owned())).collect()
    };
    let keep = move |_| {
        untrack(|| {
            experiment.get().iter().for_each(|started| notebook.keep(entry(lab, started, &sides.get())))
        })
    };
    let texts = move || {
        let ((side, measure), started) = (opened.get()?, experiment.get_untracked()?);
        (counted.get() > 0 && side < started.sides.len()).then(|| behind(lab, started, side, measure))
    };
    view! {
        <p id="progress" role="status">{move || lab.run.with(|run| (run.inputs > 0).then(|| summary(lab, run)))}</p>
        <section class="panel findings" aria-label="Findings" hidden=move || sides.with(Vec::is_empty)>
            <div class="scroller">{move || sides.with(|sides| table(sides, opened, charted))}</div>
            <p class="quiet backstage">"Beside each figure is its 95% bootstrap interval. Press a figure to read the texts behind it."</p>
            <div class="bar">
                {menu("Chart", options, move || measure.get(), move |chosen| charted.set(chosen))}
                <span class="quiet">{move || if measure.get().perfect() == 0.0 { "Lower is better." } else { "Higher is better." }}</span>
                <button class="backstage" disabled=move || lab.job.get().is_some() on:click=keep>"Add to my report"</button>
            </div>
            {move || sides.with(|sides| chart(sides, measure.get()))}
        </section>
        {texts}
    }
}
