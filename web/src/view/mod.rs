//! The page.

mod chip;
mod controls;
mod drag;
mod output;
mod rows;
mod state;

use leptos::prelude::*;
use state::State;

#[component]
pub fn App() -> impl IntoView {
    let state = State::start();
    view! {
        <header>
            <h1>"Sayso"</h1>
            <p>"You plan it, the model says it. Everything runs in your browser."</p>
        </header>
        <main>
            <controls::Examples state />
            <output::Output state />
            <controls::Toolbar state />
            <rows::Rows state />
            <controls::AddFact state />
            <output::Notation state />
        </main>
    }
}

/// The style that gives a chip and its words their colour.
fn colour(id: usize) -> String {
    const HUES: [u16; 8] = [38, 205, 140, 275, 345, 178, 72, 12];
    format!("--hue: {};", HUES[id % HUES.len()])
}
