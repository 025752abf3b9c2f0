//! The model's exact input, and the same plan in the papers' notation.

use crate::board::Board;
use leptos::prelude::*;
use shared::{
    inspect::{InputToken, Pass},
    notation,
    runtime::tokenizer::WORD_START,
};

use super::widgets::colour;
use crate::page::live::{Live, Shown};

/// A token for a reader. A subword that continues its word starts with a dot.
pub fn spelled(text: &str, pass: &Pass) -> String {
    match text.strip_prefix(WORD_START) {
        _ if text == "</s>" => "END".to_owned(),
        Some("") => "␣".to_owned(),
        Some(word) => word.to_owned(),
        None if pass.sentence.is_some() && text.starts_with(char::is_alphanumeric) => format!("·{text}"),
        None => text.to_owned(),
    }
}

fn input(shown: &Shown, pass: &Pass) -> impl IntoView + use<> {
    let token = |token: &InputToken| {
        let chip = token.fact.and_then(|fact| shown.chip_of(fact));
        view! { <span class="token" data-chip=chip style=chip.map(colour)>{spelled(&token.text, pass)}</span> " " }
    };
    view! {
        <p class="tokens">
            {pass.sentence.map(|number| view! { <span class="quiet">"Sentence " {number} ": "</span> })}
            {pass.input.iter().map(token).collect_view()}
            {pass.input.is_empty().then_some("a plain wording stands here, so the model's input had no part in it")}
        </p>
    }
}

#[component]
pub fn Reads(live: Live) -> impl IntoView {
    let inputs = move || {
        live.shown.with(|shown| {
            shown
                .as_ref()
                .map(|shown| shown.answer.text.passes.iter().map(|pass| input(shown, pass)).collect_view())
        })
    };
    let written =
        move || live.request().read().ok().and_then(|(facts, plan)| Some(notation::write(&facts, &plan?)));
    let paper = move || {
        if live.state.board.with(|board| board.has_triples) {
            "Leng et al.'s notation"
        } else {
            "Mehta et al.'s notation"
        }
    };
    view! {
        <section class="panel reads" data-part="input" aria-labelledby="reads-title">
            <h2 id="reads-title">"What the model reads"</h2>
            <div id="input">{inputs}</div>
            <dl>
                <dt>{paper}</dt>
                <dd><code id="notation">{written}</code></dd>
                <dt>"Plan string"</dt>
                <dd><code id="plan">{move || live.state.board.with(Board::plan)}</code></dd>
            </dl>
        </section>
    }
}
