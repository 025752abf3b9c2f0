//! The length slider. For the writer it spans the counts that can be met.

use std::time::Duration;

use crate::{
    protocol::{Reply, Task},
    site::Kind,
};
use leptos::prelude::*;
use shared::{generate::Request, papers::leng::LengthMethod};

use super::widgets::{When, fixed, menu};
use crate::page::live::Live;

/// How long a text stands before its other lengths are asked for.
const PAUSE: Duration = Duration::from_millis(500);
/// The papers' Transformers can be asked for anything. These many words a fact are worth trying.
const WORDS_PER_FACT: [usize; 2] = [2, 14];

/// The writer's range, and whether its answer has come.
fn survey(live: Live) -> RwSignal<(Option<[usize; 2]>, bool)> {
    let found = RwSignal::new((None, false));
    let subject = Memo::new(move |_| {
        (live.settings.get().model, Request { words: None, length_method: None, ..live.request() })
    });
    let is_calm = RwSignal::new(false);
    Effect::new(move || {
        is_calm.set(false);
        if !live.is_busy.get() && live.shown.with(Option::is_some) {
            let timer = set_timeout_with_handle(move || is_calm.set(true), PAUSE).ok();
            on_cleanup(move || timer.iter().for_each(TimeoutHandle::clear));
        }
    });
    Effect::new(move || {
        subject.track();
        found.set((None, false));
    });
    Effect::new(move || {
        let (model, request) = subject.get();
        if is_calm.get()
            && !live.is_busy.get()
            && !found.get_untracked().1
            && !request.unmasked
            && live.kind() != Some(Kind::Lstm)
        {
            let on_reply = move |reply| {
                if let Reply::Range(range) = reply {
                    found.set((range, true));
                }
            };
            live.state.ask_until_outdated(&model, Task::Survey(request), on_reply);
        }
    });
    found
}

#[component]
pub fn Length(live: Live) -> impl IntoView {
    let (found, kind) = (survey(live), Memo::new(move |_| live.kind()));
    let asked = Memo::new(move |_| live.settings.get().words);
    let words = Memo::new(move |before: Option<&usize>| {
        let written = live.shown.with(|shown| shown.as_ref().map(|shown| shown.answer.text.response.words));
        asked.get().or(written).or(before.copied()).unwrap_or(0)
    });
    let is_writer = move || kind.get() == Some(Kind::Writer);
    let range = Memo::new(move |_| {
        let said = live.state.board.with(|board| board.plan().split(' ').filter(|step| *step != "/").count());
        let [low, high] = if is_writer() {
            found.get().0.unwrap_or([words.get(); 2])
        } else {
            WORDS_PER_FACT.map(|words| words * said)
        };
        [low.min(words.get()), high.max(words.get())]
    });
    let reach = move || match (is_writer(), found.get()) {
        (false, _) => "an aim, which it may miss".to_owned(),
        (true, (Some([low, high]), _)) if low == high => "no other length passes".to_owned(),
        (true, (Some([low, high]), _)) => format!("{low} to {high} reachable"),
        (true, (None, _)) => "finding the range…".to_owned(),
    };
    let methods = fixed(&[(None, "in the input"), (Some(LengthMethod::Decoding), "at decoding")]);
    let methods = StoredValue::new(methods());
    let method = move || live.settings.get().length_method.filter(|method| *method == LengthMethod::Decoding);
    let has_length =
        move || kind.get().is_some_and(|kind| kind != Kind::Lstm) && !live.settings.get().unmasked;
    view! {
        <span class="length quiet backstage" hidden=move || kind.get() != Some(Kind::Lstm)>"A length can be set with the writer or a Transformer."</span>
        <When is=has_length>
            <div class="length" data-part="length">
                <label class="field">
                    <span>"Length"</span>
                    <input
                        type="range"
                        aria-label="Length in words"
                        min=move || range.get()[0]
                        max=move || range.get()[1]
                        prop:value=move || words.get().clamp(range.get()[0], range.get()[1])
                        on:input:target=move |event| live.change(Some("length"), |settings| settings.words = event.target().value().parse().ok())
                    />
                </label>
                <span class="reading"><b>{words} " words"</b> <small class="reach">{reach}</small></span>
                <When is=move || asked.get().is_some()>
                    <When is=move || kind.get() == Some(Kind::Transformer { is_aligned: true })>
                        {menu("Given", move || methods.get_value(), method, move |method| live.change(None, |settings| settings.length_method = method))}
                    </When>
                    <button on:click=move |_| live.change(None, |settings| (settings.words, settings.length_method) = (None, None))>"Any length"</button>
                </When>
            </div>
        </When>
    }
}
