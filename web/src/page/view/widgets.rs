//! Small pieces that several components use.

use leptos::prelude::*;
use shared::english::capitalized;

use crate::{page::state::State, site::megabytes};

/// Like Leptos's `Show`, which is compiled anew for each use.
#[component]
pub fn When(is: impl Fn() -> bool + Send + Sync + 'static, children: ChildrenFn) -> impl IntoView {
    fn erased(is: Box<dyn Fn() -> bool + Send + Sync>, children: ChildrenFn) -> impl IntoView {
        let is = Memo::new(move |_| is());
        move || is.get().then(|| children())
    }
    erased(Box::new(is), children)
}

/// The style that gives a chip and its words their colour.
pub fn colour(id: usize) -> String {
    const HUES: [u16; 8] = [38, 205, 140, 275, 345, 178, 72, 12];
    format!("--hue: {};", HUES[id % HUES.len()])
}

/// An error's message, as a sentence.
pub fn sentence(message: &str) -> String {
    format!("{}.", capitalized(message))
}

pub fn alert(message: RwSignal<Option<String>>) -> impl IntoView {
    move || message.get().map(|message| view! { <p class="trouble" role="alert">{sentence(&message)}</p> })
}

/// A labelled menu of values and their names.
pub fn menu<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: impl Fn() -> Vec<(T, String)> + Send + Sync + 'static,
    chosen: impl Fn() -> T + Send + Sync + 'static,
    choose: impl Fn(T) + 'static,
) -> AnyView {
    let (options, chosen) = (Memo::new(move |_| options()), Memo::new(move |_| chosen()));
    let option = move |(value, name): (T, String)| view! { <option prop:selected=move || chosen.get() == value>{name}</option> };
    let pick = move |index: i32| {
        options.get_untracked().into_iter().nth(index as usize).map(|(value, _)| choose(value))
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <select aria-label=label on:change:target=move |event| _ = pick(event.target().selected_index())>
                {move || options.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

/// For a menu whose options never change.
pub fn fixed<T: Clone + 'static>(options: &'static [(T, &'static str)]) -> impl Fn() -> Vec<(T, String)> {
    move || options.iter().map(|(value, name)| (value.clone(), (*name).to_owned())).collect()
}

/// A smaller download is not worth a warning.
const NOTABLE_BYTES: usize = 2_000_000;

/// The size of the models that are still to be downloaded, if it matters.
pub fn size_badge(state: State, models: Vec<String>) -> impl IntoView {
    let bytes = Memo::new(move |_| {
        megabytes_if_notable(models.iter().map(|model| state.bytes_to_fetch(model)).sum())
    });
    move || bytes.get().map(|size| view! { " " <span class="size">"↓ " {size}</span> })
}

pub fn megabytes_if_notable(bytes: usize) -> Option<String> {
    (bytes >= NOTABLE_BYTES).then(|| megabytes(bytes))
}
