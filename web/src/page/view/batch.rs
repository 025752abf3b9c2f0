//! A file of rows: one is put on the board, and its plan then serves them all.

use crate::{
    protocol::{Reply, Sheet, Task, Texts},
    work::View,
};
use js_sys::{Array, Uint8Array};
use leptos::{ev, prelude::*, task::spawn_local};
use shared::generate::{GivenFacts, Request, Response};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::{When, alert, menu, own_facts::take_facts, sentence};
use crate::page::{
    browser::{self, Keep},
    engine,
    live::Live,
    state::State,
};

/// A larger file would not fit the tab's storage, and must be chosen again after a reload.
const MAX_KEPT_BYTES: f64 = 2e6;
const KEEP: Keep = Keep::UntilTheTabCloses;

#[derive(Clone, Copy)]
pub struct Table {
    file: StoredValue<Option<File>, LocalStorage>,
    sheet: RwSignal<Option<Sheet>>,
    /// Empty for the usual column.
    subject: RwSignal<String>,
    /// The line of the row on the board.
    line: RwSignal<String>,
    pub failure: RwSignal<Option<String>>,
    texts: RwSignal<Option<(Request, Texts)>>,
    /// The job that is writing the rows, and how many it has done.
    progress: RwSignal<Option<(u32, usize)>>,
}

impl Table {
    /// Takes files that are dropped anywhere on the page, and the one from before a reload.
    pub fn new(state: State) -> Self {
        let (sheet, failure, texts, progress) = Default::default();
        let table = Self {
            file: StoredValue::new_local(None),
            sheet,
            subject: KEEP.signal("subject"),
            line: KEEP.signal("line"),
            failure,
            texts,
            progress,
        };
        window_event_listener(ev::dragover, |event| {
            _ = event
                .data_transfer()
                .filter(|data| data.types().includes(&"Files".into(), 0))
                .map(|_| event.prevent_default())
        });
        window_event_listener(ev::drop, move |event| {
            let files = browser::files(event.data_transfer().and_then(|data| data.files()));
            if !files.is_empty() {
                event.prevent_default();
                state.lesson.set(None);
                state.view.set(View::Data);
                table.open(state, files);
            }
        });
        if let Some((name, bytes)) = KEEP.get("file").as_deref().and_then(|kept| kept.split_once('/')) {
            let bytes = Uint8Array::from(&bytes.chars().map(|byte| byte as u8).collect::<Vec<u8>>()[..]);
            File::new_with_u8_array_sequence(&Array::of1(&bytes), name)
                .into_iter()
                .for_each(|file| table.read(state, file, false));
        }
        table
    }

    pub fn open(self, state: State, mut files: Vec<File>) {
        match files.pop() {
            Some(file) if files.is_empty() => {
                self.subject.set(String::new());
                self.read(state, file, true);
            }
            Some(_) => self.failure.set(Some("give one file at a time".to_owned())),
            None => {}
        }
    }

    fn subject(self) -> Option<String> {
        Some(self.subject.get_untracked()).filter(|subject| !subject.is_empty())
    }

    fn read(self, state: State, file: File, takes_board: bool) {
        let files = [file.clone()];
        state.ask("", Task::ReadRows { subject: self.subject() }, &files, move |reply| match reply {
            Reply::Rows(sheet) => {
                self.stop();
                self.failure.set(None);
                self.texts.set(None);
                self.file.set_value(Some(file.clone()));
                // The fullest row shows the most columns to plan with.
                if let Some((line, facts)) =
                    sheet.sample.iter().rev().max_by_key(|(_, facts)| size(facts)).filter(|_| takes_board)
                {
                    self.shape(state, *line, facts.clone());
                    spawn_local(keep(file.clone()));
                }
                self.sheet.set(Some(sheet));
            }
            Reply::Failed(failed) => self.failure.set(Some(failed.message)),
            _ => {}
        });
    }

    fn shape(self, state: State, line: usize, facts: GivenFacts) {
        self.line.set(line.to_string());
        self.failure.set(take_facts(state, facts).err());
    }

    fn stop(self) {
        self.progress.try_update(Option::take).flatten().inspect(|(job, _)| engine::cancel(*job));
    }
}

fn size(facts: &GivenFacts) -> usize {
    Request::new(facts.clone()).read().map_or(0, |(facts, _)| facts.count())
}

/// Its name, a slash, and a character for each byte.
async fn keep(file: File) {
    let buffer =
        if file.size() <= MAX_KEPT_BYTES { JsFuture::from(file.array_buffer()).await.ok() } else { None };
    let bytes = buffer
        .map(|buffer| Uint8Array::new(&buffer).to_vec().into_iter().map(char::from).collect::<String>());
    KEEP.set("file", &bytes.map(|bytes| format!("{}/{bytes}", file.name())).unwrap_or_default());
}

fn row_name((line, facts): &(usize, GivenFacts)) -> (String, String) {
    let graph = Request::new(facts.clone()).read().ok().map(|(facts, _)| shared::facts::Graph::new(&facts));
    let subject = graph.map(|graph| {
        graph.entities[graph.edges[0].subject.unwrap_or(0)].text.chars().take(30).collect::<String>()
    });
    (line.to_string(), format!("line {line}: {}", subject.unwrap_or_default()))
}

fn written(
    name: String,
    texts: Texts,
    rows: usize,
    is_outdated: impl Fn() -> bool + Send + Sync + 'static,
) -> impl IntoView {
    let row = |(line, outcome): (usize, Result<Response, String>)| {
        let (text, notes) = outcome.map_or_else(
            |error| (String::new(), sentence(&error)),
            |response| (response.text.clone(), response.notes().collect::<Vec<String>>().join(" ")),
        );
        view! { <tr><th scope="row">{line}</th><td>{text} " " <span class="trouble">{notes}</span></td></tr> }
    };
    let Texts { csv, failed, sample } = texts;
    let summary = format!(
        "{} of {rows} rows have a text.{}",
        rows - failed,
        if sample.len() < rows { format!(" The first {} are below.", sample.len()) } else { String::new() }
    );
    let name = format!("{}-texts.csv", name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem));
    view! {
        <div class="bar">
            <button class="primary" on:click=move |_| browser::download(&name, &csv)>"Download the texts"</button>
            <span role="status">{summary} {move || is_outdated().then_some(" The board has changed since they were written.")}</span>
        </div>
        <div class="sample" role="region" aria-label="The first texts" tabindex="0"><table class="texts">
            <thead><tr><th scope="col">"Line"</th><th scope="col">"Text"</th></tr></thead>
            <tbody>{sample.into_iter().map(row).collect_view()}</tbody>
        </table></div>
    }
}

#[component]
pub fn AllRows(live: Live, table: Table) -> impl IntoView {
    let (state, failure) = (live.state, RwSignal::new(None));
    let apply = move |_| {
        let (like, model) = untrack(|| (live.request(), live.settings.get().model));
        let task = Task::WriteRows { subject: table.subject(), like: like.clone() };
        failure.set(None);
        let job = state.ask(&model, task, table.file.get_value().as_slice(), move |reply| {
            match reply {
                Reply::Progress(done) => {
                    return table
                        .progress
                        .update(|progress| *progress = progress.map(|(job, _)| (job, done)));
                }
                Reply::RowsWritten(texts) => table.texts.set(Some((like.clone(), texts))),
                Reply::Failed(failed) => _ = failure.try_set(Some(failed.message)),
                _ => {}
            }
            table.progress.set(None);
        });
        table.progress.set(Some((job, 0)));
    };
    move || {
        let Sheet { rows, columns, text_column, sample, bad_rows, faults } = table.sheet.get()?;
        let (name, names) =
            (table.file.get_value()?.name(), sample.iter().map(row_name).collect::<Vec<(String, String)>>());
        let pick_row = move |line: String| {
            sample
                .iter()
                .filter(|row| row.0.to_string() == line)
                .for_each(|(line, facts)| table.shape(state, *line, facts.clone()))
        };
        let subjects: Vec<(String, String)> = [(String::new(), "name, or the first".to_owned())]
            .into_iter()
            .chain(columns.iter().map(|name| (name.clone(), name.clone())))
            .collect();
        let pick_subject = move |subject: String| {
            table.subject.set(subject);
            table.file.get_value().into_iter().for_each(|file| table.read(state, file, true));
        };
        let more = (bad_rows > faults.len()).then(|| format!("and {} more", bad_rows - faults.len()));
        let title = format!("{name}: {rows} row{}", if rows == 1 { "" } else { "s" });
        Some(view! {
            <section class="panel all-rows" aria-labelledby="rows-title">
                <h2 id="rows-title">{title}</h2>
                <p class="quiet">
                    "Shape the plan on the board below, and then apply it. An empty cell is skipped, and a column that the board never had is said last."
                    {text_column.map(|column| format!(" The column “{column}” holds example texts, and is not said."))}
                </p>
                <ul class="trouble">{faults.into_iter().chain(more).map(|fault| view! { <li>{fault}</li> }).collect_view()}</ul>
                <div class="bar">
                    {menu("On the board", move || names.clone(), move || table.line.get(), pick_row)}
                    {(!columns.is_empty()).then(|| menu("Subject column", move || subjects.clone(), move || table.subject.get(), pick_subject))}
                    // While the text is on its way, so may be the row's first plan.
                    <button class="primary" disabled=move || live.is_busy.get() || table.progress.get().is_some() on:click=apply>"Apply to all rows"</button>
                    <When is=move || table.progress.get().is_some()>
                        <button on:click=move |_| table.stop()>"Stop"</button>
                        <progress aria-label="Rows written" max=rows value=move || table.progress.get().map_or(0, |(_, done)| done) />
                    </When>
                </div>
                {alert(failure)}
                {move || table.texts.get().map(|(like, texts)| written(name.clone(), texts, rows, move || live.request() != like))}
            </section>
        })
    }
}
