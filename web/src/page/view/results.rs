//! The papers' tables as bars, beside the figures that `sayso evaluate --table` measured.

use leptos::prelude::*;
use serde_json::Value;

use super::widgets::menu;
use crate::site::Site;

/// Each table, with the measure that makes its point and what that shows.
const TABLES: [(&str, &str, &str); 5] = [
    (
        "mehta-3",
        "slot_error_rate",
        "Each kind of identifier cuts the errors. Nearly all that sentence identifiers leave are slots out of order, which that model was never told.",
    ),
    (
        "mehta-4",
        "slot_error_rate",
        "Random plans are the hardest. Our seq2seq planner cannot garble the record, so it does as well as the top-frequent one.",
    ),
    (
        "leng-3",
        "entity_order",
        "A model that reads the plan follows it, and the baseline meets it only by chance.",
    ),
    (
        "leng-4",
        "length_mse",
        "A model that is told the length comes closer to it than one that is merely stopped.",
    ),
    (
        "leng-2",
        "sentence_count",
        "The corpora differ, so only the gap between aligned and baseline compares.",
    ),
];

fn measure_name(key: &str) -> String {
    match key {
        "bleu" => "BLEU".to_owned(),
        "rouge_l" => "ROUGE-L".to_owned(),
        "meteor" => "METEOR".to_owned(),
        "length_mse" => "length MSE".to_owned(),
        other => other.replace('_', " "),
    }
}

fn bars(table: &Value, measure: &str) -> impl IntoView + use<> {
    let all = table["rows"].as_array().map_or(&[][..], Vec::as_slice);
    // The first way of scoring is the paper's.
    let rows = all.iter().filter(|row| row["references"] == all[0]["references"]);
    let scores = |row: &Value| [row["paper"][measure].as_f64(), row["ours"][measure].as_f64()];
    let longest = rows.clone().flat_map(scores).flatten().fold(1.0, f64::max);
    let bar = |(who, score): (&'static str, Option<f64>)| {
        score.map(|score| view! { <div class="plot" data-who=who><span class="who">{who}</span><span class="fill" style=format!("--share: {:.3}", score / longest) />{format!("{score:.1}")}</div> })
    };
    let row = |row: &Value| {
        let system = row["system"].as_str().unwrap_or_default().to_owned();
        view! { <div><dt>{system}</dt><dd>{["paper", "ours"].into_iter().zip(scores(row)).map(bar).collect_view()}</dd></div> }
    };
    let is_single = all.first().is_some_and(|row| row["references"] == "single");
    let is_overlap = matches!(measure, "bleu" | "rouge_l" | "meteor");
    let scoring = (is_single && is_overlap).then_some(" As in the paper, a text is scored against one reference at a time, which gives far lower figures than all at once.");
    let is_error = measure == "slot_error_rate" || measure == "length_mse";
    view! { <p class="quiet">{if is_error { "Lower is better." } else { "Higher is better." }} {scoring}</p> <dl class="bars">{rows.map(row).collect_view()}</dl> }
}

#[component]
pub fn Results(site: &'static Site) -> impl IntoView {
    let chart = |(name, first, point): (&str, &'static str, &'static str)| {
        let table = &site.results[name];
        let (measure, columns) =
            (RwSignal::new(first.to_owned()), table["columns"].as_array().cloned().unwrap_or_default());
        let options = move || {
            columns.iter().filter_map(Value::as_str).map(|key| (key.to_owned(), measure_name(key))).collect()
        };
        let (name, setting) =
            table["title"].as_str().and_then(|title| title.split_once(": ")).unwrap_or_default();
        let (name, setting) = (
            name.to_owned(),
            format!("{} ({} inputs).", shared::english::capitalized(setting), table["inputs"]),
        );
        view! {
            <section class="panel">
                <div class="bar"><h3>{name}</h3> {menu("Measure", options, move || measure.get(), move |chosen| measure.set(chosen))}</div>
                {move || (measure.get() == first).then(|| view! { <p>{point}</p> })}
                {move || bars(table, &measure.get())}
                <p class="quiet">{setting}</p>
            </section>
        }
    };
    view! {
        <h2 class="view-title">"Our results beside the papers'"</h2>
        <p class="lead">"Measured with the quantized models that run in this page, but for Leng et al.'s Table 2, whose two models were trained for it alone. Our METEOR is the 2007 variant, and does not compare with Mehta et al.'s."</p>
        <div class="results">{TABLES.map(chart)}</div>
    }
}
