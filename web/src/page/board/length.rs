//! The length slider, which spans the counts that can be met.

use std::time::Duration;

use leptos::prelude::*;
use shared::{generate::Request, papers::leng::LengthMethod};

use super::{Live, Shown};
use crate::{
    history::History,
    page::shell::{
        browser,
        widgets::{When, effect, fixed, menu},
    },
    protocol::{Reply, Task},
    site::Kind,
};

/// How long a text stands before its other lengths are asked for.
const PAUSE: Duration = Duration::from_millis(200);

/// The model's range, and whether its answer has come.
fn survey(live: Live) -> RwSignal<(Option<[usize; 2]>, bool)> {
    let found = RwSignal::new((None, false));
    let subject = Memo::new(move |_| (live.settings.get().model, Request { words: None, ..live.request() }));
    let is_calm = RwSignal::new(false);
    effect(move || {
        is_calm.set(false);
        if !live.is_busy.get() && live.shown.with(Option::is_some) {
            let timer = set_timeout_with_handle(move || is_calm.set(true), PAUSE).ok();
            on_cleanup(move || timer.iter().for_each(TimeoutHandle::clear));
        }
    });
    effect(move || {
        subject.track();
        found.set((None, false));
    });
    effect(move || {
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
            live.desk.state.ask_until_outdated(&model, Task::Survey(request), on_reply);
        }
    });
    found
}

#[component]
pub fn Length(live: Live) -> impl IntoView {
    let (found, kind) = (survey(live), Memo::new(move |_| live.kind()));
    let asked = Memo::new(move |_| live.settings.get().words);
    let words = Memo::new(move |_| {
        let written =
            |shown: &Shown| shown.answer.predicted_words.unwrap_or(shown.answer.text.response.words);
        asked.get().or(live.shown.with(|shown| shown.as_ref().map(written))).unwrap_or(0)
    });
    let range = Memo::new(move |_| {
        let [low, high] = found.get().0.unwrap_or([words.get(); 2]);
        [low.min(words.get()), high.max(words.get())]
    });
    let reach = move || match found.get() {
        (Some([low, high]), _) if low == high => "no other length is met".to_owned(),
        (Some([low, high]), _) => format!("{low} to {high} reachable"),
        (None, _) if live.failure.with(Option::is_some) => String::new(),
        (None, _) => "finding the range…".to_owned(),
    };
    let methods = fixed(&[(None, "in the input"), (Some(LengthMethod::Decoding), "at decoding")]);
    let methods = StoredValue::new(methods());
    let method = move || live.settings.get().length_method.filter(|method| *method == LengthMethod::Decoding);
    let has_length =
        move || kind.get().is_some_and(|kind| kind != Kind::Lstm) && !live.settings.get().unmasked;
    let focus_slider = move || browser::focus(format!("#{}", live.id("length")));
    let hand_over = move |_| {
        live.use_writer();
        live.desk.state.tell("The writer has taken over, since an LSTM takes no length.");
        focus_slider();
    };
    let free = move |_| {
        live.change(None, &|settings| (settings.words, settings.length_method) = (None, None));
        focus_slider();
    };
    view! {
        <When is=move || kind.get() == Some(Kind::Lstm) && live.other_writer().is_some()>
            <button class="hand-over" title="The writer takes over, since an LSTM takes no length" on:click=hand_over>"Set a length"</button>
        </When>
        <When is=has_length>
            <div class="length" data-part="length">
                <label class="field">
                    <span>"Length"</span>
                    <input
                        id=live.id("length")
                        type="range"
                        aria-label="Length in words"
                        aria-disabled=move || (range.get()[0] == range.get()[1]).to_string()
                        min=move || range.get()[0]
                        max=move || range.get()[1]
                        prop:value=move || words.get().clamp(range.get()[0], range.get()[1])
                        on:input:target=move |event| live.change(Some("length"), &|settings| settings.words = event.target().value().parse().ok())
                        on:change=move |_| live.desk.history.update(History::end_gesture)
                    />
                </label>
                <span class="reading"><b>{move || (words.get() > 0).then(|| format!("{} words", words.get()))}</b> <small class="reach">{reach}</small></span>
                <When is=move || asked.get().is_some() || live.settings.get().length_method.is_some()>
                    <When is=move || kind.get() == Some(Kind::Transformer { is_aligned: true })>
                        {menu("Given", move || methods.get_value(), method, move |method| live.change(None, &|settings| (settings.words, settings.length_method) = (Some(words.get_untracked()), method)))}
                    </When>
                    <button class="detail" on:click=free>"Any length"</button>
                </When>
            </div>
        </When>
    }
}
