//! Keeps the rows' texts in step with the style. A download is written under that very style.

use std::sync::Arc;

use leptos::prelude::*;
use shared::{
    english::capitalized,
    formats::{ExportFormat, Sheet},
    order::Order,
    table::style::Style,
};

use super::{Table, TableState};
use crate::{
    page::shell::{browser, engine, widgets::effect},
    protocol::{Outcome, Progress, Reply, RowRequests, Task},
};

const FIRST_SHOWN: usize = 10;
/// So many rows are written unasked, to find those that fall back. The others wait for the download.
const WRITTEN_AHEAD: usize = 200;

pub type Texts = &'static RowTexts;

pub struct RowTexts {
    pub table: Table,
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

impl TableState {
    pub(super) fn requests(
        &'static self,
        sheet: &Sheet,
        rows: &[usize],
        own: Style,
        style: Arc<Style>,
    ) -> RowRequests {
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
        &'static self,
        sheet: &Sheet,
        rows: &[usize],
        task: &dyn Fn(RowRequests) -> Task,
        on_reply: Box<dyn Fn(Reply)>,
    ) {
        let task = task(self.requests(sheet, rows, self.planned.get_untracked(), self.style.get_untracked()));
        self.state.attempts.track();
        let id =
            self.state.ask(&self.model.get_untracked(), task, self.file.get_value().as_slice(), on_reply);
        on_cleanup(move || engine::cancel(id));
    }
}

impl RowTexts {
    pub fn start(table: Table) -> Texts {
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
        let texts: Texts = Box::leak(Box::new(Self {
            table,
            edition,
            all,
            is_in_file_order,
            shown_count,
            shown,
            wanted: RwSignal::default(),
            progress: RwSignal::default(),
        }));
        effect(move || {
            all.set(vec![None; table.sheet.get().map_or(0, |sheet| sheet.0.rows.len())]);
            shown_count.set(FIRST_SHOWN);
        });
        effect(move || {
            edition.track();
            texts.wanted.set(None);
        });
        let is_ready = Memo::new(move |_| {
            !table.awaits_plan() && !table.needs_subject() && !table.is_consulting() && table.is_shown.get()
        });
        effect(move || _ = is_ready.get().then(|| texts.write()));
        effect(move || {
            _ = texts.wanted.get().filter(|_| is_ready.get()).inspect(|&format| texts.download(format))
        });
        texts
    }

    /// A row's last text, and whether it is of the style as it stands.
    pub fn of(&'static self, row: usize) -> Option<(Outcome, bool)> {
        let (edition, outcome) = self.all.with(|all| all.get(row).cloned())??;
        Some((outcome, edition == self.edition.get()))
    }

    fn write(&'static self) {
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

    fn take(&'static self, reply: Reply, edition: usize) {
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

    fn download(&'static self, format: ExportFormat) {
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
    fn save(&'static self, format: ExportFormat, address: String) {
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
