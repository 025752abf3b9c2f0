//! A table's rows: those of the preview, and all of them for a download. Its code is fetched at its first use.

use std::{cell::RefCell, sync::Arc};

use shared::{
    facts::Slot,
    formats::ExportFormat,
    generate::{Detail, Request, Session, Templates},
    runtime::tasks::map_concurrently,
    table::{Statistics, style::Style},
};
use wasm_bindgen::JsValue;
use web_sys::File;

use super::{RunningJob, cancelled};
use crate::{
    protocol::{Failure, Outcome, Progress, Reply, RowRequests},
    worker::{files::Reading, loaded::LoadedModel},
};

const ROWS_AT_ONCE: usize = 4;
/// A cancellation waits for no more rows than this.
const LARGEST_BATCH: usize = 1000;
/// The page hears of no more of a download's rows that have a note or no text.
const MOST_TROUBLED: usize = 200;

type Counted = Result<Arc<Statistics>, String>;

thread_local! {
    /// The last statistics, after what they depend on, so that a new wording does not count the rows again.
    static COUNTED: RefCell<Option<(String, Counted)>> = const { RefCell::new(None) };
}

/// The first rows run the model, and so come a few at a time.
fn batch_after(done: usize) -> usize {
    (done / 4).clamp(ROWS_AT_ONCE, LARGEST_BATCH)
}

/// What the requests that have no style take.
pub(super) fn style_of(rows: &RowRequests, statistics: Option<Arc<Statistics>>) -> Arc<Style> {
    let sample: Vec<Slot> = rows.typical.iter().cloned().map(|(name, value)| Slot { name, value }).collect();
    Arc::new(Style {
        statistics,
        sample: (!sample.is_empty()).then(|| sample.into()),
        ..(*rows.style).clone()
    })
}

pub(super) fn styled(request: Request, rows: &RowRequests, style: &Arc<Style>) -> Request {
    let own = request.style.as_ref().map(|detected| Arc::new(rows.own.over(detected)));
    Request { style: own.or_else(|| Some(Arc::clone(style))), ..request }
}

impl RunningJob {
    fn table_file(&self) -> Result<&File, Failure> {
        self.files.last().ok_or(Failure::permanent("the table has been closed"))
    }

    /// Or why the rows cannot be compared.
    async fn table_style(&self, rows: &RowRequests) -> Result<Result<Arc<Style>, String>, Failure> {
        let (measured, file) = (rows.style.measured(), self.table_file()?);
        if measured.columns.is_empty() || rows.typical.is_empty() {
            return Ok(Ok(style_of(rows, None)));
        }
        let measured = serde_json::to_string(&measured)?;
        let key =
            format!("{} {} {} {:?} {measured}", file.name(), file.size(), file.last_modified(), rows.sheet);
        let known = COUNTED.with_borrow(|known| known.clone().filter(|known| known.0 == key));
        let counted: Counted = match known {
            Some((_, counted)) => counted,
            None => {
                let reading = Reading::of(Some(file)).await?;
                let json =
                    reading.call_on_file("count_rows", &[rows.sheet.clone().into(), measured.into()]).await?;
                serde_json::from_str(&json.as_string().unwrap_or_default())?
            }
        };
        COUNTED.set(Some((key, counted.clone())));
        Ok(counted.map(|statistics| style_of(rows, Some(statistics))))
    }

    async fn write_batch(
        &self,
        model: &LoadedModel,
        requests: &[Result<Request, String>],
        detail: Detail,
    ) -> Result<Vec<Outcome>, Failure> {
        let all = async |session: &Session, templates: &Templates| {
            let write = async |request: &Result<Request, String>| {
                let write = |detail: Detail| {
                    Ok(model.generator.write_row(session, templates, request.as_ref()?, detail))
                };
                let mut response = write(detail).map_err(String::clone)?.await;
                // The page shows a row that has a note.
                if detail == Detail::Text && response.as_ref().is_ok_and(|own| own.notes().next().is_some()) {
                    response = write(Detail::Whole).map_err(String::clone)?.await;
                }
                response.map_err(|error| error.to_string())
            };
            map_concurrently(ROWS_AT_ONCE, requests, write).await
        };
        let outcomes = self.drive(model, true, all).await?.0;
        if self.go_on().await { Ok(outcomes) } else { Err(cancelled()) }
    }

    pub(super) async fn write_rows(&self, rows: RowRequests) -> Result<Reply, Failure> {
        let (model, mut done) = (self.model(&self.files).await?, 0);
        let style = self.table_style(&rows).await?;
        while done < rows.requests.len() {
            let batch = &rows.requests[done..rows.requests.len().min(done + batch_after(done))];
            let request =
                |(_, request): &(usize, Request)| Ok(styled(request.clone(), &rows, style.as_ref()?));
            let requests: Vec<_> = batch.iter().map(|own| request(own).map_err(String::clone)).collect();
            let outcomes = self.write_batch(&model, &requests, Detail::Whole).await?;
            self.send(Reply::Rows(batch.iter().map(|own| own.0).zip(outcomes).collect()), false);
            done += batch.len();
        }
        Ok(Reply::Rows(Vec::new()))
    }

    pub(super) async fn download(&self, rows: RowRequests, format: ExportFormat) -> Result<Reply, Failure> {
        let (model, style) = (self.model(&self.files).await?, self.table_style(&rows).await?);
        let style = style.map_err(Failure::permanent)?;
        let reading = Reading::of(Some(self.table_file()?)).await?;
        let settings = serde_json::to_string(&(style.texts.keys().collect::<Vec<&String>>(), format))?;
        let export =
            reading.call_on_file("begin_download", &[rows.sheet.clone().into(), settings.into()]).await?;
        let written = self.fill_download(&model, &rows, &style, &reading, &export).await;
        // The reader lets go of the file, whether or not its texts are whole.
        let bytes = reading.call("end_download", &[export, written.is_ok().into()]).await;
        written.and(bytes).and_then(|bytes| reading.reply(&bytes))
    }

    async fn fill_download(
        &self,
        model: &LoadedModel,
        rows: &RowRequests,
        style: &Arc<Style>,
        reading: &Reading,
        export: &JsValue,
    ) -> Result<(), Failure> {
        let further: Vec<String> = style.texts.keys().cloned().collect();
        let (mut progress, mut texts, mut troubled) = (Progress::default(), Vec::<Vec<String>>::new(), 0);
        loop {
            let count = batch_after(progress.written) as u32;
            let parameters = [export.clone(), serde_json::to_string(&texts)?.into(), count.into()];
            let Some(json) = reading.call("go_on_with_download", &parameters).await?.as_string() else {
                return Ok(());
            };
            let batch: Vec<(usize, Result<Request, String>)> = serde_json::from_str(&json)?;
            let (lines, requests): (Vec<usize>, Vec<_>) = batch
                .into_iter()
                .map(|(line, request)| (line, request.map(|request| styled(request, rows, style))))
                .unzip();
            let outcomes = self.write_batch(model, &requests, Detail::Text).await?;
            texts = outcomes
                .iter()
                .map(|own| own.as_ref().map_or(Vec::new(), |own| own.all_texts(&further)))
                .collect();
            for (line, outcome) in lines.into_iter().zip(outcomes) {
                if let Err(cause) = &outcome {
                    progress.failed += 1;
                    progress.first_failure.get_or_insert_with(|| format!("line {line}: {cause}"));
                }
                if troubled < MOST_TROUBLED && !outcome.as_ref().is_ok_and(|own| own.notes().next().is_none())
                {
                    troubled += 1;
                    self.send(Reply::Rows(vec![(progress.written, outcome)]), false);
                }
                progress.written += 1;
            }
            self.send(Reply::Progress(progress.clone()), false);
        }
    }
}
