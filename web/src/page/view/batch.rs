//! Applies the board's plan to every row of a file.

use leptos::prelude::*;
use shared::generate::{GivenFacts, Request, Response};

use super::{
    table::Table,
    widgets::{When, alert, menu, sentence},
};
use crate::{
    page::{browser, live::Live},
    protocol::{Reply, Sheet, Task, Texts},
};

fn row_name((line, facts): &(usize, GivenFacts)) -> (String, String) {
    let graph = Request::new(facts.clone()).read().ok().map(|(facts, _)| shared::facts::Graph::new(&facts));
    let subject = graph.map(|graph| {
        graph.entities[graph.edges[0].subject.unwrap_or(0)].text.chars().take(30).collect::<String>()
    });
    (line.to_string(), format!("line {line}: {}", subject.unwrap_or_default()))
}

fn written(
    name: String,
    texts: Texts,
    rows: usize,
    is_outdated: impl Fn() -> bool + Send + Sync + 'static,
) -> impl IntoView {
    let row = |(line, outcome): (usize, Result<Response, String>)| {
        let (text, notes) = outcome.map_or_else(
            |error| (String::new(), sentence(&error)),
            |response| (response.text.clone(), response.notes().collect::<Vec<String>>().join(" ")),
        );
        view! { <tr><th scope="row">{line}</th><td>{text} " " <span class="trouble">{notes}</span></td></tr> }
    };
    let Texts { csv, failed, sample } = texts;
    let summary = format!(
        "{} of {rows} rows have a text.{}",
        rows - failed,
        if sample.len() < rows { format!(" The first {} are below.", sample.len()) } else { String::new() }
    );
    let name = format!("{}-texts.csv", name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem));
    view! {
        <div class="bar">
            <button class="primary" on:click=move |_| browser::download(&name, &csv)>"Download the texts"</button>
            <span role="status">{summary} {move || is_outdated().then_some(" The board has changed since they were written.")}</span>
        </div>
        <div class="sample" role="region" aria-label="The first texts" tabindex="0"><table class="texts">
            <thead><tr><th scope="col">"Line"</th><th scope="col">"Text"</th></tr></thead>
            <tbody>{sample.into_iter().map(row).collect_view()}</tbody>
        </table></div>
    }
}

#[component]
pub fn AllRows(live: Live, table: Table) -> impl IntoView {
    let (state, failure) = (live.state, RwSignal::new(None));
    let apply = move |_| {
        let (like, model) = untrack(|| (live.request(), live.settings.get().model));
        let task = Task::WriteRows { subject: table.subject(), like: like.clone() };
        failure.set(None);
        let job = state.ask(&model, task, table.file.get_value().as_slice(), move |reply| {
            match reply {
                Reply::Progress(done) => {
                    return table
                        .progress
                        .update(|progress| *progress = progress.map(|(job, _)| (job, done)));
                }
                Reply::RowsWritten(texts) => table.texts.set(Some((like.clone(), texts))),
                Reply::Failed(failed) => _ = failure.try_set(Some(failed.message)),
                _ => {}
            }
            table.progress.set(None);
        });
        table.progress.set(Some((job, 0)));
    };
    move || {
        let Sheet { rows, columns, text_column, sample, bad_rows, faults } = table.sheet.get()?;
        let (name, names) =
            (table.file.get_value()?.name(), sample.iter().map(row_name).collect::<Vec<(String, String)>>());
        let pick_row = move |line: String| {
            sample
                .iter()
                .filter(|row| row.0.to_string() == line)
                .for_each(|(line, facts)| table.put_on_board(state, *line, facts.clone()))
        };
        let subjects: Vec<(String, String)> = [(String::new(), "name, or the first".to_owned())]
            .into_iter()
            .chain(columns.iter().map(|name| (name.clone(), name.clone())))
            .collect();
        let pick_subject = move |subject: String| {
            table.subject.set(subject);
            table.file.get_value().into_iter().for_each(|file| table.read(state, file, true));
        };
        let more = (bad_rows > faults.len()).then(|| format!("and {} more", bad_rows - faults.len()));
        let title = format!("{name}: {rows} row{}", if rows == 1 { "" } else { "s" });
        Some(view! {
            <section class="panel all-rows" aria-labelledby="rows-title">
                <h2 id="rows-title">{title}</h2>
                <p class="quiet">
                    "Shape the plan on the board below, and then apply it. An empty cell is skipped, and a column that the board never had is said last."
                    {text_column.map(|column| format!(" The column “{column}” holds example texts, and is not said."))}
                </p>
                <ul class="trouble">{faults.into_iter().chain(more).map(|fault| view! { <li>{fault}</li> }).collect_view()}</ul>
                <div class="bar">
                    {menu("On the board", move || names.clone(), move || table.line.get(), pick_row)}
                    {(!columns.is_empty()).then(|| menu("Subject column", move || subjects.clone(), move || table.subject.get(), pick_subject))}
                    // While the text is on its way, so may be the row's first plan.
                    <button class="primary" disabled=move || live.is_busy.get() || table.progress.get().is_some() on:click=apply>"Apply to all rows"</button>
                    <When is=move || table.progress.get().is_some()>
                        <button on:click=move |_| table.stop()>"Stop"</button>
                        <progress aria-label="Rows written" max=rows value=move || table.progress.get().map_or(0, |(_, done)| done) />
                    </When>
                </div>
                {alert(failure)}
                {move || table.texts.get().map(|(like, texts)| written(name.clone(), texts, rows, move || live.request() != like))}
            </section>
        })
    }
}
