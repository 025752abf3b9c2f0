//! Small pieces that several components use.

use std::sync::Arc;

use leptos::prelude::*;
use shared::english::capitalized;
use web_sys::{File, MouseEvent};

use super::{State, browser};
use crate::site::megabytes;

/// Like Leptos's `Show`, which is compiled anew for each use.
#[component]
pub fn When(is: impl Fn() -> bool + Send + Sync + 'static, children: ChildrenFn) -> impl IntoView {
    fn erased(is: Box<dyn Fn() -> bool + Send + Sync>, children: ChildrenFn) -> impl IntoView {
        let is = Memo::new(move |_| is());
        move || is.get().then(|| children())
    }
    erased(Box::new(is), children)
}

/// Like Leptos's `Effect::new`, which is compiled anew for each use.
pub fn effect(run: impl FnMut() + 'static) {
    fn erased(mut run: Box<dyn FnMut()>) {
        Effect::new(move |_: Option<()>| run());
    }
    erased(Box::new(run))
}

/// An item for each key, which stays as it is drawn while its key does. Leptos's `For` is compiled anew for each use.
pub fn keyed(
    keys: Box<dyn Fn() -> Vec<usize> + Send + Sync>,
    item: Arc<dyn Fn(usize) -> AnyView + Send + Sync>,
) -> AnyView {
    view! { <For each=keys key=|key| *key children=move |key| item(key) /> }.into_any()
}

/// The second click of a double click must not act again.
pub fn is_repeat(click: &MouseEvent) -> bool {
    click.detail() > 1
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

/// It scrolls into sight, since the control that caused it may be far away.
pub fn alert(message: RwSignal<Option<String>>) -> AnyView {
    let shown = |message: String| {
        browser::bring_into_sight(".alert");
        view! { <p class="trouble alert" role="alert">{sentence(&message)}</p> }
    };
    (move || message.get().map(shown)).into_any()
}

pub fn picker(label: &'static str, multiple: bool, choose: impl Fn(Vec<File>) + 'static) -> AnyView {
    let choose: Box<dyn Fn(Vec<File>)> = Box::new(choose);
    let on_change = move |input: web_sys::HtmlInputElement| {
        choose(browser::files(input.files()));
        // Or the same file could not be chosen again once it is mended.
        input.set_value("");
    };
    view! { <label class="button">{label} <input class="unseen" type="file" multiple=multiple on:change:target=move |event| on_change(event.target()) /></label> }.into_any()
}

/// A labelled line of text. `enter` takes each change, or says why it cannot.
pub fn text_field(
    label: String,
    placeholder: &'static str,
    text: Memo<String>,
    enter: Box<dyn Fn(String) -> Option<String>>,
) -> AnyView {
    let mistake = RwSignal::new(None);
    effect(move || {
        text.track();
        mistake.set(None)
    });
    view! {
        <label class="field entry">
            <span>{label}</span>
            <input placeholder=placeholder spellcheck="false" aria-invalid=move || mistake.with(Option::is_some).to_string() prop:value=text on:input:target=move |event| mistake.set(enter(event.target().value())) />
        </label>
        {alert(mistake)}
    }
    .into_any()
}

/// A labelled menu of values and their names.
pub fn menu<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: impl Fn() -> Vec<(T, String)> + Send + Sync + 'static,
    chosen: impl Fn() -> T + Send + Sync + 'static,
    choose: impl Fn(T) + 'static,
) -> AnyView {
    let options = Memo::new(move |_| options());
    let names = Memo::new(move |_| options.get().into_iter().map(|(_, name)| name).collect());
    let place = Memo::new(move |_| {
        let chosen = chosen();
        options.with(|options| options.iter().position(|(value, _)| *value == chosen))
    });
    let pick = move |place: usize| {
        options.get_untracked().into_iter().skip(place).take(1).for_each(|(value, _)| choose(value))
    };
    menu_of_names(label, names, place, Box::new(pick))
}

/// A [`menu`] of texts, which is compiled once.
pub fn choice(
    label: &'static str,
    options: Box<dyn Fn() -> Vec<(String, String)> + Send + Sync>,
    chosen: Box<dyn Fn() -> String + Send + Sync>,
    choose: Box<dyn Fn(String)>,
) -> AnyView {
    menu(label, options, chosen, choose)
}

/// A menu that acts on a name, and keeps none chosen.
pub fn pick(
    label: &'static str,
    names: Box<dyn Fn() -> Vec<String> + Send + Sync>,
    act: Box<dyn Fn(String)>,
) -> AnyView {
    let picked = RwSignal::new(String::new());
    let options = move || {
        let named = names().into_iter().map(|name| (name.clone(), name));
        [(String::new(), "…".to_owned())].into_iter().chain(named).collect()
    };
    let choose = move |name: String| {
        picked.set(name.clone());
        act(name);
        request_animation_frame(move || _ = picked.try_set(String::new()));
    };
    choice(label, Box::new(options), Box::new(move || picked.get()), Box::new(choose))
}

pub fn action(label: String, act: Box<dyn Fn()>) -> AnyView {
    view! { <button on:click=move |_| act()>{label}</button> }.into_any()
}

/// So many items, which are drawn anew only when their number changes.
pub fn list(count: Memo<usize>, item: Box<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
    (move || (0..count.get()).map(&item).collect_view()).into_any()
}

/// A field for a positive number, which may be empty.
pub fn count_field(
    label: &str,
    count: Box<dyn Fn() -> Option<usize> + Send + Sync>,
    set: Box<dyn Fn(Option<usize>)>,
) -> AnyView {
    let text = Memo::new(move |_| count().map(|count| count.to_string()).unwrap_or_default());
    let enter = move |typed: String| {
        let count = typed.trim().parse().ok().filter(|&count: &usize| count > 0);
        let is_mistake = count.is_none() && !typed.trim().is_empty();
        (!is_mistake).then(|| set(count));
        is_mistake.then(|| "give a number, or leave it empty".to_owned())
    };
    view! { <span class="words">{text_field(label.to_owned(), "any", text, Box::new(enter))}</span> }
        .into_any()
}

pub fn checkbox(
    label: &'static str,
    is_checked: Box<dyn Fn() -> bool + Send + Sync>,
    set: Box<dyn Fn(bool)>,
) -> AnyView {
    view! {
        <label class="field">
            <input type="checkbox" prop:checked=Signal::derive(is_checked) on:change:target=move |event| set(event.target().checked()) />
            {label}
        </label>
    }
    .into_any()
}

/// Compiled once, for menus of any type.
fn menu_of_names(
    label: &'static str,
    names: Memo<Vec<String>>,
    chosen: Memo<Option<usize>>,
    pick: Box<dyn Fn(usize)>,
) -> AnyView {
    let option = move |(place, name): (usize, String)| view! { <option prop:selected=move || chosen.get() == Some(place)>{name}</option> };
    view! {
        <label class="field">
            <span>{label}</span>
            <select aria-label=label on:change:target=move |event| pick(event.target().selected_index() as usize)>
                {move || names.get().into_iter().enumerate().map(option).collect_view()}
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
