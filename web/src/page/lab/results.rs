//! The papers' tables as bars, beside the figures that `sayso evaluate --table` measured.

use leptos::prelude::*;
use serde_json::Value;

use crate::page::shell::widgets::choice;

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
pub fn Results(tables: &'static Value) -> impl IntoView {
    let chart = |table: &'static Value| {
        let [first, point, caveats] =
            ["measure", "point", "caveats"].map(|key| table["notes"][key].as_str().unwrap_or_default());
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
                <div class="bar"><h3>{name}</h3> {choice("Measure", Box::new(options), Box::new(move || measure.get()), Box::new(move |chosen| measure.set(chosen)))}</div>
                {move || (measure.get() == first).then(|| view! { <p>{point}</p> })}
                {move || bars(table, &measure.get())}
                <p class="quiet">{setting} " " {caveats}</p>
            </section>
        }
    };
    view! {
        <h2 class="view-title">"Our results beside the papers'"</h2>
        <p class="lead">"Measured with the quantized models that run in this page, but for Leng et al.'s Table 2. The writer's errors and measures of control are not independent scores, since they read its text much as the check that picks it does. It is also zero-shot, where the papers' models were trained on these corpora."</p>
        <div class="results">{tables.as_array().into_iter().flatten().map(chart).collect_view()}</div>
    }
}
