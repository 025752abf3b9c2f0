//! Keeps the rows' texts and Sayso's suggestions in step with the style.  A download is written under that very style.

use std::sync::Arc;

use leptos::prelude::*;
use shared::{
    english::capitalized,
    formats::{ExportFormat, Sheet},
    order::Order,
    table::style::{PronounChoice, Style},
};

use super::Table;
use crate::{
    page::{browser, engine},
    protocol::{Outcome, Progress, Reply, RowRequests, Task},
    work::View,
};

const FIRST_SHOWN: usize = 10;
/// So many rows are written unasked, to find those that fall back. The others wait for the download.
const WRITTEN_AHEAD: usize = 200;

#[derive(Clone, Copy)]
pub struct Texts {
    table: Table,
    /// Counts the changes that outdate every text.
    edition: Memo<usize>,
    /// For each row, its last text and that one's edition.
    all: RwSignal<Vec<Option<(usize, Outcome)>>>,
    pub is_in_file_order: RwSignal<bool>,
    pub shown_count: RwSignal<usize>,
    pub shown: Memo<Vec<usize>>,
    /// The download that is being written.
    pub wanted: RwSignal<Option<ExportFormat>>,
    pub progress: RwSignal<Progress>,
}

impl Table {
    fn requests(self, sheet: &Sheet, rows: &[usize], own: Style, style: Arc<Style>) -> RowRequests {
        let requests = rows.iter().map(|&row| (row, sheet.rows[row].request.clone())).collect();
        RowRequests {
            style,
            own: own.into(),
            sheet: self.wanted_sheet(),
            typical: sheet.typical.clone(),
            requests,
        }
    }

    /// Under the visitor's style as it stands.
    fn ask_for_rows(
        self,
        sheet: &Sheet,
        rows: &[usize],
        task: &dyn Fn(RowRequests) -> Task,
        on_reply: Box<dyn Fn(Reply)>,
    ) {
        let task =
            task(self.requests(sheet, rows, self.state.style.get_untracked(), self.style.get_untracked()));
        self.state.attempts.track();
        let id =
            self.state.ask(&self.model.get_untracked(), task, self.file.get_value().as_slice(), on_reply);
        on_cleanup(move || engine::cancel(id));
    }

    /// A table's first plan comes from them, and then stays as the visitor leaves it.
    pub(super) fn keep_suggestions(self) {
        let reading = Memo::new(move |_| {
            let mut style = Style { plan: None, ..(*self.style.get()).clone().of_cells_alone() };
            let sheet = self.sheet.get();
            for (name, column) in &mut style.columns {
                // Sayso's own wordings have the unit that the visitor's may have taken over.
                let detected = || sheet.as_ref()?.0.style.column(name)?.unit.clone();
                column.unit = column.unit.take().or_else(|| column.say.first().and_then(|_| detected()));
                column.forget_wordings();
            }
            Arc::new(style)
        });
        let is_waiting = Memo::new(move |_| {
            self.needs_subject() || self.is_consulting() || self.state.view.get() != View::Data
        });
        Effect::new(move || {
            let Some(sheet) = self.sheet.get().filter(|_| !is_waiting.get()) else { return };
            let rows = self.requests(&sheet.0, &sheet.0.sample, Style::default(), reading.get());
            self.state.ask_until_outdated(&self.model.get(), Task::Suggest(rows), move |reply| match reply {
                Reply::Suggestions(suggestions) => self.suggestions.set(Some(suggestions)),
                Reply::Failed(failed) if failed.is_transient => self.failure.set(Some(failed.message)),
                // Each row then names its own fault.
                _ => self.suggestions.update(|known| _ = known.get_or_insert_default()),
            });
        });
        Effect::new(move || {
            let lacks_plan = self.sheet.get().is_some_and(|sheet| sheet.0.is_table)
                && self.style.with(|style| style.plan.is_none())
                && !self.is_consulting();
            if lacks_plan
                && self
                    .suggestions
                    .with(|suggestions| suggestions.as_ref().is_some_and(|all| !all.plan.is_empty()))
            {
                self.state.style.update(|style| self.suggest_plan(style));
            }
        });
    }

    pub fn suggest_plan(self, style: &mut Style) {
        let suggestions = self.suggestions.get_untracked().unwrap_or_default();
        let mut plan = suggestions.plan;
        // Sayso suggests only what the table has, and a derived column is there to be said.
        let planned = plan.concat();
        plan.extend(
            style
                .with_added_columns(planned.clone())
                .split_off(planned.len())
                .into_iter()
                .map(|name| vec![name]),
        );
        style.plan = Some(plan);
        // The plan leaves that column to the pronoun.
        let by_column = suggestions.pronoun.filter(|pronoun| matches!(pronoun, PronounChoice::By { .. }));
        style.pronoun = style.pronoun.take().or(by_column);
    }
}

impl Texts {
    pub fn new(table: Table) -> Self {
        let edition = Memo::new(move |last: Option<&usize>| {
            table.style.track();
            table.model.track();
            table.sheet.track();
            last.map_or(0, |last| last + 1)
        });
        let (all, is_in_file_order) =
            (RwSignal::<Vec<Option<(usize, Outcome)>>>::default(), RwSignal::new(false));
        let shown_count = RwSignal::new(FIRST_SHOWN);
        let shown = Memo::new(move |_| {
            let mut rows = table.sheet.get().map(|sheet| sheet.0.worth_reading.clone()).unwrap_or_default();
            let is_fine =
                |outcome: &Outcome| outcome.as_ref().is_ok_and(|response| response.notes().next().is_none());
            match is_in_file_order.get() {
                true => rows = (0..rows.len()).collect(),
                false => all.with(|all| {
                    let are_fine: Vec<bool> = all
                        .iter()
                        .map(|text| text.as_ref().is_none_or(|(_, outcome)| is_fine(outcome)))
                        .collect();
                    rows.order_by_key(|&row| are_fine.get(row) != Some(&false))
                }),
            }
            rows.truncate(shown_count.get());
            rows
        });
        let texts = Self {
            table,
            edition,
            all,
            is_in_file_order,
            shown_count,
            shown,
            wanted: RwSignal::default(),
            progress: RwSignal::default(),
        };
        Effect::new(move || {
            all.set(vec![None; table.sheet.get().map_or(0, |sheet| sheet.0.rows.len())]);
            shown_count.set(FIRST_SHOWN);
        });
        Effect::new(move || {
            edition.track();
            texts.wanted.set(None);
        });
        let is_ready = Memo::new(move |_| {
            table.suggestions.with(Option::is_some)
                && !table.needs_subject()
                && !table.is_consulting()
                && table.state.ready_view() == Some(View::Data)
        });
        Effect::new(move || _ = is_ready.get().then(|| texts.write()));
        Effect::new(move || {
            _ = texts.wanted.get().filter(|_| is_ready.get()).inspect(|&format| texts.download(format))
        });
        texts
    }

    /// A row's last text, and whether it is of the style as it stands.
    pub fn of(self, row: usize) -> Option<(Outcome, bool)> {
        let (edition, outcome) = self.all.with(|all| all.get(row).cloned())??;
        Some((outcome, edition == self.edition.get()))
    }

    fn write(self) {
        let (table, edition) = (self.table, self.edition.get());
        let Some(sheet) = table.sheet.get_untracked() else { return };
        self.shown_count.track();
        self.is_in_file_order.track();
        let ahead = sheet.0.worth_reading.iter().take(WRITTEN_AHEAD);
        let shown = self.shown.get_untracked();
        let mut rows: Vec<usize> =
            shown.iter().chain(ahead.filter(|row| !shown.contains(row))).copied().collect();
        self.all.update(|all| {
            all.resize(sheet.0.rows.len(), None);
            for &row in &rows {
                sheet.0.rows[row]
                    .fault
                    .iter()
                    .for_each(|fault| all[row] = Some((edition, Err(fault.clone()))));
            }
            rows.retain(|&row| all[row].as_ref().is_none_or(|(written, _)| *written != edition));
        });
        table.ask_for_rows(
            &sheet.0,
            &rows,
            &Task::WriteRows,
            Box::new(move |reply| self.take(reply, edition)),
        );
    }

    fn take(self, reply: Reply, edition: usize) {
        match reply {
            Reply::Rows(written) => self.all.update(|all| {
                for (row, outcome) in written {
                    all.get_mut(row).into_iter().for_each(|text| *text = Some((edition, outcome.clone())));
                }
            }),
            Reply::Failed(failed) => self.table.failure.set(Some(failed.message)),
            _ => {}
        }
    }

    fn download(self, format: ExportFormat) {
        let (table, edition) = (self.table, self.edition.get_untracked());
        let Some(sheet) = table.sheet.get_untracked() else { return };
        self.progress.set(Progress::default());
        let on_reply = move |reply: Reply| match reply {
            Reply::Progress(progress) => self.progress.set(progress),
            Reply::Rows(_) => self.take(reply, edition),
            Reply::Made(address) => self.save(format, address),
            _ => {
                self.wanted.set(None);
                self.take(reply, edition)
            }
        };
        table.ask_for_rows(&sheet.0, &[], &|rows| Task::Download(rows, format), Box::new(on_reply));
    }

    // A function of its own, which the page fetches only for a table.
    #[inline(never)]
    fn save(self, format: ExportFormat, address: String) {
        let (table, Progress { written, failed, first_failure }) =
            (self.table, self.progress.get_untracked());
        let Some(sheet) = table.sheet.get_untracked() else { return };
        self.wanted.set(None);
        table.failure.set(None);
        let notes = sheet.0.workbook_notes.iter().filter(|_| format == ExportFormat::Xlsx);
        let mut notices: Vec<String> = notes.map(|note| capitalized(note) + ".").collect();
        if let Some(first) = first_failure {
            notices.push(match sheet.0.rows.len() < written {
                true => format!("{failed} of {written} rows have no text. The first is in {first}."),
                false => format!(
                    "{failed} of {written} rows have no text. They come first in the table, each with its cause."
                ),
            });
            self.is_in_file_order.set(false);
        }
        if !notices.is_empty() {
            table.state.notice.set(notices.join(" "));
        }
        let ending = match format {
            // Excel opens a workbook with macros only under its own ending.
            ExportFormat::Xlsx if table.name().to_lowercase().ends_with(".xlsm") => "-texts.xlsm",
            ExportFormat::Xlsx => "-texts.xlsx",
            ExportFormat::Csv => "-texts.csv",
        };
        browser::download(&table.named(ending), address);
    }
}
