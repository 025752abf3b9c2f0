//! Has the visitor's own chat model write the style: the request to copy, and the answer to check before it is used.

use leptos::{prelude::*, task::spawn_local};
use shared::table::chat::Addition;

use super::{ReadStyle, Table};
use crate::page::shell::{
    browser,
    widgets::{action, checkbox, sentence},
};

fn copier(table: Table, label: &str, text: Box<dyn Fn() -> String>) -> AnyView {
    let copy = move || {
        let text = text();
        spawn_local(async move {
            let notice = if browser::copy(&text).await { "Copied." } else { "Select the text, and copy it." };
            table.state.notice.set(notice.to_owned());
        })
    };
    action(label.to_owned(), Box::new(copy))
}

fn review(table: Table, checked: RwSignal<Option<ReadStyle>>, is_open: RwSignal<bool>) -> Option<AnyView> {
    Some(match checked.get()? {
        Err(cause) => {
            let message = sentence(&cause);
            view! {
                <p class="trouble" role="alert">{message.clone()}</p>
                <div class="bar">{copier(table, "Copy the message, to paste it back", Box::new(move || message.clone()))}</div>
            }
            .into_any()
        }
        Ok((style, additions)) => {
            let take = move |_| {
                table.change(None, &|now| *now = style.clone());
                checked.set(None);
                is_open.set(false);
            };
            let verdict = match additions.is_empty() {
                true => "It adds no word or unit to your table's own.",
                false => "It adds these to your table's own words. Only these can be false, so check them:",
            };
            let item = |own: Addition| view! { <li><b>{own.place}</b> ": " {own.items.join(", ")}</li> };
            view! {
                <p>{verdict}</p>
                <ul class="notes" aria-label="What the style adds">{additions.into_iter().map(item).collect_view()}</ul>
                <div class="bar"><button class="primary" on:click=take>"Use this style"</button></div>
            }
            .into_any()
        }
    })
}

pub fn chat(table: Table, is_open: RwSignal<bool>) -> AnyView {
    let (request, with_rows) = (RwSignal::new(String::new()), RwSignal::new(true));
    let (answer, checked) = (RwSignal::new(String::new()), RwSignal::<Option<ReadStyle>>::new(None));
    Effect::new(move || {
        table.sheet.track();
        let wanted = with_rows.get();
        // What is copied meanwhile must not hold the rows.
        request.set(String::new());
        table.prompt(wanted, move |text| {
            _ = (with_rows.try_get_untracked() == Some(wanted)).then(|| request.set(text))
        });
    });
    Effect::new(move || {
        let text = answer.get();
        checked.set(None);
        if let Some(file) = browser::file_of("the style", text.as_bytes()).filter(|_| !text.trim().is_empty())
        {
            table.read_style(
                file,
                Box::new(move |read| {
                    _ = (answer.try_get_untracked().as_ref() == Some(&text)).then(|| checked.set(Some(read)))
                }),
            );
        }
    });
    view! {
        <div class="chat sources" role="group" aria-label="Ask your chat model">
            <div class="panel">
                <label><span class="heading">"1. Give it this request"</span><textarea rows="7" readonly prop:value=request /></label>
                <div class="bar">
                    {copier(table, "Copy the request", Box::new(move || request.get_untracked()))}
                    {checkbox("With sample rows", Box::new(move || with_rows.get()), Box::new(move |is_on| with_rows.set(is_on)))}
                </div>
                <p class="quiet">"Sayso sends nothing. What you paste into a chat goes to its provider."</p>
            </div>
            <div class="panel">
                <label><span class="heading">"2. Paste its whole answer"</span><textarea rows="7" spellcheck="false" bind:value=answer /></label>
                {move || review(table, checked, is_open)}
            </div>
        </div>
    }
    .into_any()
}
