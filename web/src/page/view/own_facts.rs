//! The ways in for a visitor's own facts, text, file and model.

use crate::{
    protocol::{Reply, Task},
    work::Settings,
};
use leptos::prelude::*;
use shared::generate::GivenFacts;
use web_sys::File;

use super::{table::Table, widgets::alert};
use crate::page::{browser, intake::take_facts, state::State, storage::StorageArea};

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
                <textarea rows="4" spellcheck="false" placeholder=example prop:value=text on:input:target=move |event| text.set(event.target().value()) />
            </label>
            <button disabled=move || text.get().trim().is_empty() on:click=move |_| { failure.set(None); submit(text.get_untracked(), failure) }>{action}</button>
            {alert(failure)}
        </div>
    }
    .into_any()
}

fn picker(label: &'static str, multiple: bool, choose: impl Fn(Vec<File>) + 'static) -> AnyView {
    let on_change = move |input: web_sys::HtmlInputElement| {
        choose(browser::files(input.files()));
        // Or the same file could not be chosen again once it is mended.
        input.set_value("");
    };
    view! { <label class="button">{label} <input class="unseen" type="file" multiple=multiple on:change:target=move |event| on_change(event.target()) /></label> }.into_any()
}

#[component]
pub fn Sources(state: State, table: Table) -> impl IntoView {
    let use_facts = move |text: String, failure: RwSignal<Option<String>>| {
        let facts = serde_json::from_str(&text).unwrap_or(GivenFacts::Text(text));
        failure.set(take_facts(state, facts).err());
    };
    let find_plan = move |text: String, failure: RwSignal<Option<String>>| {
        let before = state.board.get_untracked();
        state.ask("", Task::Align { facts: before.facts(), text }, &[], move |reply| match reply {
            Reply::Plans(plans) if state.board.get_untracked() == before => {
                state.follow_plan(&plans[0].0);
                state
                    .notice
                    .set(format!("Your text follows the plan {}, which is now on the board.", plans[0].0));
            }
            Reply::Failed(failed) => failure.set(Some(failed.message)),
            _ => {}
        });
    };
    let bundle_failure = RwSignal::new(None);
    let open_bundle = move |files: Vec<File>| {
        state.ask("", Task::OpenBundle, &files.clone(), move |reply| match reply {
            Reply::Bundle(model) => {
                bundle_failure.set(None);
                let settings = Settings::of(&model.name);
                state.add_own_model(*model, files.clone());
                state.change(None, |work| work.settings = settings);
                state.attempts.update(|count| *count += 1);
            }
            Reply::Failed(failed) => bundle_failure.set(Some(failed.message)),
            _ => {}
        });
    };
    view! {
        <section class="sources" aria-label="Your own facts">
            {typed("Type or paste facts", "Ada Quill | birthPlace | Łódź\nAda Quill | occupation | potter\n\nor: name[Swift 3], weight[9.4 kg]", "Use these facts", use_facts)}
            {typed("Paste a text", "Any text about the facts on the board. The board then shows the plan that it follows.", "Find its plan", find_plan)}
            <div class="panel drop">
                <h2>"Drop a file"</h2>
                <p class="quiet">"A CSV with one thing a row, or JSON, XML or Turtle. It stays on your device."</p>
                <div class="bar">
                    {picker("Choose a file", false, move |files| table.open(state, files))}
                    {picker("Open a model's files", true, open_bundle)}
                </div>
                {alert(table.failure)}
                {alert(bundle_failure)}
            </div>
        </section>
    }
}
