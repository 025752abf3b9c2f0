//! The ways in for a visitor's own facts, text, file and model.

use leptos::prelude::*;
use shared::{formats::Format, generate::GivenFacts};
use web_sys::File;

use super::{
    board::{
        Desk,
        intake::{find_plan, take_facts},
    },
    shell::{
        browser,
        storage::StorageArea,
        widgets::{When, action, alert, effect, picker},
    },
    table::Table,
};
use crate::{
    protocol::{Reply, Task},
    site::Kind,
    work::{Settings, View},
};

/// One of a known kind, one with figures to compare, and one that needs questions.
const SAMPLES: [(&str, &str); 3] = [
    ("matches.csv", include_str!("../../../examples/matches.csv")),
    ("burglaries.csv", include_str!("../../../examples/burglaries.csv")),
    ("allotments.csv", include_str!("../../../examples/allotments.csv")),
];

fn typed(
    title: &'static str,
    example: &'static str,
    action: &'static str,
    submit: impl Fn(String, RwSignal<Option<String>>) + 'static,
) -> AnyView {
    let (text, failure) = (StorageArea::Session.signal(title), RwSignal::new(None));
    view! {
        <div class="panel">
            <label>
                <span class="heading">{title}</span>
                <textarea rows="4" spellcheck="false" placeholder=example prop:value=text on:input:target=move |event| { failure.set(None); text.set(event.target().value()) } />
            </label>
            <button disabled=move || text.get().trim().is_empty() on:click=move |_| { failure.set(None); submit(text.get_untracked(), failure) }>{action}</button>
            {alert(failure)}
        </div>
    }
    .into_any()
}

#[component]
pub fn Sources(desk: Desk, table: Table) -> impl IntoView {
    let state = desk.state;
    // An open table has the board's place.
    let show_board = move || {
        if table.sheet.with_untracked(Option::is_some) {
            state.go_to(View::Play);
            browser::start_at("#output");
        }
    };
    let use_facts = move |text: String, failure: RwSignal<Option<String>>| {
        let is_plain = Format::is_one_input(&text) || Format::of_text(&text) == Format::Pairs;
        let json = serde_json::from_str(&text)
            .ok()
            .filter(|_| !["\"facts\"", "\"@", "\"bindings\""].iter().any(|key| text.contains(key)));
        match json
            .or_else(|| is_plain.then(|| GivenFacts::Text(text.clone())))
            .map(|facts| take_facts(desk, facts))
        {
            Some(Ok(())) => show_board(),
            Some(Err(cause)) if Format::of_text(&text) != Format::Pairs => failure.set(Some(cause)),
            // Several records, or cells from a sheet.
            _ => table.open(browser::file_of("pasted.txt", text.as_bytes()).into_iter().collect()),
        }
    };
    let bundle_failure = RwSignal::new(None);
    // An error does not outlast the next change.
    effect(move || {
        desk.work.track();
        bundle_failure.set(None);
    });
    let open_bundle = move |files: Vec<File>| {
        state.ask("", Task::OpenBundle, &files.clone(), move |reply| match reply {
            Reply::Bundle(model) => {
                let (settings, is_writer) = (Settings::of(&model.name), model.kind() == Kind::Writer);
                state.add_own_model(*model, files.clone());
                desk.change(None, &|work| work.settings = settings.clone());
                match is_writer {
                    true => table.wanted_model.set(settings.model),
                    false if table.is_shown.get_untracked() => {
                        state.tell("Only a writer can word a table. This model is in use under “Play”.")
                    }
                    false => {}
                }
                state.attempts.update(|count| *count += 1);
            }
            Reply::Failed(failed) => bundle_failure.set(Some(failed.message)),
            _ => {}
        });
    };
    let sample = move |(name, csv): (&'static str, &'static str)| {
        action(
            name.to_owned(),
            Box::new(move || table.open(browser::file_of(name, csv.as_bytes()).into_iter().collect())),
        )
    };
    on_cleanup(move || table.failure.set(None));
    view! {
        <section class="sources" aria-label="Your own facts">
            {typed("Type or paste facts", "Name: Ada Quill\nOccupation: potter\nor: Ada Quill | birthPlace | Łódź\nor cells from a spreadsheet", "Use these facts", use_facts)}
            // It is about the board, which an open table hides.
            <When is=move || table.sheet.with(Option::is_none)>
                {typed("Paste a text", "Any text about the facts on the board. The board then shows the plan that it follows.", "Find its plan", move |text, failure| find_plan(desk, text, failure))}
            </When>
            <div class="panel drop">
                <h2>"Drop a file"</h2>
                <p class="quiet">"A spreadsheet with one thing a row (CSV, .xlsx or .ods), or JSON, XML or Turtle. It stays on your device."
                    {move || (table.sheet.with(Option::is_none) && table.own.get() != Default::default()).then_some(" Your style is ready for a table with its columns.")}</p>
                <div class="bar">
                    {picker("Choose a file", false, move |files| table.open(files))}
                    {picker("Open a model's files", true, open_bundle)}
                </div>
                <div class="wordings" role="group" aria-label="Sample tables">
                    <span class="quiet">"Or try an invented one:"</span>
                    {SAMPLES.map(sample).into_iter().collect_view()}
                </div>
                <When is=move || table.sheet.with(Option::is_none)>{alert(table.failure)}</When>
                {alert(bundle_failure)}
            </div>
        </section>
    }
}
