//! The few questions that a table leaves open, each answered in a click or a word.

use leptos::prelude::*;
use shared::table::knowledge::Question;

use super::Table;
use crate::page::shell::widgets::{action, alert};

fn asked(table: Table, question: Question) -> AnyView {
    let (typed, mistake, question) =
        (RwSignal::new(String::new()), RwSignal::new(None), StoredValue::new(question));
    let answer = move |answer: &str| mistake.set(table.answer(&question.get_value(), answer));
    let option = |own: String| action(own.clone(), Box::new(move || answer(&own)));
    let Question { text, options, .. } = question.get_value();
    view! {
        <form class="bar" on:submit=move |event| { event.prevent_default(); answer(&typed.get_untracked()) }>
            <label class="field entry"><span>{text}</span><input required bind:value=typed /></label>
            <button type="submit">"Answer"</button>
        </form>
        <div class="wordings">{options.into_iter().map(option).collect_view()}</div>
        {alert(mistake)}
    }
    .into_any()
}

pub fn questions(table: Table) -> AnyView {
    let open = Memo::new(move |_| {
        let (own, mut all) =
            (table.own.get(), table.consulted.with(|known| known.findings.questions.clone()));
        // The notes ask about dates, with one of the table's own.
        all.retain(|question| {
            question.key != "date" && own.known != Some(false) && !question.is_answered(&own)
        });
        all
    });
    let item = move |question: Question| view! { <li>{asked(table, question)}</li> };
    view! { <ul class="asked" aria-label="Questions">{move || open.get().into_iter().map(item).collect_view()}</ul> }.into_any()
}
