//! The student's answers and kept results, to annotate and download.

use std::sync::Arc;

use leptos::prelude::*;

use super::{Lab, notebook::Notebook};
use crate::{
    page::shell::{
        browser,
        widgets::{When, checkbox, is_repeat, keyed},
    },
    report::Entry,
};

fn entry(notebook: Notebook, id: u32) -> AnyView {
    let entry = Memo::new(move |_| {
        notebook
            .report
            .with(|report| report.entries.iter().find(|entry| entry.id == id).cloned())
            .unwrap_or_default()
    });
    let Entry { title, question, rows, link, is_prediction, .. } = entry.get_untracked();
    let row = |cells: Vec<String>| view! { <tr>{cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> };
    let remove = move |_| {
        let is_meant = entry.get_untracked().written.is_empty()
            || window().confirm_with_message("Remove this, and what you wrote?").unwrap_or(false);
        if is_meant {
            notebook.change(&|report| report.entries.retain(|entry| entry.id != id));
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
                <b>{if question.is_empty() { "Your note".to_owned() } else { question }}</b> {is_prediction.then(|| view! { " " <small>"A prediction stays as it was made."</small> })}
                <textarea rows="2" readonly=is_prediction prop:value=move || entry.get().written on:input:target=move |event| notebook.change(&|report| report.edit(id, |entry| entry.written = event.target().value())) />
            </label>
        </section>
    }
    .into_any()
}

#[component]
pub fn ReportView(lab: Lab) -> impl IntoView {
    let (notebook, report) = (lab.notebook, lab.notebook.report);
    let download = move |click| {
        if !is_repeat(&click) {
            browser::download_text(
                "lab-report.html",
                &report.get_untracked().html(&lab.state.site.title, &browser::base()),
            );
        }
    };
    let keeping = move || match notebook.is_lasting.get() {
        true => {
            "Your report stays in this browser until you erase it, and anyone who uses the browser can read it."
        }
        false => {
            "Your report goes when this tab closes, so that the next student cannot find it. Download it before you leave."
        }
    };
    let ids = move || report.with(|report| report.entries.iter().map(|entry| entry.id as usize).collect());
    let is_empty = move || report.with(|report| report.entries.is_empty());
    let erase = move |_| {
        if window().confirm_with_message("Erase your report from this device?").unwrap_or(false) {
            notebook.erase();
        }
    };
    view! {
        <h2 id="report-title" class="view-title" tabindex="-1">"My report"</h2>
        <p class="lead">{keeping}</p>
        <div class="bar">
            <label class="field entry">
                <span>"Your name"</span>
                <input prop:value=move || report.with(|report| report.author.clone()) on:input:target=move |event| notebook.change(&|report| report.author = event.target().value()) />
            </label>
            <button class="primary" disabled=is_empty on:click=download>"Download my report"</button>
            <button on:click=erase>"Erase it"</button>
            {checkbox("This computer is my own: keep it", Box::new(move || notebook.is_lasting.get()), Box::new(move |is_on| notebook.set_lasting(is_on)))}
        </div>
        <When is=move || notebook.is_unsaved.get()>
            <p class="trouble" role="alert">"This browser will not keep your report. Download it before you leave."</p>
        </When>
        <When is=is_empty>
            <p>"It is empty. Answer a lesson's question, or press “Add to my report” under an experiment or a comparison."</p>
        </When>
        {keyed(Box::new(ids), Arc::new(move |id| entry(notebook, id as u32)))}
    }
}
