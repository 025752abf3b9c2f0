//! Saving for offline use, the theme and the credits.

use leptos::{prelude::*, task::spawn_local};

use super::{
    State,
    browser::{self, set_on_root},
    storage::StorageArea,
    widgets::{When, effect, fixed, menu, sentence},
};
use crate::{
    protocol::{Reply, Task},
    site::megabytes,
};

const SAVED_FOR_NOW: &str = "✓ Saved for offline use, for now. A browser may clear it for space, and Safari does after \
    seven days without a visit. To keep it, install this site or add it to your home screen, and save there.";
const SAVED_TO_STAY: &str = "✓ Saved for offline use, and this browser has agreed to keep it.";

#[component]
pub fn Footer(state: State) -> impl IntoView {
    let theme = StorageArea::Local.signal("theme");
    effect(move || set_on_root("data-theme", &theme.get()));
    let themes = || {
        fixed(&[("", "as the system"), ("light", "light"), ("dark", "dark")])()
            .into_iter()
            .map(|(value, name)| (value.to_owned(), name))
            .collect()
    };

    let (is_saving, outcome) = (RwSignal::new(false), RwSignal::new(String::new()));
    let models = move || state.site.models.iter();
    let total: usize = models().map(|model| model.manifest.bytes()).sum();
    let left = move || models().map(|model| state.bytes_to_fetch(&model.name)).sum::<usize>();
    let save = move |_| {
        is_saving.set(true);
        outcome.set(String::new());
        state.ask("", Task::SaveModels, &[], move |reply| {
            spawn_local(async move {
                let failure = match reply {
                    Reply::Failed(failure) => Some(sentence(&failure.message)),
                    _ if browser::keep_page_offline().await => None,
                    _ => Some("The models are saved, but the page itself is not, so it will not open offline. Check the connection and try again.".to_owned()),
                };
                outcome.set(failure.clone().unwrap_or(SAVED_FOR_NOW.to_owned()));
                is_saving.set(false);
                if failure.is_none() && browser::make_storage_last().await {
                    outcome.set(SAVED_TO_STAY.to_owned());
                }
            });
        });
    };
    let credits = models().flat_map(|model| &model.manifest.card.training_data);
    let credits: indexmap::IndexSet<String> =
        credits.map(|data| format!("{}: {}, {}.", data.name, data.credit, data.licence)).collect();
    view! {
        <footer class="page-end">
            <div class="bar">
                <button disabled=is_saving on:click=save>
                    "Save all models for offline use"
                    {move || (left() > 0).then(|| view! { " " <span class="size">"↓ " {megabytes(left())}</span> })}
                </button>
                <When is=move || is_saving.get()>
                    <progress aria-label="Models saved" max=total value=move || total - left() />
                </When>
                <span id="saving" role="status">{outcome}</span>
                {menu("Theme", themes, move || theme.get(), move |chosen| theme.set(chosen))}
            </div>
            <p>"Everything runs in your browser, and your facts stay there. The methods are those of Mehta et al. (2019) and Leng et al. (2020)."</p>
            <p>"The models learned from " {credits.into_iter().collect::<Vec<String>>().join(" ")}</p>
        </footer>
    }
}
