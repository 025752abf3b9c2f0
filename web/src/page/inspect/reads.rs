//! The model's exact input, the same plan in the papers' notation, and the writer's wordings.

use leptos::prelude::*;
use shared::{
    generate::FactWording,
    inspect::{InputToken, Pass},
    notation,
    runtime::tokenizer::WORD_START,
    writer::WordingSource,
};

use crate::{
    board::Board,
    page::{
        board::{Live, Shown},
        shell::widgets::colour,
    },
};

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
            {pass.input.is_empty().then_some("the wordings are joined plainly here, without the model")}
        </p>
    }
}

#[component]
pub fn Wordings(live: Live) -> impl IntoView {
    let list = |shown: &Shown| {
        let item = |worded: &FactWording| {
            let source = match worded.source {
                WordingSource::Style => "from the style",
                WordingSource::Phrasebook => "from the phrasebook",
                WordingSource::OwnWords => "in its own words",
                WordingSource::Taught => "from example texts",
            };
            let chip = shown.chip_of(worded.fact);
            view! { <li><span class="token" data-chip=chip style=chip.map(colour)>{worded.wording.clone()}</span> " " <small>{source}</small></li> }
        };
        let wordings = &shown.answer.text.response.wordings;
        let items = wordings.iter().map(item).collect_view();
        (!wordings.is_empty()).then(|| {
            view! {
                <section class="panel" data-part="wordings" aria-labelledby="wordings-title">
                    <h2 id="wordings-title">"Each fact's wording"</h2>
                    <ul class="sourced">{items}</ul>
                </section>
            }
        })
    };
    move || live.shown.with(|shown| list(shown.as_ref()?))
}

#[component]
pub fn Reads(sides: Vec<Live>) -> impl IntoView {
    let (live, is_compared) = (sides[0], sides.len() > 1);
    let inputs = |live: Live| {
        let passes =
            |shown: &Shown| shown.answer.text.passes.iter().map(|pass| input(shown, pass)).collect_view();
        view! {
            {is_compared.then(|| view! { <h3>{move || live.label()}</h3> })}
            <div class:stale=live.is_busy>{move || live.shown.with(|shown| shown.as_ref().map(passes))}</div>
        }
    };
    let written =
        move || live.request().read().ok().and_then(|(facts, plan)| Some(notation::write(&facts, &plan?)));
    let paper = move || {
        if live.desk.board.with(|board| board.has_triples) {
            "Leng et al.'s notation"
        } else {
            "Mehta et al.'s notation"
        }
    };
    view! {
        <section class="panel reads" data-part="input" aria-labelledby="reads-title">
            <h2 id="reads-title">{if is_compared { "What each model reads" } else { "What the model reads" }}</h2>
            <div id="input">{sides.into_iter().map(inputs).collect_view()}</div>
            <dl class="backstage">
                <dt>{paper}</dt>
                <dd><code id="notation">{written}</code></dd>
                <dt>"Plan string"</dt>
                <dd><code id="plan">{move || live.desk.finished.with(Board::plan)}</code></dd>
            </dl>
        </section>
    }
}
