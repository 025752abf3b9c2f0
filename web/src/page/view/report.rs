//! The student's answers and kept results, to annotate and download.

use leptos::prelude::*;

use super::widgets::When;
use crate::{
    page::{browser, notebook::Notebook},
    report::{Entry, Report},
};

fn entry(notebook: Notebook, id: u32) -> impl IntoView {
    let entry = Memo::new(move |_| {
        notebook
            .report
            .with(|report| report.entries.iter().find(|entry| entry.id == id).cloned())
            .unwrap_or_default()
    });
    let Entry { title, question, rows, link, .. } = entry.get_untracked();
    let row = |cells: Vec<String>| view! { <tr>{cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> };
    let remove = move |_| {
        let is_meant = entry.get_untracked().written.is_empty()
            || window().confirm_with_message("Remove this, and what you wrote?").unwrap_or(false);
        if is_meant {
            notebook.change(|report| report.entries.retain(|entry| entry.id != id));
            browser::focus("#report-title".to_owned());
        }
    };
    view! {
        <section class="panel kept">
            <div class="bar">
                <h3>{title}</h3>
                <a href=format!("#{link}")>"Open it again"</a>
                <button on:click=remove>"Remove"</button>
            </div>
            <div class="scroller" tabindex="0" role="group" aria-label="What the page showed"><table>{rows.into_iter().map(row).collect_view()}</table></div>
            <label>
                <b>{if question.is_empty() { "Your note".to_owned() } else { question }}</b>
                <textarea rows="2" prop:value=move || entry.get().written on:input:target=move |event| notebook.change(|report| report.edit(id, |entry| entry.written = event.target().value())) />
            </label>
        </section>
    }
}

#[component]
pub fn ReportView(notebook: Notebook) -> impl IntoView {
    let report = notebook.report;
    let is_empty = move || report.with(|report| report.entries.is_empty());
    let erase = move |_| {
        if window().confirm_with_message("Erase your report from this device?").unwrap_or(false) {
            notebook.change(|report| *report = Report::default());
        }
    };
    view! {
        <h2 id="report-title" class="view-title" tabindex="-1">"My report"</h2>
        <p class="lead">"Your answers and the results that you add stay on this device. On a shared computer, erase them once you have your file."</p>
        <div class="bar">
            <label class="field entry">
                <span>"Your name"</span>
                <input prop:value=move || report.with(|report| report.author.clone()) on:input:target=move |event| notebook.change(|report| report.author = event.target().value()) />
            </label>
            <button class="primary" disabled=is_empty on:click=move |_| notebook.download()>"Download my report"</button>
            <button on:click=erase>"Erase it"</button>
        </div>
        <When is=move || notebook.is_unsaved.get()>
            <p class="trouble" role="alert">"This browser will not keep your report. Download it before you leave."</p>
        </When>
        <When is=is_empty>
            <p>"It is empty. Answer a lesson's question, or press “Add to my report” under an experiment or a comparison."</p>
        </When>
        <For each=move || report.with(|report| report.entries.iter().map(|entry| entry.id).collect::<Vec<u32>>()) key=|id| *id let:id>
            {entry(notebook, id)}
        </For>
    }
}
